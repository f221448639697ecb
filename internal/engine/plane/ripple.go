package plane

// A ripple is what rounding adds to the linear cost of some pieces of one gait
// whose sectors share an axis. It is indexed by a square's colour, then by its
// height modulo the period, and is never negative.
//
// Its unit is 2^-rippleBits of a move. A piece adds under 2 moves, so ten million
// fit, and between them they lose under a tenth of a move to rounding down.
type ripple [2][]int64

const rippleBits = 37

// A tally counts pieces of one gait and sector by their colour and by their
// height modulo the period: all that their ripple depends on.
type tally [2][]int32

func newTally(period int32) tally {
	counts := make([]int32, 2*period)
	return tally{counts[:period], counts[period:]}
}

func (t *tally) add(p piece, s sector) {
	t[colourOf(p.at)][mod(s.height(p.at), int32(len(t[0])))] += p.count
}

// plus returns a new ripple with the tallied pieces added, in time proportional
// to the period.
//
// A piece's cost goes up by one just past the reach of each whole number of
// moves. The even numbers make one staircase and the odd ones another, each
// with a step a period; a staircase less its slope is a sawtooth.
func (r ripple) plus(t tally, g gait, s sector) ripple {
	period := g.period(s)
	unit := int64(1) << rippleBits / int64(period)
	for colour := range int32(2) {
		sum := make([]int64, period)
		copy(sum, r[colour])
		r[colour] = sum

		var steps [2 * 3 * maxSpeed]int32
		var teeth, staircases int64 // teeth is in moves/period, and starts at height 0
		for own := range int32(2) {
			for moves := range int32(2) {
				reach := g.kind.reach(s, moves*g.speed, colour^own)
				for height, count := range t[own] {
					if count != 0 {
						step := mod(int32(height)+reach, period)
						steps[step] += count
						teeth += int64(count) * int64(step-reach)
						staircases += int64(count)
					}
				}
			}
		}
		for height := range period {
			if s < axes || height == 0 {
				sum[height] += teeth * unit
			} else {
				sum[period-height] += teeth * unit
			}
			teeth += int64(period)*int64(steps[height]) - staircases
		}
	}
	return r
}

// addTo adds to out the ripple at the heights from low upwards.
func (r ripple) addTo(out []fixed, colour, low int32) {
	cycle := r[colour]
	for run := cycle[mod(low, int32(len(cycle))):]; len(out) > 0; run = cycle {
		run = run[:min(len(run), len(out))]
		for i, v := range run {
			out[i] += fixed(v >> (rippleBits - fixedBits))
		}
		out = out[len(run):]
	}
}
