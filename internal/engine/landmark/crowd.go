package landmark

import (
	"math/bits"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// A crowd is a group with its landmarks.
//
// Its distances are capped, and then divided by 2^shift to fit 31 bits. Capping brings
// two numbers no farther apart, so the bounds still hold, even for squares that are not
// reached. Under turns they count whole moves, which obey the triangle inequality too.
type crowd struct {
	grid.Group
	limit int64 // the cap
	shift uint

	gaps        []int32   // by start: its distance from the first
	clusterOf   []uint16  // by start
	rates       []float64 // by cluster: what a unit of distance costs its pieces
	scale       float64   // from a distance to a key
	margin      float64   // covers all rounding in a bound
	keepsPieces bool      // its landmarks have the distance of each start
	landmarks   []*landmark
	far         int // how many of those, from the first, are far ones
}

// A landmark has the distances to one square, and those from it. Where the two are not
// the same, only far landmarks have both; the others' from is their to, and is not used.
type landmark struct {
	to, from *side
	twoWay   bool
}

// A side holds the distances of one search.
type side struct {
	sums    []float64 // by cluster: its pieces' distances times their rates
	keys    []int32   // by cluster: their mean, as a key
	pieces  []int32   // by start, if the crowd keeps those
	slots   []int32   // by box: where it is in squares, or -1
	squares [][boxSquares]int32
}

// A key is a distance in fixed point, with room below it for the number of a side.
const (
	sideBits     = 10
	maxLandmarks = 1<<sideBits/2 - 1
	keyBits      = 30 - sideBits
)

func (c *crowd) key(distance float64) int32 { return int32(distance*c.scale) << sideBits }

// setLimit readies the crowd for distances up to a few times the farthest seen.
func (c *crowd) setLimit(farthest int64) {
	c.limit = 4*grid.Time(farthest, max(c.Points, 1)) + 1
	c.shift = uint(max(0, bits.Len64(uint64(c.limit))-30))
	c.scale = float64(1<<keyBits) / float64(int64(1)<<bits.Len64(uint64(c.limit>>c.shift)))
}

// shrink returns a distance as the crowd keeps it.
func (c *crowd) shrink(distance int64) int32 {
	if c.Points > 0 {
		distance = grid.Time(distance, c.Points)
	}
	return int32(min(distance, c.limit) >> (c.shift & 63))
}

// speed returns what the kept distances of a start are divided by.
func (c *crowd) speed(start int) int64 {
	if c.Points > 0 {
		return 1
	}
	return c.Starts[start].Speed
}

func (c *crowd) rate(start int) float64 {
	if speed := c.speed(start); speed > 1 {
		return float64(c.Starts[start].Weight) / float64(speed)
	}
	return float64(c.Starts[start].Weight)
}

// measure puts the distance of each start in the scratch, and returns their total.
func (c *crowd) measure(t *task.Task, f *field.Field, s *scratch) (total int64) {
	s.distances = grid.Resize(s.distances, len(c.Starts))
	for i := range c.Starts {
		start := &c.Starts[i]
		distance := f.At(t.Cell(start.At))
		s.distances[i], total = c.shrink(distance), grid.Add(total, grid.Times(grid.Time(distance, start.Speed), start.Weight))
	}
	return total
}

// side returns the last search as the side of a landmark that knows some boxes.
func (r *Ranking) side(c *crowd, f *field.Field, distances []int32, kept []int32) *side {
	s := &side{slots: make([]int32, len(r.boxes)), squares: make([][boxSquares]int32, len(kept))}
	for i := range s.slots {
		s.slots[i] = -1
	}
	for slot, index := range kept {
		s.slots[index] = int32(slot)
		row := s.squares[slot][:]
		for first := range r.task.Rows(r.boxes[index].Rect) {
			if c.Points == 0 {
				f.Read(row[:boxSide], first, c.limit, c.shift)
			} else {
				for x := range boxSide {
					row[x] = c.shrink(f.At(first + x))
				}
			}
			row = row[boxSide:]
		}
	}
	if c.clusterOf != nil {
		c.summarise(s, distances)
	}
	return s
}

// summarise gives a side what it needs to know of the pieces.
func (c *crowd) summarise(s *side, distances []int32) {
	s.sums, s.keys = make([]float64, len(c.rates)), make([]int32, padded(len(c.rates)))
	for i, cluster := range c.clusterOf {
		s.sums[cluster] += c.rate(i) * float64(distances[i])
	}
	for cluster, sum := range s.sums {
		s.keys[cluster] = c.key(sum / c.rates[cluster])
	}
	if c.keepsPieces {
		s.pieces = make([]int32, padded(len(distances)))
		copy(s.pieces, distances)
	}
}

func (c *crowd) newLandmark(to, from *side) *landmark {
	if from == nil {
		return &landmark{to, to, c.Symmetric()}
	}
	return &landmark{to, from, true}
}

// at returns a square's two distances. An unknown one is 0, which proves nothing.
func (l *landmark) at(box, place int) (to, from int32, ok bool) {
	slot := l.to.slots[box]
	if slot < 0 {
		return 0, 0, false
	}
	if l.twoWay {
		from = l.from.squares[slot][place]
	}
	return l.to.squares[slot][place], from, true
}

// addBound adds to the scratch's sums a bound on the crowd's total at each square of a
// box. Each cluster takes the side that is best for one of them. Any choice gives a true
// bound, so the keys need not be precise. It returns the work that it took.
func (c *crowd) addBound(s *scratch, landmarks []*landmark, box, place int) float64 {
	const none = 1<<sideBits - 1 // of equals the earliest wins, since a far landmark holds up better
	s.choices = grid.Resize(s.choices, padded(len(c.rates)))
	clear(s.choices)
	for i, l := range landmarks {
		if to, from, ok := l.at(box, place); ok {
			fromKey := c.key(float64(from)) + none - int32(2*i+1)
			if !l.twoWay {
				fromKey = 0
			}
			lift(s.choices, l.to.keys, l.from.keys, c.key(float64(to))-none+int32(2*i), fromKey)
		}
	}
	terms := s.terms[:2*len(landmarks)]
	clear(terms)
	for cluster, rate := range c.rates {
		if chosen := none - s.choices[cluster]&none; chosen != none {
			terms[chosen].constant += landmarks[chosen/2].side(chosen).sums[cluster]
			terms[chosen].rate += rate
		}
	}
	unit, constant := float64(int64(1)<<c.shift), -c.margin
	for chosen, term := range terms {
		if term.rate > 0 {
			one, sign := landmarks[chosen/2].side(int32(chosen)), float64(1-chosen%2*2)*unit
			constant += sign * term.constant
			addScaled(s.sums[:], one.squares[one.slots[box]][:], -sign*term.rate)
		}
	}
	for i := range s.sums {
		s.sums[i] += constant
	}
	return boundTime(len(c.rates), len(landmarks))
}

func (l *landmark) side(number int32) *side {
	if number%2 == 0 {
		return l.to
	}
	return l.from
}
