package plane

import "math"

// A profile is the sum of a ledger's ripples along one axis, over a run of heights.
type profile struct {
	sums  [2][]int64 // by colour, then by height from the first
	least [2]fixed   // by colour
}

// absent is the least of no heights: more than any ripple, and safe to add up.
const absent fixed = math.MaxInt64 >> (rippleBits - fixedBits)

func (p *profile) at(colour, i int32) fixed {
	return fixed(p.sums[colour][i] >> (rippleBits - fixedBits))
}

// fill sets the profile to the heights from low to high, reusing its memory.
func (p *profile) fill(l *ledger, axis sector, low, high int32) {
	for colour := range int32(2) {
		if colour == 1 && axis.diagonal() {
			p.sums[1] = p.sums[0]
		} else {
			p.sums[colour] = append(p.sums[colour][:0], make([]int64, high-low+1)...)
			for class := range l.ripples {
				addCycle(p.sums[colour], l.ripples[class][axis][colour], low)
			}
		}
		first, step := int32(0), int32(1)
		if axis.diagonal() {
			first, step = (low+colour)&1, 2
		}
		p.least[colour] = absent
		for i := first; i <= high-low; i += step {
			p.least[colour] = min(p.least[colour], p.at(colour, i))
		}
	}
}

// addCycle adds to out the endless repeat of a cycle, if it is not empty, from
// the index low onwards.
func addCycle(out, cycle []int64, low int32) {
	if len(cycle) == 0 {
		return
	}
	for run := cycle[mod(low, int32(len(cycle))):]; len(out) > 0; run = cycle {
		n := min(len(run), len(out))
		to := out[:n]
		for i, v := range run[:n] {
			to[i] += v
		}
		out = out[n:]
	}
}

// leastRipple returns a lower bound on the sum of the ripples within a box: each
// axis at its own best height. It takes time in proportion to the box's side or
// to the period, whichever is less, and gives up with 0 once stop reports an error.
func (l *ledger) leastRipple(b box, stop func() error) fixed {
	const run = 2048 // heights at a time
	var sums [2]fixed
	for axis := range sector(axes) {
		low, high := b.heights(axis)
		high = min(high, low+int32(l.period(axis)))
		least := [2]fixed{absent, absent}
		for p := new(profile); low <= high; low += run {
			if stop() != nil {
				return 0
			}
			p.fill(l, axis, low, min(high, low+run-1))
			least = [2]fixed{min(least[0], p.least[0]), min(least[1], p.least[1])}
		}
		sums = [2]fixed{sums[0] + least[0], sums[1] + least[1]}
	}
	return min(sums[0], sums[1])
}

// worthScanning reports whether leastRipple is much less work than sifting the
// box. On a narrow box it is so only if the periods are short.
func (l *ledger) worthScanning(b box) bool {
	longest := max(l.period(alongX), l.period(alongSum), l.period(alongY), l.period(alongDifference))
	return min(b.width(), b.height()) > 2*smallSide || 8*longest <= int64(b.side())
}
