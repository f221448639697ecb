package plane

import (
	"slices"

	"example.com/muster/internal/grid"
)

// A foldedCost is the total cost of some pieces, each counted by the formula of one sector. It is the sum
// of a constant, a linear part, and a rounding table for each axis. It never changes once built, so boxes
// and threads can share it.
type foldedCost struct {
	groups   []kindSpeed
	constant int64                 // in moves
	linears  []linear              // by group
	rounding [][axes]roundingTable // by group; empty where no piece has been folded
}

func newFoldedCost(groups []kindSpeed) *foldedCost {
	return &foldedCost{groups: groups, linears: make([]linear, len(groups)), rounding: make([][axes]roundingTable, len(groups))}
}

// fold returns a new cost that also counts each piece whose set is a single sector.
func (f *foldedCost) fold(pieces []piece, sectorSets []sectorSet) *foldedCost {
	next := &foldedCost{f.groups, f.constant, slices.Clone(f.linears), slices.Clone(f.rounding)}
	counts := make([]*phaseCounts, len(f.groups)*sectors)
	for i, p := range pieces {
		if !sectorSets[i].single() {
			continue
		}
		s := sectorSets[i].first()
		slot := &counts[int(p.group)*sectors+int(s)]
		if *slot == nil {
			*slot = new(newPhaseCounts(p.period(s)))
		}
		(*slot).add(p, s)
		next.linears[p.group].add(p, s)
	}
	for i, t := range counts {
		if t != nil {
			group, s := i/sectors, sector(i%sectors)
			r := &next.rounding[group][s%axes]
			*r = r.plus(*t, f.groups[group], s)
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
	sectorSets := make([]sectorSet, len(unfolded))
	for i, p := range unfolded {
		sectorSets[i] = 1 << p.sectorOf(q)
	}
	return f.fold(unfolded, sectorSets)
}

// period returns the distance along an axis after which all its rounding repeats.
func (f *foldedCost) period(axis sector) int64 {
	period := int64(1)
	for group := range f.rounding {
		if cycle := f.rounding[group][axis][0]; cycle != nil {
			period = lcm(period, int64(len(cycle)))
		}
	}
	return period
}

// at returns the cost on a square. The true cost is a whole number, and the fixed-point
// sum falls short of it by less than a move, so rounding up is exact.
func (f *foldedCost) at(q grid.Point) int64 {
	var sum int64
	for group := range f.rounding {
		for axis, r := range f.rounding[group] {
			if cycle := r[colourOf(q)]; cycle != nil {
				sum += cycle[mod(sector(axis).project(q), int32(len(cycle)))]
			}
		}
	}
	return (f.linearBound(box{q, q}).start + fixed(sum>>(roundingBits-fixedBits))).ceil()
}
