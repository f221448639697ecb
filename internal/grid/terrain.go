package grid

import (
	"math"
	"math/big"
	"strconv"
)

// Terrain holds the rules by which a board's costs become whole units.
type Terrain struct {
	Classes         int
	Diagonal, Scale float64 // the diagonal is 1 on hexes
	Sizes           []Size  // of the squares of each row; nil if all are 1 by 1
	Mean            bool    // a jump pays half for each of its ends
	Decimals        int

	// Least and Most bound the units that a jump pays for any one square.
	Least, Most int64

	limit int64              // on the units of a jump; see JumpLimit
	rates [][Lengths]float64 // for each of the sizes, the unrounded units of a cost of 1
}

type Size struct{ Width, Height float64 }

// A Length says which of a square's three lengths a jump pays for.
type Length uint8

// A step up or down pays for the Height, a diagonal step for the Diagonal, and any other jump for the
// Width.
const (
	Width Length = iota
	Height
	Diagonal
	Lengths = 3
)

// A price is what one class pays for the squares that have one cost and one size.
type price struct {
	cost float64 // as it was given
	row  int32   // any row whose squares have that size

	// units is what Board.Units returns, by length. It is 0 for a wall. MaxInt32 marks a number that is
	// too large to keep here, and is worked out again each time.
	units [Lengths]int32
}

var wallCost = math.Inf(1)

const (
	MaxJump     = 1 << 46
	MaxRoute    = 1 << 61
	MaxDecimals = 9
)

// JumpLimit returns the most units that a jump may cost, so that a route over every
// square stays within MaxRoute.
func (b *Board) JumpLimit() int64 { return min(MaxJump, MaxRoute/int64(b.Cells())) }

// A Fault says what is wrong with a cost. Zero means that nothing is.
type Fault uint8

const (
	NotPositive Fault = iota + 1
	RoundsToZero
	TooDear   // a jump would cost more than JumpLimit
	NoTerrain // the board takes only 1 and walls
)

// JumpCosts returns bounds on the units of any jump on the board.
func (b *Board) JumpCosts() (least, most int64) {
	t := b.Terrain
	if t == nil {
		return 1, 1
	}
	return t.ends() * t.Least, t.ends() * t.Most
}

// SameLength returns the first length that equals l on every square, so that the two can share their
// prices.
func (b *Board) SameLength(l Length) Length {
	if t := b.Terrain; t != nil && (t.Sizes != nil || l == Diagonal && t.Diagonal != 1) {
		return l
	}
	return Width
}

// ends returns how many squares a jump pays for.
func (t *Terrain) ends() int64 {
	if t.Mean {
		return 2
	}
	return 1
}

func (t *Terrain) size(row int32) Size {
	if t.Sizes == nil {
		return Size{1, 1}
	}
	return t.Sizes[row]
}

// setUnits works out a price's units from its cost, and updates Least and Most.
func (t *Terrain) setUnits(p *price) Fault {
	for l := Width; l < Lengths && p.cost != wallCost; l++ {
		units := t.round(p, l)
		switch {
		case units == 0:
			return RoundsToZero
		case units*t.ends() > t.limit:
			return TooDear
		}
		p.units[l], t.Least, t.Most = int32(min(units, math.MaxInt32)), min(t.Least, units), max(t.Most, units)
	}
	return 0
}

// setDecimals works out the rates. The length of a diagonal is Terrain.Diagonal times the root mean square of
// the two sides.
func (t *Terrain) setDecimals(decimals int) {
	t.Decimals, t.rates = decimals, make([][Lengths]float64, max(len(t.Sizes), 1))
	for row := range t.rates {
		s, scale := t.size(int32(row)), t.Scale*math.Pow10(decimals)/float64(t.ends())
		t.rates[row] = [Lengths]float64{scale * s.Width, scale * s.Height, scale * t.Diagonal * math.Sqrt((s.Width*s.Width+s.Height*s.Height)/2)}
	}
}

// estimate returns the unrounded units of a price in floating point, capped at twice MaxJump.
func (t *Terrain) estimate(p *price, l Length) float64 {
	if units := p.cost * t.rates[min(int(p.row), len(t.rates)-1)][l]; units < 2*MaxJump {
		return units
	}
	return 2 * MaxJump
}

// squared returns the exact square of the unrounded units. The square is rational even when the diagonal
// is √2. Each float is taken as its shortest decimal, which is what the user typed.
func (t *Terrain) squared(p *price, l Length) *big.Rat {
	square := func(x float64) *big.Rat {
		decimal, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'g', -1, 64))
		return decimal.Mul(decimal, decimal)
	}
	s := t.size(p.row)
	product := square(s.Width)
	if l == Height {
		product = square(s.Height)
	} else if l == Diagonal {
		if product.Add(product, square(s.Height)); t.Diagonal != math.Sqrt2 {
			product.Mul(product, square(t.Diagonal)).Mul(product, big.NewRat(1, 2))
		}
	}
	for _, factor := range [...]float64{p.cost, t.Scale, math.Pow10(t.Decimals) / float64(t.ends())} {
		product.Mul(product, square(factor))
	}
	return product
}

// compare returns -1, 0 or 1 as the exact units are below, at or above limit, a multiple of one half. It
// uses exact arithmetic only when the estimate is too close to tell.
func (t *Terrain) compare(p *price, l Length, estimate, limit float64) int {
	const relativeError = 4e-15
	if over := estimate - limit; math.Abs(over) > estimate*relativeError {
		return int(math.Copysign(1, over))
	}
	exact := new(big.Rat).SetFloat64(limit)
	return t.squared(p, l).Cmp(exact.Mul(exact, exact))
}

// round returns the units to the nearest whole number. Halves round up.
func (t *Terrain) round(p *price, l Length) int64 {
	units := t.estimate(p, l)
	below := int64(units)
	return below + int64(1+t.compare(p, l, units, float64(below)+0.5)>>1)
}

// whole reports whether a jump needs no rounding.
func (t *Terrain) whole(p *price, l Length) bool {
	units := t.estimate(p, l)
	if units > MaxJump || t.Sizes == nil && isWhole(t.Scale) && isWhole(t.Diagonal) && isWhole(p.cost) && isWhole(units) {
		return true
	}
	return t.compare(p, l, units, math.Round(units)) == 0
}

func isWhole(x float64) bool { return x == math.Trunc(x) }

// chooseDecimals sets Decimals to 0 if no cost then needs rounding. Otherwise it takes the fewest decimals
// at which crossing the cheapest square costs at least 1,000 units.
func (t *Terrain) chooseDecimals(chunks []*chunk) {
	cheapest, side, least, whole := &price{cost: wallCost}, Width, wallCost, true
	for _, c := range chunks {
		for i := range c.prices {
			p := &c.prices[i]
			for l := range Diagonal {
				if units := t.estimate(p, l); units < least {
					cheapest, side, least = p, l, units
				}
			}
			whole = whole && t.whole(p, Diagonal) && t.whole(p, Width) && t.whole(p, Height)
		}
	}
	for !whole && t.Decimals < MaxDecimals && t.compare(cheapest, side, t.estimate(cheapest, side), float64(1000/t.ends())) < 0 {
		t.setDecimals(t.Decimals + 1)
	}
}
