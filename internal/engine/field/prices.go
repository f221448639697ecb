package field

import "example.com/muster/internal/grid"

// A price is a square's units in 32 bits, or one of these markers.
const (
	wallPrice = 1 << 30
	dearPrice = -1 << 31 // dearUnits or more; the board has the true number
	dearUnits = 1 << 28
)

// ends says which ends of a jump are paid for, with a mask of all ones or all zeros for each. The near end
// is the one that the search reaches first.
type ends struct{ near, far int64 }

func (g *graph) endsPaid(inward bool) ends {
	switch t := g.mover.Board.Terrain; {
	case t != nil && t.Mean:
		return ends{-1, -1}
	case inward:
		return ends{-1, 0}
	}
	return ends{0, -1}
}

func (g *graph) loadPrices() {
	if !g.pricesMade.update(g.ground) {
		return
	}
	for l := range grid.Length(grid.Lengths) {
		if same := g.mover.Board.SameLength(l); same != l {
			g.prices[l] = g.prices[same]
			continue
		}
		g.priceBuffers[l] = grid.Resize(g.priceBuffers[l], g.Cells)
		prices, at, margin := g.priceBuffers[l], g.Min, 0
		for first, end := range g.Rows(g.Rect) {
			clear(prices[margin:first])
			g.mover.Board.ReadUnits(at, g.mover.Class, l, prices[first:end])
			at.Y, margin = at.Y+1, end
		}
		clear(prices[margin:])
		for cell, units := range prices {
			if prices[cell] |= (units - 1) >> 31 & wallPrice; units >= dearUnits {
				prices[cell] = dearPrice
			}
		}
		g.prices[l] = prices
	}
}

func (g *graph) isWall(cell int32) bool { return g.prices[0][cell] == wallPrice }

// allows reports whether a step from an open cell lands on an open cell without cutting a forbidden
// corner.
func (g *graph) allows(from int32, s *step) bool {
	return !g.isWall(from+s.offset) && (s.beside[0] == 0 || !g.isWall(from+s.beside[0]) && !g.isWall(from+s.beside[1]))
}

// units returns what a jump pays for an open cell.
func (g *graph) units(cell int32, l grid.Length) int64 {
	if price := g.prices[l][cell]; price != dearPrice {
		return int64(price)
	}
	return g.askUnits(cell, l)
}

func (g *graph) askUnits(cell int32, l grid.Length) int64 {
	return g.mover.Board.Units(g.Point(int(cell)), g.mover.Class, l)
}

// cost returns what a search pays to go from one open cell to another.
func (g *graph) cost(near, far int32, l grid.Length, paid ends) int64 {
	a, b := g.prices[l][near], g.prices[l][far]
	if a|b < 0 {
		return g.askUnits(near, l)&paid.near + g.askUnits(far, l)&paid.far
	}
	return int64(a)&paid.near + int64(b)&paid.far
}
