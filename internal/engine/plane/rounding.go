package plane

import "slices"

// A fine is a number of moves in finer fixed point than a fixed. It counts what rounding up adds to the
// linear cost, which is never negative. A piece adds under 2 moves, so ten million pieces fit, and together
// they lose under a tenth of a move.
type fine int64

const fineBits = 37

func (f fine) fixed() fixed { return fixed(f >> (fineBits - fixedBits)) }

// A cycle is one period of the rounding of some pieces of a group, on squares of one colour, by their place
// on an axis. It is nil if there are no such pieces.
type cycle []fine

// plus returns a new cycle with more pieces added, in time proportional to the period. They are counted by
// their colour and then by their projection modulo the period, which is all that their rounding depends on.
//
// Along the axis, a piece's cost steps up by one just beyond the reach of each whole number of moves. The
// even numbers make one staircase and the odd numbers another, each with one step per period. The rounding
// is a staircase minus its linear part, which is a sawtooth.
func (c cycle) plus(counts []int32, g kindSpeed, s sector, colour int32) cycle {
	period := g.period(s)
	var steps [2 * 3 * maxSpeed]int32
	var sawtooth, staircases fine // sawtooth is in moves/period, and starts at phase 0
	for i, count := range counts {
		for moves := int32(0); moves < 2 && count > 0; moves++ {
			reach := g.kind.reach(s, g.jumps(moves), colour^int32(i)/period)
			step := mod(int32(i)+reach, period)
			steps[step] += count
			sawtooth += fine(count) * fine(step-reach)
			staircases += fine(count)
		}
	}
	sum, unit := make(cycle, s.place(period)), 1<<fineBits/fine(period)
	copy(sum, c)
	for phase := range period {
		if !s.diagonal() || phase&1 == colour {
			projection := phase
			if s >= axes && phase != 0 { // the sector faces against its axis
				projection = period - phase
			}
			sum[s.place(projection)] += sawtooth * unit
		}
		sawtooth += fine(period)*fine(steps[phase]) - staircases
	}
	return sum
}

// addTo adds the cycle to the sums for the places from first on, repeating it as needed.
func (c cycle) addTo(sums []fine, first int32) {
	if c == nil {
		return
	}
	for run := c[mod(first, int32(len(c))):]; len(sums) > 0; run = c {
		to := sums[:min(len(run), len(sums))]
		for i, v := range run[:len(to)] {
			to[i] += v
		}
		sums = sums[len(to):]
	}
}

// profile returns the rounding of all groups at the places that a box has on an axis, up to a limit.
func (f *foldedCost) profile(b box, axis sector, colour, limit int32) []fine {
	first, last := b.places(axis)
	sums := make([]fine, min(last-first+1, limit))
	for group := range f.rounding {
		f.rounding[group][colour][axis].addTo(sums, first)
	}
	return sums
}

// leastRounding returns a lower bound on the rounding on a box's squares of one colour, taking the least on
// each axis separately. Its time is proportional to the box's side or the period, whichever is less.
func (f *foldedCost) leastRounding(b box, colour int32) (least fixed) {
	for axis := range sector(axes) {
		least += slices.Min(f.profile(b, axis, colour, f.period)).fixed()
	}
	return least
}
