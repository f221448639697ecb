package landmark

import (
	"slices"

	"example.com/muster/internal/grid"
)

// Each piece rounds its time up to a whole move, which a sum of distances cannot see. Where
// that matters, a cluster has one speed, and each side knows what rounding adds for it. That
// depends only on the square's distance modulo the speed. The least of it holds for a
// whole box, and the rest is tabled for a window of distances round that of one square.

// rounds reports whether rounding up is a real part of the crowd's cost.
func (c *crowd) rounds() bool {
	least, _ := c.Board.JumpCosts()
	matters := func(s grid.Start) bool { return s.Speed.Distance > 1 && 8*s.Speed.Distance > least }
	untabled := func(s grid.Start) bool { return s.Speed.Distance > 64 || s.Speed.Time > 1 }
	return c.Points == 0 && c.shift == 0 && slices.ContainsFunc(c.Starts, matters) && !slices.ContainsFunc(c.Starts, untabled)
}

const window = 32

// A rounding is what one cluster's pieces add, for one side: from least to least + span.
type rounding struct {
	least, span float64
	full        float64 // if every piece lost all that it can
	excess      []int32 // in 2^-30 of span, by the distance to the landmark, for a period and a window
}

// roundings works out each cluster's, given the distance of each start.
func (c *crowd) roundings(distances []int32) []rounding {
	firsts := make([]int, len(c.speeds)+1)
	for cluster, speed := range c.speeds {
		firsts[cluster+1] = firsts[cluster] + int(speed)
	}
	weights := make([]float64, firsts[len(c.speeds)]) // by cluster, and by remainder
	for i, cluster := range c.clusterOf {
		weights[firsts[cluster]+int(uint32(distances[i])%uint32(c.speeds[cluster]))] += float64(c.Starts[i].Weight)
	}
	all, room := make([]rounding, len(c.speeds)), make([]int32, len(weights)+window*len(c.speeds))
	for cluster := range all {
		period := weights[firsts[cluster]:firsts[cluster+1]]
		speed, weight, added := float64(len(period)), 0.0, 0.0
		for remainder, w := range period {
			weight, added = weight+w, added+w*(speed-1-float64(remainder))/speed
		}
		// A square one farther from the landmark leaves each piece one more jump to spare, or none.
		for remainder, w := range period {
			added += weight/speed - w
			period[remainder] = added
		}
		r, least := &all[cluster], slices.Min(period)
		*r, room = rounding{least, slices.Max(period) - least, weight * (speed - 1) / speed, room[:len(period)+window]}, room[len(period)+window:]
		for i := 0; i < len(r.excess) && r.span > 0; i++ {
			if i < len(period) {
				r.excess[i] = int32((period[i] - least) / r.span * 0x1p30)
			} else {
				r.excess[i] = r.excess[i-len(period)]
			}
		}
	}
	return all
}

// addRounding adds a cluster's excess to the term's table, and returns what it adds
// everywhere. From a landmark, a piece loses what it would not lose towards it from one
// square nearer.
func (t *term) addRounding(r *rounding, from bool) (everywhere float64) {
	speed := uint32(len(r.excess) - window)
	first := uint32(t.distance) + speed*window - window/2
	everywhere, factor := r.least, r.span*0x1p-30
	if from {
		everywhere, factor, first, t.inWindow = r.full-r.least-r.span, -factor, first-1, t.inWindow+r.span
	}
	if r.span > 0 {
		addScaled(t.table[:], r.excess[first%speed:], factor)
	}
	return everywhere
}

// addTable adds the term's table to the sums of the squares at those distances.
func (t *term) addTable(sums *[boxSquares]float64, distances *[boxSquares]int32) {
	for i, distance := range distances {
		if place := uint32(distance - t.distance + window/2); place < window {
			sums[i] += t.inWindow + t.table[place]
		}
	}
}
