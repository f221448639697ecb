package grid

import (
	"math"
	"math/big"
	"strconv"
)

// Terrain holds the rules by which a board's costs become whole units.
type Terrain struct {
	Classes         int
	Diagonal, Scale float64
	Mean            bool // a jump pays half for each of its ends
	Decimals        int

	// No open square has a Price below Least or above Most.
	Least, Most int32
}

// A Price is what one class pays for a square.
type Price struct {
	Cost float64 // as it was given

	// The units that a jump pays for landing here, or under Mean for either end.
	// Both are 0 on a wall.
	Straight, Diagonal int32
}

var wall = Price{Cost: math.Inf(1)}

// Limits on units.
const (
	MaxJump     = math.MaxInt32
	MaxDecimals = 9
)

// A Fault is what is wrong with a cost, if it is not 0.
type Fault uint8

// The faults.
const (
	NotPositive Fault = iota + 1
	RoundsToZero
	TooDear   // a jump would pass MaxJump
	NoTerrain // the board takes only 1 and walls
)

// JumpCosts returns bounds on the units of any jump on the board.
func (b *Board) JumpCosts() (least, most int64) {
	t := b.Terrain
	if t == nil {
		return 1, 1
	}
	return t.ends() * int64(t.Least), t.ends() * int64(t.Most)
}

// ends returns for how many squares a jump pays.
func (t *Terrain) ends() int64 {
	if t.Mean {
		return 2
	}
	return 1
}

// setUnits works out a price from its cost, and widens Least and Most to it.
func (t *Terrain) setUnits(p *Price) Fault {
	if p.Cost == wall.Cost {
		return 0
	}
	straight, diagonal := t.round(p.Cost, 1), t.round(p.Cost, t.Diagonal)
	switch {
	case straight == 0:
		return RoundsToZero
	case diagonal*t.ends() > MaxJump:
		return TooDear
	}
	p.Straight, p.Diagonal = int32(straight), int32(diagonal)
	t.Least, t.Most = min(t.Least, p.Straight), max(t.Most, p.Diagonal)
	return 0
}

// doubt bounds the error of estimate, whose results matter only up to MaxJump.
const doubt = 1e-5

// estimate returns the unrounded units that one end of a jump of that length pays.
func (t *Terrain) estimate(cost, length float64) float64 {
	return cost * t.Scale * length * math.Pow10(t.Decimals) / float64(t.ends())
}

// squared returns the square of what estimate is near to, which is a fraction even
// for the square root of 2. A float stands for its shortest decimal, as typed.
func (t *Terrain) squared(cost, length float64) *big.Rat {
	product := big.NewRat(int64(math.Pow10(t.Decimals)), t.ends())
	times := func(factor float64) {
		decimal, _ := new(big.Rat).SetString(strconv.FormatFloat(factor, 'g', -1, 64))
		product.Mul(product, decimal)
	}
	times(cost)
	times(t.Scale)
	if length == math.Sqrt2 {
		return product.Mul(product, product).Add(product, product)
	}
	times(length)
	return product.Mul(product, product)
}

// compare returns the sign of the exact units less that many halves.
func (t *Terrain) compare(cost, length float64, halves int64) int {
	limit := big.NewRat(halves, 2)
	return t.squared(cost, length).Cmp(limit.Mul(limit, limit))
}

// round returns the nearest whole units, halves up. Floating point decides all but
// the closest calls.
func (t *Terrain) round(cost, length float64) int64 {
	units := min(t.estimate(cost, length), 2*MaxJump)
	below := int64(units)
	over := units - float64(below) - 0.5
	if over > doubt || over > -doubt && t.compare(cost, length, 2*below+1) >= 0 {
		return below + 1
	}
	return below
}

// whole reports whether a jump of that length needs no rounding.
func (t *Terrain) whole(cost, length float64) bool {
	units := t.estimate(cost, length)
	if units > 2*MaxJump || isWhole(t.Scale) && isWhole(length) && isWhole(cost) && isWhole(units) {
		return true
	}
	return math.Abs(units-math.Round(units)) < doubt && t.compare(cost, length, 2*int64(math.Round(units))) == 0
}

func isWhole(x float64) bool { return x == math.Trunc(x) }

// chooseDecimals sets Decimals to 0 if that rounds nothing, and else to the least
// at which the cheapest square costs 1,000 units.
func (t *Terrain) chooseDecimals(chunks []*chunk) {
	t.Decimals = 0
	cheapest, whole := wall.Cost, true
	for _, c := range chunks {
		for _, p := range c.prices {
			cheapest = min(cheapest, p.Cost)
			whole = whole && t.whole(p.Cost, t.Diagonal) && (t.Diagonal == 1 || t.whole(p.Cost, 1))
		}
	}
	for !whole && t.Decimals < MaxDecimals && t.compare(cheapest, 1, 2000/t.ends()) < 0 {
		t.Decimals++
	}
}
