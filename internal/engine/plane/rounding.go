package plane

// A roundingTable says how much rounding up adds to the linear cost, for some pieces of one group whose
// sectors share an axis. It is indexed by a square's colour, and then by its projection modulo the period.
// On a diagonal axis the projection decides the colour, so both colours share one slice.
//
// Its unit is 2^-roundingBits of a move, and no entry is negative. A piece adds under 2 moves, so ten
// million pieces fit, and together they lose under a tenth of a move to the fixed point.
type roundingTable [2][]int64

const roundingBits = 37

// phaseCounts counts pieces of one group and sector by their colour and by their
// projection modulo the period, which is all that their rounding depends on.
type phaseCounts [2][]int32

func newPhaseCounts(period int32) phaseCounts {
	counts := make([]int32, 2*period)
	return phaseCounts{counts[:period], counts[period:]}
}

func (t *phaseCounts) add(p piece, s sector) {
	t[colourOf(p.at)][mod(s.project(p.at), int32(len(t[0])))] += p.count
}

// plus returns a new table with the counted pieces added, in time proportional to
// the period.
func (r roundingTable) plus(t phaseCounts, g kindSpeed, s sector) roundingTable {
	var sum roundingTable
	for colour := range int32(2) {
		if colour == 1 && s.diagonal() {
			sum[1] = sum[0]
		} else {
			sum[colour] = make([]int64, g.period(s))
			copy(sum[colour], r[colour])
		}
		t.addRounding(sum[colour], g, s, colour)
	}
	return sum
}

// addRounding adds the counted pieces' rounding, on squares of one colour, to a cycle.
//
// Along the axis, a piece's cost steps up by one just beyond the reach of each whole number of moves. The
// even numbers make one staircase and the odd numbers another, each with one step per period. The rounding
// is a staircase minus its linear part, which is a sawtooth.
func (t phaseCounts) addRounding(cycle []int64, g kindSpeed, s sector, colour int32) {
	period := g.period(s)
	var steps [2 * 3 * maxSpeed]int32
	var sawtooth, staircases int64 // sawtooth is in moves/period, and starts at phase 0
	for own, counts := range t {
		for phase, count := range counts {
			if count == 0 {
				continue
			}
			for moves := range int32(2) {
				reach := g.kind.reach(s, g.jumps(moves), colour^int32(own))
				step := mod(int32(phase)+reach, period)
				steps[step] += count
				sawtooth += int64(count) * int64(step-reach)
				staircases += int64(count)
			}
		}
	}
	unit := int64(1) << roundingBits / int64(period)
	for phase := range period {
		if !s.diagonal() || phase&1 == colour {
			i := phase
			if s >= axes && phase != 0 { // the sector faces against its axis
				i = period - phase
			}
			cycle[i] += sawtooth * unit
		}
		sawtooth += int64(period)*int64(steps[phase]) - staircases
	}
}
