package landmark

import (
	"math"
	"slices"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/grid"
)

// A search holds a crowd's distances to one square, or from a team. Where a formula gives the distance,
// there is no field, and each distance is worked out on demand.
type search struct {
	crowd  *crowd
	field  *field.Field // nil for the formula
	origin grid.Point
	starts []int64 // the distance of each, once measured

	zero, sign int64 // a square's height is zero + sign × its distance
}

// Distances are clamped to farthest. Clamping never widens the gap between two distances, so the triangle
// inequality holds even for squares that are not reached.
const farthest = 1 << 62

func (s *search) distance(at grid.Point) int64 {
	if s.field == nil {
		return int64(s.crowd.Board.Distance(s.crowd.Kind, at, s.origin))
	}
	return s.field.At(s.field.Cell(at))
}

// height returns the height of a square at that distance.
func (s *search) height(distance int64) int64 {
	if c := s.crowd; c.Points > 0 {
		distance = grid.Time(distance, c.Starts[0].Speed)
	}
	return s.zero + s.sign*min(distance, farthest)
}

// measure looks up the distance of each start, in a loop of its own so that the reads overlap.
func (s *search) measure(buffer *[]int64) {
	*buffer = grid.Resize(*buffer, len(s.crowd.Starts))
	s.starts = *buffer
	for i := range s.starts {
		s.starts[i] = s.distance(s.crowd.Starts[i].At)
	}
}

// total returns what the crowd pays to come to the origin.
func (s *search) total() (total int64) {
	for i, distance := range s.starts {
		start := &s.crowd.Starts[i]
		total = grid.Add(total, grid.Times(grid.Time(distance, start.Speed), start.Weight))
	}
	return total
}

// read gives the height of each square of a box, rounded up.
func (s *search) read(b *box, to *heights) {
	var distances [boxSide]int64
	row, plain := distances[:b.Width()], s.field != nil && s.crowd.Points == 0
	for y := range b.Height() {
		at, heights := b.Min.Add(grid.Point{Y: int32(y)}), to[y*boxSide:][:len(row)]
		if !plain {
			for x := range heights {
				heights[x] = roundUp(s.height(s.distance(at.Add(grid.Point{X: int32(x)}))))
			}
			continue
		}
		s.field.Read(row, s.field.Cell(at))
		zero, sign := s.zero, s.sign
		for x, distance := range row {
			heights[x] = roundUp(zero + sign*min(distance, farthest))
		}
	}
}

// roundUp converts a height to a float32 that is no less. It is exact below 2^23, which covers the squares
// that matter most.
func roundUp(height int64) float32 { return float32(height + max(height, -height)>>23) }

// lower returns a little less than a height, by enough to cover the error of a sum that it is part of.
func lower(height int64, slack float64) float64 {
	return float64(height) - math.Abs(float64(height))*slack
}

// A potential gives each square a height h, such that going from p to v costs at least h(p) - h(v).
type potential struct {
	sums      []float64  // by cluster: its pieces' heights times their rates, or a little less
	keys      []int64    // by cluster: their mean, as a key
	roundings []rounding // by cluster, if the crowd rounds
	lowest    int64      // the height at which those tables begin
}

// A key is a height in fixed point, with the index of a potential in its low bits, so that one max finds
// both.
const (
	indexBits = 10
	maxViews  = 1<<indexBits - 1
)

func key(height float64) int64 { return int64(min(max(16*height, -1<<50), 1<<50)) << indexBits }

// summarise returns what the clusters need to know of a search.
func (s *search) summarise(slack float64) *potential {
	c := s.crowd
	p := &potential{sums: make([]float64, len(c.rates)), keys: make([]int64, padded(len(c.rates)))}
	for i, cluster := range c.clusterOf {
		p.sums[cluster] += c.rate(i) * lower(s.height(s.starts[i]), slack)
	}
	for cluster, sum := range p.sums {
		p.keys[cluster] = key(sum / c.rates[cluster])
	}
	if c.rounds() {
		p.lowest = min(s.sign, 0) * tabled / 2 // a landmark's heights start at 0, and a team's lie on both sides of it
		p.roundings = s.roundings(p.lowest, slack)
	}
	return p
}

// addBound adds to s.sums a lower bound on the crowd's total at each square of a box. Each cluster uses
// the potential that is best for the square at place. Any choice gives a true bound, so the keys need not
// be precise. It returns the work done.
func (c *crowd) addBound(s *scratch, views []view, place int) float64 {
	const none = maxViews // ties go to the earliest potential, which is better far away
	views = views[max(0, len(views)-maxViews):]
	s.choices, s.terms = grid.Resize(s.choices, padded(len(c.rates))), slices.Grow(s.terms[:0], len(views))[:len(views)]
	clear(s.choices)
	for i, v := range views {
		s.terms[i].rate, s.terms[i].pivot = 0, v.at(place) // apart, so that these reads overlap
	}
	for i, v := range views {
		pivot := float64(s.terms[i].pivot)
		if c.rounds() && uint64(int64(pivot)-v.lowest) < tabled {
			pivot -= float64(c.fastest) / 3 // about what its table adds
		}
		lift(s.choices, v.keys, int64(none-i)-key(pivot))
	}
	constant := 0.0
	for cluster, rate := range c.rates {
		if chosen := none - s.choices[cluster]&none; chosen != none {
			t, v := &s.terms[chosen], &views[chosen]
			if constant, t.rate = constant+v.sums[cluster], t.rate+rate; c.rounds() {
				addScaled(t.table[:], v.roundings[cluster][v.windowAt(t.pivot):], 1)
			}
		}
	}
	for i, v := range views {
		if t := &s.terms[i]; t.rate > 0 {
			heights := v.fine(&s.heights)
			if addScaled(s.sums[:], heights[:], -t.rate); c.rounds() {
				t.addTable(&s.sums, v.potential, heights)
			}
		}
	}
	for i := range s.sums {
		s.sums[i] += constant
	}
	return c.boundTime(len(views))
}

// A term is one potential's part in a bound. It adds up the clusters that have chosen that potential.
type term struct {
	rate  float64
	pivot float32         // the height of that square
	table [window]float64 // what rounding adds; zeros between bounds
}
