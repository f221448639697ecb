package plane

import (
	"slices"

	"example.com/muster/internal/grid"
)

// A ledger is the cost, within some box, of the pieces folded into it: a
// constant, plus a linear part, plus a ripple along each axis. It never changes
// once built, so boxes and threads share it.
type ledger struct {
	gaits    []gait
	constant int64          // in moves
	linears  []linear       // by class
	ripples  [][axes]ripple // by class; empty where no piece has been folded
}

func newLedger(gaits []gait) *ledger {
	return &ledger{gaits: gaits, linears: make([]linear, len(gaits)), ripples: make([][axes]ripple, len(gaits))}
}

// fold returns a ledger that also holds each piece whose view is one sector.
func (l *ledger) fold(pieces []piece, views []view) *ledger {
	next := &ledger{l.gaits, l.constant, slices.Clone(l.linears), slices.Clone(l.ripples)}
	tallies := make([]*tally, len(l.gaits)*sectors)
	for i, p := range pieces {
		if !views[i].single() {
			continue
		}
		s := views[i].first()
		slot := &tallies[int(p.class)*sectors+int(s)]
		if *slot == nil {
			*slot = new(newTally(p.period(s)))
		}
		(*slot).add(p, s)
		next.linears[p.class].add(p, s)
	}
	for i, t := range tallies {
		if t != nil {
			class, s := i/sectors, sector(i%sectors)
			r := &next.ripples[class][s%axes]
			*r = r.plus(*t, l.gaits[class], s)
		}
	}
	return next
}

// ramp returns the cost of the folded pieces before rounding. Each field falls
// short by less than one unit a gait.
func (l *ledger) ramp(b box) ramp {
	r := ramp{start: fixed(l.constant) * oneMove}
	for class, linear := range l.linears {
		inMoves := func(sixths int64) fixed {
			return fixed(floorDiv(sixths<<fixedBits, 6*int64(l.gaits[class].speed)))
		}
		r.start += inMoves(linear.constant + linear.rise(b.min))
		r.across += inMoves(linear.rise(grid.Point{X: b.width() - 1}))
		r.down += inMoves(linear.rise(grid.Point{Y: b.height() - 1}))
	}
	return r
}

// tangent returns the ramp with each loose piece counted by the sector in which it
// sees q. No square of the box costs less.
func (l *ledger) tangent(b box, q grid.Point, loose []piece) ramp {
	touching := *l
	touching.linears = slices.Clone(l.linears)
	for _, p := range loose {
		touching.linears[p.class].add(p, p.sectorOf(q))
	}
	return touching.ramp(b)
}

// foldTangent returns the ledger whose ramp is that tangent. It counts the loose
// pieces' rounding too, and is still no more than the true cost.
func (l *ledger) foldTangent(q grid.Point, loose []piece) *ledger {
	views := make([]view, len(loose))
	for i, p := range loose {
		views[i] = 1 << p.sectorOf(q)
	}
	return l.fold(loose, views)
}

// period returns the height after which all ripples along an axis repeat.
func (l *ledger) period(axis sector) int64 {
	period := int64(1)
	for class := range l.ripples {
		if cycle := l.ripples[class][axis][0]; cycle != nil {
			period = lcm(period, int64(len(cycle)))
		}
	}
	return period
}

// at returns the cost of the folded pieces on a square. That is a whole number, and
// the ramp and the ripples fall short of it by less than a move, so it is exact.
func (l *ledger) at(q grid.Point) int64 {
	var rounding int64
	for class := range l.ripples {
		for axis, r := range l.ripples[class] {
			if cycle := r[colourOf(q)]; cycle != nil {
				rounding += cycle[mod(sector(axis).height(q), int32(len(cycle)))]
			}
		}
	}
	return (l.ramp(box{q, q}).start + fixed(rounding>>(rippleBits-fixedBits))).ceil()
}
