package oracle

import (
	"math"
	"math/big"
	"strconv"

	"example.com/muster"
)

// A terrain prices jumps in exact fractions, and rounds them only once.
type terrain struct {
	muster.BoardSpec
	unitsInOne int64
	rounded    map[toll]int64
}

// A toll is what one square adds to the cost of a jump: all of that cost, or half under ChargeMean.
type toll struct {
	cost, width, height float64
	length              length
}

type length int

const (
	width length = iota
	height
	diagonal
)

func newTerrain(spec muster.BoardSpec) *terrain {
	return &terrain{spec, int64(math.Pow10(Decimals(spec))), map[toll]int64{}}
}

// Decimals returns the decimals of the board that spec describes.
func Decimals(spec muster.BoardSpec) int {
	if spec.Decimals != nil {
		return *spec.Decimals
	}
	t, tolls, whole := terrain{BoardSpec: spec, unitsInOne: 1}, map[toll]bool{}, true
	for cell := range t.Width * t.Height {
		for class := range muster.Class(max(len(t.Classes), 1)) {
			for l := range diagonal + 1 {
				if s := (muster.Square{X: cell % t.Width, Y: cell / t.Width}); t.open(s, class) {
					tolls[t.toll(s, class, l)] = true
				}
			}
		}
	}
	for s := range tolls {
		_, exact := t.round(s)
		whole = whole && (exact || s.length == diagonal && spec.Layout != muster.SquareLayout)
	}
	decimals := 0
	for s := range tolls {
		for ; !whole && s.length != diagonal && decimals < 9 && t.squared(s).Cmp(big.NewRat(1000*1000, 1)) < 0; decimals++ {
			t.unitsInOne *= 10
		}
	}
	return decimals
}

func (t *terrain) toll(s muster.Square, class muster.Class, l length) toll {
	part := toll{t.cost(s, class), 1, 1, l}
	if t.CellSize != nil {
		part.width, part.height = t.CellSize(s.Y)
	}
	return part
}

// cost is infinite on a wall, and off the board.
func (t *terrain) cost(s muster.Square, class muster.Class) float64 {
	switch {
	case s.X < 0 || s.Y < 0 || s.X >= t.Width || s.Y >= t.Height || t.IsWall != nil && t.IsWall(s):
		return math.Inf(1)
	case t.Cost == nil:
		return 1
	}
	return t.Cost(s, class)
}

func (t *terrain) open(s muster.Square, class muster.Class) bool {
	return !math.IsInf(t.cost(s, class), 1)
}

// price returns the units of a jump between two open squares.
func (t *terrain) price(from, to muster.Square, class muster.Class, l length) int64 {
	of := func(s muster.Square) int64 {
		part := t.toll(s, class, l)
		if t.rounded[part] == 0 {
			t.rounded[part], _ = t.round(part)
		}
		return t.rounded[part]
	}
	if t.Charge == muster.ChargeMean {
		return of(from) + of(to)
	}
	return of(to)
}

// squared returns the square of a toll's units before any halving. That is a fraction
// even if the length is √2.
func (t *terrain) squared(s toll) *big.Rat {
	square := func(x float64) *big.Rat { return new(big.Rat).Mul(decimal(x), decimal(x)) }
	x := square(s.width)
	switch {
	case s.length == height:
		x = square(s.height)
	case s.length == diagonal && t.Diagonal == math.Sqrt2:
		x.Add(x, square(s.height))
	case s.length == diagonal:
		x.Add(x, square(s.height)).Quo(x, big.NewRat(2, 1)).Mul(x, square(t.Diagonal))
	}
	return x.Mul(x, square(s.cost)).Mul(x, square(t.Scale)).Mul(x, square(float64(t.unitsInOne)))
}

// round returns a toll to the nearest unit, halves up, and whether it was whole.
func (t *terrain) round(s toll) (units int64, whole bool) {
	square := t.squared(s)
	if t.Charge == muster.ChargeMean {
		square.Mul(square, big.NewRat(1, 4))
	}
	// ⌊x + ½⌋ is ⌊(⌊2x⌋ + 1) / 2⌋, and ⌊2x⌋ is the integer root of ⌊4x²⌋.
	twice := new(big.Int).Lsh(square.Num(), 2)
	twice.Quo(twice, square.Denom()).Sqrt(twice)
	nearest := twice.Add(twice, big.NewInt(1)).Rsh(twice, 1)
	return nearest.Int64(), square.IsInt() && square.Num().Cmp(new(big.Int).Mul(nearest, nearest)) == 0
}

// decimal returns the shortest decimal that reads as x. Zero means that a factor is unset, and gives 1.
func decimal(x float64) *big.Rat {
	if x == 0 {
		x = 1
	}
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'f', -1, 64))
	return exact
}
