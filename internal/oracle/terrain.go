package oracle

import (
	"math"
	"math/big"
	"strconv"

	"example.com/muster"
)

// A terrain prices jumps, in fractions that are rounded once.
type terrain struct {
	muster.BoardSpec
	unitsInOne int64
	rounded    map[share]int64
}

// A share is what one square adds to a jump: all of it, or half under the mean.
type share struct {
	cost     float64
	diagonal bool
}

func newTerrain(spec muster.BoardSpec) *terrain {
	return &terrain{spec, int64(math.Pow10(Decimals(spec))), map[share]int64{}}
}

// Decimals returns the decimals of the board that spec describes.
func Decimals(spec muster.BoardSpec) int {
	if spec.Decimals != nil {
		return *spec.Decimals
	}
	t := terrain{BoardSpec: spec, unitsInOne: 1}
	whole, cheapest := true, math.Inf(1)
	for cost := range t.distinctCosts() {
		_, straight := t.round(share{cost, false})
		_, diagonal := t.round(share{cost, true})
		whole, cheapest = whole && straight && (diagonal || spec.Layout != muster.SquareLayout), min(cheapest, cost)
	}
	if whole {
		return 0
	}
	decimals := 0
	for ; decimals < 9 && t.units(cheapest).Cmp(big.NewRat(1000, 1)) < 0; decimals++ {
		t.unitsInOne *= 10
	}
	return decimals
}

func (t *terrain) distinctCosts() map[float64]bool {
	costs := map[float64]bool{}
	for cell := range t.Width * t.Height {
		for class := range muster.Class(max(len(t.Classes), 1)) {
			costs[t.cost(muster.Square{X: cell % t.Width, Y: cell / t.Width}, class)] = true
		}
	}
	delete(costs, math.Inf(1))
	return costs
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
func (t *terrain) price(from, to muster.Square, class muster.Class, diagonal bool) int64 {
	of := func(s muster.Square) int64 {
		part := share{t.cost(s, class), diagonal}
		units, ok := t.rounded[part]
		if !ok {
			units, _ = t.round(part)
			t.rounded[part] = units
		}
		return units
	}
	if t.Charge == muster.ChargeMean {
		return of(from) + of(to)
	}
	return of(to)
}

// units returns a square's cost in units, not rounded.
func (t *terrain) units(cost float64) *big.Rat {
	x := decimal(cost)
	return x.Mul(x, decimal(t.Scale)).Mul(x, big.NewRat(t.unitsInOne, 1))
}

// round returns a share to the nearest unit, halves up, and whether it was whole.
// It works on the share's square, which is a fraction even if the length is √2.
func (t *terrain) round(s share) (units int64, whole bool) {
	square := t.units(s.cost)
	square.Mul(square, square)
	if t.Charge == muster.ChargeMean {
		square.Mul(square, big.NewRat(1, 4))
	}
	if s.diagonal && t.Diagonal == math.Sqrt2 {
		square.Mul(square, big.NewRat(2, 1))
	} else if s.diagonal {
		square.Mul(square, decimal(t.Diagonal)).Mul(square, decimal(t.Diagonal))
	}
	// ⌊x + ½⌋ is ⌊(⌊2x⌋ + 1) / 2⌋, and ⌊2x⌋ is the integer root of ⌊4x²⌋.
	twice := new(big.Int).Lsh(square.Num(), 2)
	twice.Quo(twice, square.Denom()).Sqrt(twice)
	nearest := twice.Add(twice, big.NewInt(1)).Rsh(twice, 1)
	return nearest.Int64(), square.IsInt() && square.Num().Cmp(new(big.Int).Mul(nearest, nearest)) == 0
}

// decimal returns the shortest decimal that reads as x. Zero is an unset factor: 1.
func decimal(x float64) *big.Rat {
	if x == 0 {
		x = 1
	}
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'f', -1, 64))
	return exact
}
