package sharedtest

import (
	"math"
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"example.com/muster"
)

// A Terrain says what the squares of a drawn board may cost. All but NoTerrain also
// bring classes, hexes, diagonals, charges, turns and weights.
type Terrain uint8

const (
	NoTerrain  Terrain = iota
	AnyCosts           // all those below, fractions, scales, and boards with no costs at all
	SmallCosts         // a jump is at most 6 units, and there are no decimals
	WholeCosts         // whole numbers up to 1,000, and no scale
	HugeCosts          // a few jumps pass 32 bits
)

// A palette is a set of costs, with the scales and decimals under which every jump stays within the
// limits.
type palette struct {
	terrain       Terrain
	costs, scales []float64
	decimals      []*int
}

var palettes = []palette{
	{NoTerrain, nil, nil, nil},
	{WholeCosts, []float64{1, 2, 3, 4, 5, 6, 7, 8, 9}, nil, []*int{nil, nil, new(0), new(1)}},
	{SmallCosts, []float64{1, 2, 3}, nil, []*int{new(0)}},
	// Each of these fractions is a tie at some decimal, which floating point would round down.
	{AnyCosts, []float64{0.1, 0.285, 1.005, 1.0005, 2.675, 4.35}, []float64{0, 0, 0.5, 3}, []*int{nil, new(2), new(3)}},
	{HugeCosts, []float64{6e8, 999_999_999, 1<<30 - 2}, nil, []*int{nil, new(0)}},
	{AnyCosts, nil, nil, []*int{nil, nil, nil, new(2)}},
	{WholeCosts, []float64{1, 1, 1, 2, 40, 1000}, nil, []*int{nil, new(0)}},
	{HugeCosts, []float64{0.25, 0.5, 1}, nil, []*int{new(9)}},
	{AnyCosts, []float64{1, 2, 5}, []float64{0.05, 2.5, 30}, []*int{nil, new(2), new(4)}},
	{HugeCosts, []float64{1, 7, 1e9}, nil, []*int{new(0)}},
	{SmallCosts, []float64{1, 1.4, 1.5, 2.5}, nil, []*int{new(0)}},
	{WholeCosts, []float64{2, 4, 6}, nil, []*int{nil}},
	{HugeCosts, []float64{1e8, 2e8, 3e8}, nil, []*int{nil}},
	{HugeCosts, []float64{0.01, 0.01, 0.01, 99_999}, []float64{1, 10, 90}, []*int{nil}},
	{HugeCosts, []float64{1, 5, 20, 100, 1000, 10_000, 100_000}, nil, []*int{nil, new(3)}},
}

func pick[T any](random *rand.Rand, list ...T) (chosen T) {
	if len(list) > 0 {
		chosen = list[random.IntN(len(list))]
	}
	return chosen
}

// Specs draws valid boards as a caller would describe them. Some square is open to
// every class.
func Specs(scope Scope) *rapid.Generator[muster.BoardSpec] {
	fitting := slices.DeleteFunc(slices.Clone(palettes), func(p palette) bool {
		return p.terrain != scope.Terrain && (scope.Terrain != AnyCosts || p.terrain == NoTerrain)
	})
	return rapid.Custom(func(t *rapid.T) muster.BoardSpec {
		palette, random := rapid.SampledFrom(fitting).Draw(t, "palette"), newRandom(t)
		spec := muster.BoardSpec{
			Width: scope.Widths.Draw(t, "width"), Height: scope.Heights.Draw(t, "height"),
			Classes: rapid.SampledFrom([][]string{nil, {"default", "horse"}, {"default", "horse", "boat"}}).Draw(t, "classes"),
			Charge:  rapid.SampledFrom([]muster.Charge{muster.ChargeEntered, muster.ChargeEntered, muster.ChargeMean}).Draw(t, "charge"),
			Scale:   pick(random, palette.scales...), Decimals: pick(random, palette.decimals...),
		}
		percents := []int{0, 10, 0, 3, 25}
		if scope.Terrain == NoTerrain {
			spec, percents = muster.BoardSpec{Width: spec.Width, Height: spec.Height}, append(percents, 45)
		} else if rapid.IntRange(0, 3).Draw(t, "hexes if 3") == 3 {
			spec.Layout = pick(random, muster.OddR, muster.EvenR, muster.OddQ, muster.EvenQ)
		} else {
			spec.Diagonal = rapid.SampledFrom([]float64{0, math.Sqrt2, math.Sqrt2, 1.5, 2, 1, 1.41}).Draw(t, "diagonal")
			if scope.Measured && rapid.IntRange(0, 3).Draw(t, "true lengths if 3") == 3 {
				width, height, taper := pick(random, 1, 1.5, 2.05), pick(random, 1, 1.25, 3), pick(random, 0, 0.013)
				spec.CellSize = func(y int) (float64, float64) { return width + taper*float64(y), height + taper*float64(y%3) }
			}
		}
		cells := spec.Width * spec.Height
		spared := random.IntN(cells)
		walls := func(percent int) []bool {
			walls := make([]bool, cells)
			for cell := range walls {
				walls[cell] = random.IntN(100) < percent && cell != spared
			}
			return walls
		}
		if percent := rapid.SampledFrom(percents).Draw(t, "percent of walls"); percent > 0 {
			isWall := walls(percent)
			spec.IsWall = func(s muster.Square) bool { return isWall[s.Y*spec.Width+s.X] }
		}
		if palette.costs == nil {
			return spec
		}
		patch := rapid.SampledFrom([]int{1, 1, 3, 8}).Draw(t, "side of a patch")
		costs, barred := make([][]float64, max(len(spec.Classes), 1)), [][]bool{}
		for class := range costs {
			barred = append(barred, walls(pick(random, 0, 0, 4, 15)))
			for range cells {
				costs[class] = append(costs[class], pick(random, palette.costs...))
			}
		}
		spec.Cost = func(s muster.Square, class muster.Class) float64 {
			if barred[class][s.Y*spec.Width+s.X] {
				return math.Inf(1)
			}
			return costs[class][s.Y/patch*spec.Width+s.X/patch]
		}
		return spec
	})
}
