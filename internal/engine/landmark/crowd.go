package landmark

import "example.com/muster/internal/grid"

// A crowd is a group, cut into clusters of pieces whose routes run together. Under the rule of turns its
// distances count whole moves, which obey the triangle inequality too.
type crowd struct {
	grid.Group
	index     int       // among the crowds
	fastest   int64     // see fastestRounded
	clusterOf []uint16  // by start; nil until the first teams are searched
	rates     []float64 // by cluster
}

// rate returns the cost of one unit of distance to a start: its weight divided by its speed.
func (c *crowd) rate(start int) float64 {
	s := &c.Starts[start]
	if c.Points > 0 || s.Speed.Distance == s.Speed.Time {
		return float64(s.Weight)
	}
	return float64(s.Weight) / s.Speed.Float()
}

// cut splits some starts into at most count runs of about equal total rate, and returns those totals too.
func (c *crowd) cut(starts []int32, count int) (runs [][]int32, rates []float64) {
	left := 0.0
	for _, i := range starts {
		left += c.rate(int(i))
	}
	for ; len(starts) > 0; count-- {
		n, rate, share := 1, c.rate(int(starts[0])), left/float64(count)
		for ; n < len(starts) && (count == 1 || len(starts)-n >= count && rate+c.rate(int(starts[n]))/2 < share); n++ {
			rate += c.rate(int(starts[n]))
		}
		runs, rates, starts, left = append(runs, starts[:n]), append(rates, rate), starts[n:], left-rate
	}
	return runs, rates
}

// cluster splits the starts into clusters. They must be in the order of their tree of routes.
func (c *crowd) cluster(starts []int32) {
	var runs [][]int32
	runs, c.rates = c.cut(starts, c.clusterCount())
	c.clusterOf = make([]uint16, len(starts))
	for cluster, run := range runs {
		for _, i := range run {
			c.clusterOf[i] = uint16(cluster)
		}
	}
}
