package landmark

import (
	"math"
	"slices"
)

// A point is a start, placed by its distances to the far landmarks.
type point struct {
	at    [farLandmarks]uint16
	rate  float32
	start int32
}

// cluster sorts the starts into clusters that are close by every far landmark, given the
// distances of each of their sides. It splits them as a k-d tree does.
func (c *crowd) cluster(distances [][]int32) {
	points, ways := make([]point, len(c.Starts)), len(distances)/farLandmarks
	for i := range points {
		p := &points[i]
		p.rate, p.start = float32(c.rate(i)), int32(i)
		for axis := range p.at {
			p.at[axis] = uint16(min(float64(distances[axis*ways][i])*c.scale/(1<<(keyBits-16)), math.MaxUint16))
		}
	}
	c.clusterOf = make([]uint16, len(points))
	if count := c.clusterCount(); c.rounds() {
		c.splitBySpeed(points, count)
	} else {
		c.split(points, count)
	}

	// A bound is a sum of products of rates and distances, each of which takes part in
	// fewer than that many operations. A shift loses up to one more unit of distance.
	total := 0.0
	for _, rate := range c.rates {
		total += rate
	}
	c.margin = total * float64(c.limit+64) * float64(len(points)+8*maxLandmarks) * 0x1p-50
	if c.speeds != nil {
		c.margin += total * 64 * 0x1p-29 // for the excesses
	}
	if c.shift > 0 {
		c.margin += total * float64(int64(1)<<c.shift)
	}
}

// splitBySpeed is split for clusters that each have one speed.
func (c *crowd) splitBySpeed(points []point, count int) {
	var bySpeed [65][]point
	var rates [65]float64
	total := 0.0
	for _, p := range points {
		speed := c.Starts[p.start].Speed.Distance
		bySpeed[speed], rates[speed], total = append(bySpeed[speed], p), rates[speed]+float64(p.rate), total+float64(p.rate)
	}
	for speed, alike := range bySpeed {
		if len(alike) > 0 {
			c.split(alike, 1+int(float64(count)*rates[speed]/total))
			c.speeds = append(c.speeds, slices.Repeat([]uint8{uint8(speed)}, len(c.rates)-len(c.speeds))...)
		}
	}
}

// split makes up to count clusters of some points, more of them where the rates are high.
func (c *crowd) split(points []point, count int) {
	axis, middle := widestAxis(points)
	count = min(count, len(points))
	left, leftRate, rightRate := 0, 0.0, 0.0
	for i := 0; i < len(points) && count > 1; i++ {
		if p := points[i]; float64(p.at[axis]) <= middle {
			points[i], points[left] = points[left], p
			left, leftRate = left+1, leftRate+float64(p.rate)
		} else {
			rightRate += float64(p.rate)
		}
	}
	if left == 0 || left == len(points) {
		rate := 0.0
		for _, p := range points {
			c.clusterOf[p.start], rate = uint16(len(c.rates)), rate+c.rate(int(p.start))
		}
		c.rates = append(c.rates, rate)
		return
	}
	share := int(math.Round(float64(count) * leftRate / (leftRate + rightRate)))
	share = min(max(share, 1, count-(len(points)-left)), count-1, left)
	c.split(points[:left], share)
	c.split(points[left:], count-share)
}

// widestAxis returns the axis along which a sample of the points varies most, and their mean on it.
func widestAxis(points []point) (widest int, middle float64) {
	var sums, squares [farLandmarks]float64
	n := 0.0
	for i := 0; i < len(points); i += len(points)/128 + 1 {
		for axis, at := range points[i].at {
			sums[axis], squares[axis] = sums[axis]+float64(at), squares[axis]+float64(at)*float64(at)
		}
		n++
	}
	spread := func(axis int) float64 { return squares[axis] - sums[axis]*sums[axis]/n }
	for axis := range sums {
		if spread(axis) > spread(widest) {
			widest = axis
		}
	}
	return widest, sums[widest] / n
}
