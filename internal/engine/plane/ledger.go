package plane

import (
	"math"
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
// the sector in which it sees the centre of the box. No square costs less.
func (l *ledger) tangent(b box, loose []piece) ramp {
	linears, centre := slices.Clone(l.linears), b.centre()
	for _, p := range loose {
		linears[p.class].add(p, p.kind.sector(centre.X-p.at.X, centre.Y-p.at.Y))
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

// profile fills out with the sum of the ripples along an axis, from the height
// low upwards, on squares of one colour. It returns the least that any has.
func (l *ledger) profile(out []fixed, axis sector, colour, low int32) fixed {
	clear(out)
	for class := range l.ripples {
		if r := &l.ripples[class][axis]; r[0] != nil {
			r.addTo(out, colour, low)
		}
	}
	first, step := int32(0), int32(1)
	if axis.diagonal() { // a diagonal is all of one colour
		first, step = (low+colour)&1, 2
	}
	least := unreachable
	for i := int(first); i < len(out); i += int(step) {
		least = min(least, out[i])
	}
	return least
}

// unreachable is more than any ripple, and safe to add a few times.
const unreachable fixed = math.MaxInt64 >> 8

// leastRipple returns a lower bound on the sum of the ripples within a box: each
// axis at its own best height. It takes time in proportion to the box's side or
// to the period, whichever is less, and gives up with 0 once stop reports an error.
func (l *ledger) leastRipple(b box, stop func() error) fixed {
	var sums [2]fixed
	buffer := make([]fixed, min(2*b.side(), 2048))
	for axis := range sector(axes) {
		low, high := b.heights(axis)
		high = min(high, low+int32(l.period(axis)))
		least := [2]fixed{unreachable, unreachable}
		for ; low <= high; low += int32(len(buffer)) {
			if stop() != nil {
				return 0
			}
			out := buffer[:min(len(buffer), int(high-low+1))]
			for colour := range int32(2) {
				least[colour] = min(least[colour], l.profile(out, axis, colour, low))
			}
		}
		sums[0] += least[0]
		sums[1] += least[1]
	}
	return min(sums[0], sums[1])
}
