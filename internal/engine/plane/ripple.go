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
func (r ripple) plus(t tally, g gait, s sector) ripple {
	var sum ripple
	for colour := range int32(2) {
		if colour == 1 && s.diagonal() {
			sum[1] = sum[0]
		} else {
			sum[colour] = make([]int64, g.period(s))
			copy(sum[colour], r[colour])
		}
		t.addTeeth(sum[colour], g, s, colour)
	}
	return sum
}

// addTeeth adds to a cycle the tallied pieces' rounding on squares of one colour.
//
// A piece's cost goes up by one just past the reach of each whole number of
// moves. The even numbers make one staircase and the odd ones another, each
// with a step a period; a staircase less its slope is a sawtooth.
func (t tally) addTeeth(cycle []int64, g gait, s sector, colour int32) {
	period := g.period(s)
	var steps [2 * 3 * maxSpeed]int32
	var teeth, staircases int64 // teeth is in moves/period, and starts at height 0
	for own, counts := range t {
		for height, count := range counts {
			if count == 0 {
				continue
			}
			for moves := range int32(2) {
				reach := g.kind.reach(s, g.jumps(moves), colour^int32(own))
				step := mod(int32(height)+reach, period)
				steps[step] += count
				teeth += int64(count) * int64(step-reach)
				staircases += int64(count)
			}
		}
	}
	unit := int64(1) << rippleBits / int64(period)
	for height := range period {
		if !s.diagonal() || height&1 == colour {
			i := height
			if s >= axes && height != 0 { // the sector faces against its axis
				i = period - height
			}
			cycle[i] += teeth * unit
		}
		teeth += int64(period)*int64(steps[height]) - staircases
	}
}
