package landmark

import (
	"math/bits"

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

	gaps      []int32   // by start: its distance from the first
	clusterOf []uint16  // by start
	rates     []float64 // by cluster: what a unit of distance costs its pieces
	speeds    []uint8   // by cluster, if the crowd rounds
	scale     float64   // from a distance to a key
	margin    float64   // covers all rounding in a bound
	landmarks []*landmark
	far       int // how many of those, from the first, are far ones
}

// A landmark has the distances to one square, and those from it. Where the two are not
// the same, only far landmarks have both; the others' from is their to, and is not used.
type landmark struct {
	to, from *side
	twoWay   bool
}

// A side holds the distances of one search.
type side struct {
	sums      []float64  // by cluster: its pieces' distances times their rates
	keys      []int32    // by cluster: their mean, as a key
	roundings []rounding // by cluster, if the crowd rounds
	slots     []int32    // by box: where it is in squares, or -1
	squares   [][boxSquares]int32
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
	c.limit = min(grid.Times(grid.Moves(farthest, max(c.Points, 1)), 4), 1<<62) + 1
	c.shift = uint(max(0, bits.Len64(uint64(c.limit))-30))
	c.scale = float64(1<<keyBits) / float64(int64(1)<<bits.Len64(uint64(c.limit>>c.shift)))
}

// shrink returns a distance as the crowd keeps it.
func (c *crowd) shrink(distance int64) int32 {
	if c.Points > 0 {
		distance = grid.Time(distance, c.Starts[0].Speed)
	}
	return int32(min(distance, c.limit) >> (c.shift & 63))
}

// rate returns what a unit of the kept distances costs a start.
func (c *crowd) rate(start int) float64 {
	s := &c.Starts[start]
	if c.Points > 0 {
		return float64(s.Weight)
	}
	return float64(s.Weight) / s.Speed.Float()
}

// side returns a search as the side of a landmark that knows some boxes.
func (r *Ranking) side(found search, distances []int32, kept []int32) *side {
	s := &side{slots: make([]int32, len(r.boxes)), squares: make([][boxSquares]int32, len(kept))}
	for i := range s.slots {
		s.slots[i] = -1
	}
	for slot, index := range kept {
		s.slots[index] = int32(slot)
		b := &r.boxes[index]
		for y := range b.Height() {
			found.readRow(s.squares[slot][y*boxSide:][:b.Width()], b.Min.Add(grid.Point{Y: int32(y)}))
		}
	}
	if c := found.crowd; c.clusterOf != nil {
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
	if c.speeds != nil {
		s.roundings = c.roundings(distances)
	}
}

func (c *crowd) newLandmark(to, from *side) *landmark {
	if from == nil {
		return &landmark{to, to, c.Symmetric()}
	}
	return &landmark{to, from, true}
}

// addBound adds to the scratch's sums a bound on the crowd's total at each square of a
// box. Each cluster takes the side that is best for one of them. Any choice gives a true
// bound, so the keys need not be precise. It returns the work that it took.
func (c *crowd) addBound(s *scratch, landmarks []*landmark, box, place int) float64 {
	const none = 1<<sideBits - 1 // of equals the earliest wins, since a far landmark holds up better
	s.choices = grid.Resize(s.choices, padded(len(c.rates)))
	clear(s.choices)
	terms := s.terms[:2*len(landmarks)]
	for i := range terms {
		terms[i].sum, terms[i].rate, terms[i].inWindow = 0, 0, 0
	}
	for i, l := range landmarks {
		slot := l.to.slots[box]
		if slot < 0 {
			continue
		}
		to, from, fromKey := &terms[2*i], &terms[2*i+1], int32(0) // which proves nothing
		to.side, to.distance = l.to, l.to.squares[slot][place]
		if l.twoWay {
			from.side, from.distance = l.from, l.from.squares[slot][place]
			fromKey = c.key(float64(from.distance)) + none - int32(2*i+1)
		}
		lift(s.choices, l.to.keys, l.from.keys, c.key(float64(to.distance))-none+int32(2*i), fromKey)
	}
	unit, constant := float64(int64(1)<<c.shift), -c.margin
	for cluster, rate := range c.rates {
		chosen := none - s.choices[cluster]&none
		if chosen == none {
			continue
		}
		t := &terms[chosen]
		if t.sum, t.rate = t.sum+t.side.sums[cluster], t.rate+rate; c.speeds != nil {
			constant += t.addRounding(&t.side.roundings[cluster], chosen%2 == 1)
		}
	}
	for chosen := range terms {
		t, sign := &terms[chosen], float64(1-chosen%2*2)*unit
		if t.rate == 0 {
			continue
		}
		distances := &t.side.squares[t.side.slots[box]]
		constant += sign * t.sum
		if addScaled(s.sums[:], distances[:], -sign*t.rate); c.speeds != nil {
			t.addTable(&s.sums, distances)
			t.table = [window]float64{}
		}
	}
	for i := range s.sums {
		s.sums[i] += constant
	}
	return c.boundTime(len(landmarks))
}

// A term is a side's part in a bound: the clusters that have chosen it for one square.
type term struct {
	side      *side
	distance  int32 // of that square
	sum, rate float64

	// What rounding adds within the window: one number, and a table that is zeros between bounds.
	inWindow float64
	table    [window]float64
}
