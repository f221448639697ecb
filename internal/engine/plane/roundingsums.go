package plane

import "math"

// roundingSums adds up the rounding tables of all groups, over a range of one axis.
type roundingSums struct {
	sums  [2][]int64 // by colour, then by projection from the first
	least [2]fixed   // by colour
}

// absent is the minimum over an empty range. It is more than any rounding, and small enough to add up
// safely.
const absent fixed = math.MaxInt64 >> (roundingBits - fixedBits)

func (p *roundingSums) at(colour, i int32) fixed {
	return fixed(p.sums[colour][i] >> (roundingBits - fixedBits))
}

// fill sets the sums to those from low to high, reusing their memory.
func (p *roundingSums) fill(f *foldedCost, axis sector, low, high int32) {
	for colour := range int32(2) {
		if colour == 1 && axis.diagonal() {
			p.sums[1] = p.sums[0]
		} else {
			p.sums[colour] = append(p.sums[colour][:0], make([]int64, high-low+1)...)
			for group := range f.rounding {
				addCycle(p.sums[colour], f.rounding[group][axis][colour], low)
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

// addCycle adds a cycle to out, repeating it as needed and starting at index low. An empty cycle adds
// nothing.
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

// leastRounding returns a lower bound on the rounding within a box, taking the least on each axis
// separately. Its time is proportional to the box's side or the period, whichever is less. It returns 0 as
// soon as stop reports an error.
func (f *foldedCost) leastRounding(b box, stop func() error) fixed {
	const run = 2048 // projections at a time
	var sums [2]fixed
	for axis := range sector(axes) {
		low, high := b.projections(axis)
		high = min(high, low+int32(f.period(axis)))
		least := [2]fixed{absent, absent}
		for p := new(roundingSums); low <= high; low += run {
			if stop() != nil {
				return 0
			}
			p.fill(f, axis, low, min(high, low+run-1))
			least = [2]fixed{min(least[0], p.least[0]), min(least[1], p.least[1])}
		}
		sums = [2]fixed{sums[0] + least[0], sums[1] + least[1]}
	}
	return min(sums[0], sums[1])
}

// worthRounding reports whether leastRounding is much less work than scanning the
// box. On a narrow box it is so only if the periods are short.
func (f *foldedCost) worthRounding(b box) bool {
	longest := max(f.period(alongX), f.period(alongSum), f.period(alongY), f.period(alongDifference))
	return min(b.width(), b.height()) > 2*smallSide || 8*longest <= int64(b.side())
}
