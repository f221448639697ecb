package plane

import "example.com/muster/internal/grid"

// An octagon is the squares whose projection on each sector's normal is at most its entry.
type octagon [sectors]int32

func (b box) octagon() (o octagon) {
	for s := range sector(sectors) {
		_, o[s] = b.projections(s)
	}
	return o
}

func (o *octagon) holds(q grid.Point) bool {
	for s, most := range o {
		if sector(s).project(q) > most {
			return false
		}
	}
	return true
}

func (o *octagon) projections(axis sector) (low, high int32) { return -o[axis+axes], o[axis] }

// squares yields the octagon's squares of one colour in reading order, each in
// constant time.
func (o *octagon) squares(colour int32, yield func(grid.Point) bool) {
	ofColour := func(low, high int32) (int32, int32) { return low + (low+colour)&1, high - (high+colour)&1 }
	left, right := o.projections(alongX)
	top, bottom := o.projections(alongY)
	sumLow, sumHigh := ofColour(o.projections(alongSum))
	diffLow, diffHigh := ofColour(o.projections(alongDifference))
	if left > right || sumLow > sumHigh || diffLow > diffHigh {
		return
	}
	// Narrow the rows to those that have a square. Each has one of the right colour, unless the octagon is
	// one column wide, when only every other row does.
	top = max(top, sumLow-right, diffLow+left, (sumLow+diffLow)/2)
	bottom = min(bottom, sumHigh-left, diffHigh+right, (sumHigh+diffHigh)/2)
	for y := top; y <= bottom; y++ {
		first, last := max(left, sumLow-y, y-diffHigh), min(right, sumHigh-y, y-diffLow)
		for x := first + (first+y+colour)&1; x <= last; x += 2 {
			if !yield(grid.Point{X: x, Y: y}) {
				return
			}
		}
	}
}
