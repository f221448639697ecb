package plane

import (
	"cmp"
	"slices"
	"sync/atomic"

	"example.com/muster/internal/grid"
)

// A plateau is a lower bound for the whole board whose linear part is level. There is one when the pieces
// balance, as when each has a mirror image. Only rounding then tells the best squares apart. With many
// speeds the rounding does not repeat within the board, so border cannot help.
//
// A box's own tangent is of little use on the plateau's edge, which may be millions of squares long. This
// bound holds there too, and its work is shared by all boxes.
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

// facingCentre picks for each piece the sector that holds the centre of the pieces' bounding box. That is
// their centre of symmetry if they have one, and it may lie between squares. Opposite pieces get opposite
// sectors, even when the centre is on the line between two.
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

	// If the pieces stand in two equal groups on two squares, both squares are optimal, by the triangle
	// inequality. Offering the first piece's square then rules out all later squares at once.
	first := s.pieces[0].at
	for _, p := range s.pieces {
		if p.at.Before(first) {
			first = p.at
		}
	}
	s.offer(grid.Answer{Cost: totalAt(s.board, s.pieces, first), At: first})
	s.plateau.Store(found)
}

// bound returns a lower bound on the cost in a box, taking the least rounding on each axis separately. It
// stops early once more work could not rule the box out.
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
	excess [][]int64 // each group's cycle minus its least value, largest mean first

	// Projections count from origin. On a diagonal axis only every second one has this colour.
	origin, stride int32

	// blocks caches a lower bound on the excess in each block, plus one. It is 0 until a box needs it.
	// Threads may race to store a bound, as any of theirs is valid.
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

// leastExcess returns a lower bound on the excess in a block. It stops adding groups once the sum exceeds
// slack everywhere, so a small slack needs only a few groups.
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
