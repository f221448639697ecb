package landmark

import "slices"

// A tally sums ceil(|a - x| / speed) over pieces at distances a from a landmark,
// for every x from low to high, in time linear in the pieces plus that range.
type tally struct {
	low, high, speed int32
	whole            int64   // moves that every x shares
	counts           []int32 // how many pieces are at each a, from low - speed to high + speed
	moves            []int64
}

func (t *tally) reset(low, high, speed int32) {
	t.low, t.high, t.speed, t.whole = low, high, speed, 0
	t.counts = append(t.counts[:0], make([]int32, high-low+1+2*speed)...)
	t.moves = slices.Grow(t.moves[:0], len(t.counts))[:len(t.counts)]
}

func (t *tally) add(a, count int32) {
	// A piece beyond the range is brought just up to it, by whole moves.
	if a > t.high {
		moves := (a - t.high) / t.speed
		a, t.whole = a-moves*t.speed, t.whole+int64(moves)*int64(count)
	} else if a < t.low {
		moves := (t.low - a) / t.speed
		a, t.whole = a+moves*t.speed, t.whole+int64(moves)*int64(count)
	}
	t.counts[a-t.low+t.speed] += count
}

// addTo adds the sum for each x to costs[x - low].
func (t *tally) addTo(costs []int64) {
	for _, whole := range [...]int64{t.whole, 0} { // the pieces below x, and then, mirrored, those above
		t.climb()
		for x := range costs {
			costs[x] += whole + t.moves[x+int(t.speed)]
		}
		slices.Reverse(t.counts)
		slices.Reverse(costs)
	}
}

// climb sets moves[x] to what the pieces below x need to get there: one move each
// more than they need to get to x - speed or beyond.
func (t *tally) climb() {
	moves, speed, below := t.moves, int(t.speed), int64(0)
	for x, count := range t.counts {
		if moves[x] = below; x >= speed {
			moves[x] += moves[x-speed]
		}
		below += int64(count)
	}
}
