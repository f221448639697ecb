package plane

// A ripple is what rounding adds to the linear cost of some pieces of one gait
// whose sectors share an axis. It is indexed by a square's colour, then by its
// height modulo the period, and is never negative. On a diagonal axis the height
// tells the colour, so the two colours share one slice.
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
	sum := ripple{make([]int64, period)}
	if sum[1] = sum[0]; !s.diagonal() {
		sum[1] = make([]int64, period)
	}
	for colour := range int32(2) {
		var steps [2 * 3 * maxSpeed]int32
		var teeth, staircases int64 // teeth is in moves/period, and starts at height 0
		for own := range int32(2) {
			for moves := range int32(2) {
				reach := g.kind.reach(s, g.jumps(moves), colour^own)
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
			if !s.diagonal() || height&1 == colour {
				i := height
				if s >= axes && height != 0 { // the sector faces against its axis
					i = period - height
				}
				sum[colour][i] = teeth * unit
			}
			teeth += int64(period)*int64(steps[height]) - staircases
		}
	}
	addCycle(sum[0], r[0], 0)
	if !s.diagonal() {
		addCycle(sum[1], r[1], 0)
	}
	return sum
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
