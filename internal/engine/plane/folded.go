package plane

import (
	"slices"

	"example.com/muster/internal/grid"
)

// A foldedCost is the total cost of some pieces, each counted by the formula of one sector. It is the sum
// of a constant, a linear part, and the rounding along each axis. It never changes once built, so boxes
// and threads can share it.
type foldedCost struct {
	groups   []kindSpeed
	period   int32            // all rounding repeats after so many places, or else it is tooLong
	constant int64            // in moves
	linears  []linear         // by group
	rounding [][2][axes]cycle // by group, colour and axis
}

func newFoldedCost(groups []kindSpeed) *foldedCost {
	period := int64(1)
	for _, g := range groups {
		period = lcm(period, 12*int64(g.speed))
	}
	return &foldedCost{groups, int32(period), 0, make([]linear, len(groups)), make([][2][axes]cycle, len(groups))}
}

// repeatsSoon reports whether the rounding has so short a period that border deals with any plateau.
func (f *foldedCost) repeatsSoon() bool { return f.period <= 12*maxSpeed }

// fold returns a new cost that also counts each piece whose set is a single sector.
func (f *foldedCost) fold(pieces []piece, setOf func(i int) sectorSet) *foldedCost {
	next := &foldedCost{f.groups, f.period, f.constant, slices.Clone(f.linears), slices.Clone(f.rounding)}
	counts := make([][]int32, len(f.groups)*sectors)
	for i, p := range pieces {
		if v := setOf(i); v.single() {
			s := v.first()
			phases, period := &counts[int(p.group)*sectors+int(s)], p.period(s)
			if *phases == nil {
				*phases = make([]int32, 2*period)
			}
			(*phases)[colourOf(p.at)*period+mod(s.project(p.at), period)] += p.count
			next.linears[p.group].add(p, s)
		}
	}
	for i, phases := range counts {
		for colour := int32(0); colour < 2 && phases != nil; colour++ {
			group, s := i/sectors, sector(i%sectors)
			c := &next.rounding[group][colour][s%axes]
			*c = c.plus(phases, f.groups[group], s, colour)
		}
	}
	return next
}

// linearBound returns the cost before rounding. Fixed point makes each of its fields too low, by less than
// one unit for each group.
func (f *foldedCost) linearBound(b box) linearBound {
	r := linearBound{start: fixed(f.constant) * oneMove}
	for group, linear := range f.linears {
		inMoves := func(sixths int64) fixed {
			return fixed(floorDiv(sixths<<fixedBits, 6*int64(f.groups[group].speed)))
		}
		r.start += inMoves(linear.constant + linear.rise(b.min))
		r.across += inMoves(linear.rise(grid.Point{X: b.width() - 1}))
		r.down += inMoves(linear.rise(grid.Point{Y: b.height() - 1}))
	}
	return r
}

// tangent returns a linear function that touches the unrounded cost at q: it counts each unfolded piece by
// the sector that holds q. No square of the box costs less.
func (f *foldedCost) tangent(b box, q grid.Point, unfolded []piece) linearBound {
	touching := *f
	touching.linears = slices.Clone(f.linears)
	for _, p := range unfolded {
		touching.linears[p.group].add(p, p.sectorOf(q))
	}
	return touching.linearBound(b)
}

// foldTangent is like tangent, but counts the rounding too. It is still a lower bound.
func (f *foldedCost) foldTangent(q grid.Point, unfolded []piece) *foldedCost {
	return f.fold(unfolded, func(i int) sectorSet { return 1 << unfolded[i].sectorOf(q) })
}

// at returns the cost on a square. The true cost is a whole number, and the fixed-point
// sum falls short of it by less than a move, so rounding up is exact.
func (f *foldedCost) at(q grid.Point) int64 {
	return (f.linearBound(box{q, q}).start + f.leastRounding(box{q, q}, colourOf(q))).ceil()
}
