package landmark

import "slices"

// An estimate is a lower bound on the crowds' total at every candidate. Each squad
// is given one landmark, so the bound is a sum of one table entry for each.
type estimate []part

// A part is the least that one landmark's squads can cost, by how far a candidate
// is from the landmark.
type part struct {
	toCandidate []uint16
	nearest     int32   // the distance that costs starts at
	costs       []int64 // up to the farthest candidate
	steps       int     // the work that it took
}

// addTo adds the estimate to sums, which are for the candidates from first on.
func (e estimate) addTo(sums []int64, first int) {
	for _, part := range e {
		for i, distance := range part.toCandidate[first : first+len(sums)] {
			sums[i] += part.costs[int32(distance)-part.nearest]
		}
	}
}

// estimate appends the crowd's parts to e, choosing for each squad the landmark
// that gives the highest bound at the pivot.
func (c *crowd) estimate(e estimate, pivot int, s *scratch) estimate {
	s.choices = slices.Grow(s.choices[:0], len(c.squads))[:len(c.squads)]
	clear(s.choices)
	for l, mark := range c.landmarks {
		choose(s.choices, mark.toSquad, mark.toCandidate[pivot], uint8(l))
	}

	tallies := make([]tally, len(c.landmarks))
	for l, mark := range c.landmarks {
		tallies[l] = tally{low: int32(mark.low), high: int32(mark.high), bySpeed: make([][]int32, c.fastest+1)}
	}
	for i, choice := range s.choices {
		l, squad := ^uint8(choice), &c.squads[i]
		tallies[l].add(int32(c.landmarks[l].toSquad[i]), squad.Speed, squad.Count)
	}
	for l := range tallies {
		costs, steps := tallies[l].costs()
		e = append(e, part{c.landmarks[l].toCandidate, tallies[l].low, costs, steps + len(c.squads)})
	}
	return e
}

// choose offers a landmark to every squad. A choice is the bound, and below it the
// landmark's number inverted: of equals the earliest wins, since a far landmark's
// bound holds up better away from the pivot.
func choose(choices []uint32, toSquad []uint16, toPivot uint16, landmark uint8) {
	for i, distance := range toSquad[:len(choices)] {
		choices[i] = max(choices[i], uint32(apart(distance, toPivot))<<8|uint32(^landmark))
	}
}

// A tally sums ceil(|a - x| / speed) over pieces at distances a from a landmark,
// for every x from low to high.
type tally struct {
	low, high int32
	whole     int64     // moves that every x shares
	bySpeed   [][]int32 // how many pieces are at each a, from low - speed to high + speed
}

func (t *tally) add(a, speed, count int32) {
	// A piece beyond the range is brought just up to it, by whole moves.
	if a > t.high {
		moves := (a - t.high) / speed
		a, t.whole = a-moves*speed, t.whole+int64(moves)*int64(count)
	} else if a < t.low {
		moves := (t.low - a) / speed
		a, t.whole = a+moves*speed, t.whole+int64(moves)*int64(count)
	}
	if t.bySpeed[speed] == nil {
		t.bySpeed[speed] = make([]int32, t.high-t.low+1+2*speed)
	}
	t.bySpeed[speed][a-t.low+speed] += count
}

func (t *tally) costs() (costs []int64, steps int) {
	costs = slices.Repeat([]int64{t.whole}, int(t.high-t.low+1))
	var moves []int64
	for speed, counts := range t.bySpeed {
		if counts == nil {
			continue
		}
		moves = slices.Grow(moves[:0], len(counts))[:len(counts)]
		for range 2 { // the pieces below x, and then, mirrored, those above
			climb(moves, counts, speed)
			for x := range costs {
				costs[x] += moves[x+speed]
			}
			slices.Reverse(counts)
			slices.Reverse(costs)
		}
		steps += 8 * len(counts)
	}
	return costs, steps
}

// climb sets moves[x] to what the pieces below x need to get there: one move each
// more than they need to get to x - speed or beyond.
func climb(moves []int64, counts []int32, speed int) {
	below := int64(0)
	for x, count := range counts {
		if moves[x] = below; x >= speed {
			moves[x] += moves[x-speed]
		}
		below += int64(count)
	}
}
