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

	for l, served := range c.group(s) {
		if len(served) > 0 {
			e = append(e, c.part(&c.landmarks[l], served, &s.tally))
		}
	}
	return e
}

// group lists the squads that chose each landmark, from the slowest.
func (c *crowd) group(s *scratch) [][]int32 {
	counts, groups := make([]int, len(c.landmarks)), make([][]int32, len(c.landmarks))
	for _, choice := range s.choices {
		counts[^uint8(choice)]++
	}
	s.grouped = slices.Grow(s.grouped[:0], len(c.squads))
	room := s.grouped[:len(c.squads)]
	for l, count := range counts {
		groups[l], room = room[:0:count], room[count:]
	}
	for _, i := range c.slowestFirst {
		l := ^uint8(s.choices[i])
		groups[l] = append(groups[l], i)
	}
	return groups
}

func (c *crowd) part(mark *landmark, served []int32, t *tally) part {
	p := part{mark.toCandidate, int32(mark.low), make([]int64, int(mark.high-mark.low)+1), len(c.squads)}
	for len(served) > 0 {
		speed := c.weights[served[0]].speed
		t.reset(int32(mark.low), int32(mark.high), int32(speed))
		for ; len(served) > 0 && c.weights[served[0]].speed == speed; served = served[1:] {
			t.add(int32(mark.toSquad[served[0]]), int32(c.weights[served[0]].count))
		}
		t.addTo(p.costs)
		p.steps += 8 * len(p.costs)
	}
	return p
}

// choose offers a landmark to every squad. A choice is the bound, and below it the
// landmark's number inverted: of equals the earliest wins, since a far landmark's
// bound holds up better away from the pivot.
func choose(choices []uint32, toSquad []uint16, toPivot uint16, landmark uint8) {
	for i, distance := range toSquad[:len(choices)] {
		choices[i] = max(choices[i], uint32(apart(distance, toPivot))<<8|uint32(^landmark))
	}
}
