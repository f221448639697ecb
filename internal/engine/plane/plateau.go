package plane

import (
	"cmp"
	"slices"
	"sync/atomic"

	"example.com/muster/internal/grid"
)

// A plateau is a lower bound on the whole board whose linear part is level. There is
// one when the pieces pull equally both ways, as when each has a mirror image. Only
// rounding then tells the best squares apart, and with many speeds it does not repeat
// within the board, so border finds no shift.
//
// A box's own tangent is of little use on the plateau's edge, which may be millions
// of squares long. This bound holds there too, and all boxes share the work of it.
type plateau struct {
	cost *foldedCost
	axes [2][axes]axisRounding // by colour and axis
}

// repeatsSoon reports whether the groups' rounding has so short a period that border
// deals with any plateau.
func repeatsSoon(groups []kindSpeed) bool {
	period := int64(1)
	for _, g := range groups {
		period = lcm(period, int64(g.speed))
	}
	return period <= maxSpeed
}

// facingCentre gives each piece its sector that holds the centre of the pieces' extent,
// which is their centre of symmetry if they have one. It may lie between squares. Opposite
// pieces get opposite sectors, even if it is on the edge of two.
func facingCentre(pieces []piece) func(piece) sector {
	b := extent(pieces)
	return func(p piece) sector {
		offset := grid.Point{X: b.min.X + b.max.X - 2*p.at.X, Y: b.min.Y + b.max.Y - 2*p.at.Y}
		if offset.Before(grid.Point{}) {
			return (p.kind.sector(-offset.X, -offset.Y) + axes) % sectors
		}
		return p.kind.sector(offset.X, offset.Y)
	}
}

// findPlateau counts each piece by one of its sectors, and keeps the sum if it is level.
func (s *search) findPlateau(sectorOf func(piece) sector) {
	sets := make([]sectorSet, len(s.pieces))
	for i, p := range s.pieces {
		sets[i] = 1 << sectorOf(p)
	}
	cost, board := newFoldedCost(s.groups).fold(s.pieces, sets), wholeBoard(s.board)
	if !cost.linearBound(board).level() {
		return
	}
	found := &plateau{cost: cost}
	for colour := range int32(2) {
		for axis := range sector(axes) {
			found.axes[colour][axis] = newAxisRounding(cost, board, axis, colour)
		}
	}

	// If the pieces stand in two like camps, each camp's square is optimal, by the triangle
	// inequality. The earlier one then rules out at once all the squares that follow it.
	first := s.pieces[0].at
	for _, p := range s.pieces {
		if p.at.Before(first) {
			first = p.at
		}
	}
	s.offer(grid.Answer{Cost: totalAt(s.board, s.pieces, first), At: first})
	s.plateau.Store(found)
}

// bound returns a lower bound on the cost in a box, with each axis at its own least. It
// stops short where more work would not change whether the box can beat best.
func (p *plateau) bound(b box, best grid.Answer) int64 {
	return min(p.boundColour(b, 0, best), p.boundColour(b, 1, best)).ceil()
}

func (p *plateau) boundColour(b box, colour int, best grid.Answer) fixed {
	canWin := func(f fixed) bool { return grid.Answer{Cost: f.ceil(), At: b.min}.Beats(best) }
	base := p.cost.linearBound(b).lowest()
	for axis := range axes {
		base += p.axes[colour][axis].least
	}
	if !canWin(base) {
		return base
	}
	slack, excess := fixed(best.Cost)*oneMove-base, [axes]fixed{absent, absent, absent, absent}
	for step := int32(0); ; step++ {
		bound, more := base, false
		for axis := range sector(axes) {
			a := &p.axes[colour][axis]
			if low, high := b.projections(axis); a.blockOf(low)+step <= a.blockOf(high) {
				excess[axis], more = min(excess[axis], a.leastExcess(a.blockOf(low)+step, slack)), true
			}
			bound += excess[axis]
		}
		if !more {
			return bound
		}
		if canWin(bound) { // further blocks can only lower it
			return base
		}
	}
}

// An axisRounding is the rounding along one axis, on squares of one colour.
type axisRounding struct {
	least  fixed     // the sum of each group's own least
	excess [][]int64 // each group's cycle less its least, those with the most first

	// Projections count from origin. On a diagonal only every second has the colour.
	origin, stride int32

	// blocks holds one more than a lower bound on the excess in each block, or 0 until
	// some box asks. Threads may race to store it, and any of their bounds will do.
	blocks []atomic.Int64
}

const blockLength = 1024

func newAxisRounding(cost *foldedCost, board box, axis sector, colour int32) axisRounding {
	low, high := board.projections(axis)
	a := axisRounding{origin: low, stride: 1}
	if axis.diagonal() {
		a.origin, a.stride = low-(low+colour)&1, 2
	}
	var least int64
	for group := range cost.rounding {
		table := cost.rounding[group][axis][colour]
		if table == nil {
			continue
		}
		cycle := make([]int64, int32(len(table))/a.stride)
		for i := range cycle {
			cycle[i] = table[mod(a.origin+int32(i)*a.stride, int32(len(table)))]
		}
		own := slices.Min(cycle)
		for i := range cycle {
			cycle[i] -= own
		}
		least, a.excess = least+own, append(a.excess, cycle)
	}
	slices.SortFunc(a.excess, func(c, d []int64) int { return cmp.Compare(mean(d), mean(c)) })
	a.least, a.blocks = fixed(least>>(roundingBits-fixedBits)), make([]atomic.Int64, a.blockOf(high)+1)
	return a
}

func mean(cycle []int64) (mean int64) {
	for _, v := range cycle {
		mean += v / int64(len(cycle))
	}
	return mean
}

func (a *axisRounding) blockOf(projection int32) int32 {
	return (projection - a.origin) / a.stride / blockLength
}

// leastExcess returns a lower bound on the excess in a block. It adds up the groups until
// the sum is past slack everywhere, which with little slack takes only a few.
func (a *axisRounding) leastExcess(block int32, slack fixed) (least fixed) {
	if known := a.blocks[block].Load(); known != 0 {
		return fixed(known - 1)
	}
	var sums [blockLength]int64
	for cycles := range slices.Chunk(a.excess, 4) {
		for _, cycle := range cycles {
			addCycle(sums[:], cycle, block*blockLength)
		}
		if least = fixed(slices.Min(sums[:]) >> (roundingBits - fixedBits)); least > slack {
			break
		}
	}
	a.blocks[block].Store(int64(least) + 1)
	return least
}
