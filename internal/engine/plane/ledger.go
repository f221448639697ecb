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
			*slot = new(newTally(p.gait().period(s)))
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

// tangent returns the ledger's linear part plus, for each loose piece, that of
// the sector in which it sees q. No square of the box costs less.
func (l *ledger) tangent(b box, q grid.Point, loose []piece) ramp {
	linears := slices.Clone(l.linears)
	for _, p := range loose {
		linears[p.class].add(p, p.kind.sector(q.X-p.at.X, q.Y-p.at.Y))
	}
	r := rampOver(b, l.gaits, linears)
	r.start += fixed(l.constant) * oneMove
	return r
}

// foldTangent is the ledger whose linear part is the tangent. It counts the loose
// pieces' rounding too, and is still no more than the true cost.
func (l *ledger) foldTangent(centre grid.Point, loose []piece) *ledger {
	views := make([]view, len(loose))
	for i, p := range loose {
		views[i] = 1 << p.kind.sector(centre.X-p.at.X, centre.Y-p.at.Y)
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
