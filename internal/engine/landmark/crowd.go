package landmark

import (
	"math"
	"slices"
	"sync"

	"example.com/muster/internal/grid"
)

// A crowd keeps far-apart pieces as landmarks for good, and the latest candidates
// priced besides.
const (
	farLandmarks   = 24
	firstLandmarks = farLandmarks + 12 // in a candidate's own bound, at the first try
	mostLandmarks  = 512
)

// A crowd is the squads of one kind, which can all reach every candidate.
type crowd struct {
	squads       []grid.Squad
	squares      []grid.Point // theirs
	weights      []weight     // theirs
	gaps         []int32      // from each to the nearest far landmark
	slowestFirst []int32      // their indices
	landmarks    []landmark
	far          int // how many of those, from the first, are kept for good
}

// A landmark has its distances capped at 65,535. Capping brings two numbers no
// farther apart, so the bound still holds.
type landmark struct {
	toSquad, toCandidate []uint16
	low, high            uint16 // no candidate is nearer, or farther
	measured             int    // how many candidates there were when those were found
}

func (l *landmark) measure() {
	low, high := uint32(math.MaxUint16), uint32(0)
	for _, distance := range l.toCandidate {
		low, high = min(low, uint32(distance)), max(high, uint32(distance))
	}
	l.low, l.high, l.measured = uint16(low), uint16(high), len(l.toCandidate)
}

// A weight turns a squad's jumps into its cost. It is a third of a Squad's size, as
// every bound passes over them all.
type weight struct{ speed, count uint32 }

func total[T int32 | uint16](weights []weight, jumps []T) (sum int64) {
	for i, w := range weights[:len(jumps)] {
		moves := uint32(jumps[i])
		if w.speed > 1 {
			moves = (moves + w.speed - 1) / w.speed
		}
		sum += int64(moves) * int64(w.count)
	}
	return sum
}

// A scratch holds one worker's buffers.
type scratch struct {
	jumps, chunk []int32
	choices      []uint32
	grouped      []int32
	tally        tally
}

// remember adds a landmark, in place of the oldest if there is no room for more.
// It leaves the old list as it was, for a proof may be reading it.
func (c *crowd) remember(mark landmark, full bool) {
	if full && len(c.landmarks) > c.far {
		c.landmarks = slices.Concat(c.landmarks[:c.far], c.landmarks[c.far+1:])
	}
	c.landmarks = append(c.landmarks, mark)
}

// centre returns the squads' mean position: a fair first guess.
func (c *crowd) centre() grid.Point {
	var x, y int
	for _, at := range c.squares {
		x, y = x+int(at.X), y+int(at.Y)
	}
	return grid.Point{X: int32(x / len(c.squares)), Y: int32(y / len(c.squares))}
}

// gather makes the crowds, and drops the candidates that any piece cannot reach.
func (n *narrower) gather() error {
	for _, squads := range n.Crowds {
		c := &crowd{squads: squads, squares: grid.Squares(squads), weights: make([]weight, len(squads)), slowestFirst: make([]int32, len(squads))}
		for i, squad := range squads {
			c.weights[i], c.slowestFirst[i] = weight{uint32(squad.Speed), uint32(squad.Count)}, int32(i)
		}
		slices.SortStableFunc(c.slowestFirst, func(i, j int32) int { return int(squads[i].Speed - squads[j].Speed) })
		n.crowds = append(n.crowds, c)
		jumps, err := n.search(0, c, c.squares[0])
		if err != nil {
			return err
		}
		c.gaps = slices.Repeat([]int32{math.MaxInt32}, len(squads))
		split, reach := slices.Min(jumps) < 0, make([]int32, len(n.at))
		n.Surveyor.Field(0).Read(n.at, reach)
		if err := n.drop(func(i int) bool { return split || reach[i] < 0 }); err != nil {
			return err
		}
	}
	return nil
}

// spreadLandmarks brings each crowd's far landmarks up to a count, taking every
// time the piece that is farthest from those so far.
func (n *narrower) spreadLandmarks(count int) error {
	for _, c := range n.crowds {
		// The searches wait for one another, but reading them takes longer, and need not.
		var mu sync.Mutex
		next := func(worker int) (toSquad []int32, place int, err error) {
			mu.Lock()
			defer mu.Unlock()
			if toSquad, err = n.search(worker, c, c.squares[slices.Index(c.gaps, slices.Max(c.gaps))]); err != nil {
				return nil, 0, err
			}
			for i, gap := range c.gaps {
				c.gaps[i] = min(gap, toSquad[i])
			}
			c.far++
			return toSquad, c.far - 1, nil
		}
		more := max(0, count-c.far)
		c.landmarks = slices.Insert(c.landmarks, c.far, make([]landmark, more)...)
		err := n.crew.Each(more, func(worker, _ int) error {
			toSquad, place, err := next(worker)
			if err == nil {
				c.landmarks[place] = n.landmark(worker, toSquad)
			}
			return err
		})
		if n.spent += more * n.priceSteps() / len(n.crowds); err != nil {
			return err
		}
	}
	return nil
}

// search returns the distance from a square to each of a crowd's squads, in the
// worker's scratch.
func (n *narrower) search(worker int, c *crowd, from grid.Point) ([]int32, error) {
	field, s := n.Surveyor.Field(worker), &n.scratch[worker]
	if err := field.From(n.crew, c.squads[0].Kind, from); err != nil {
		return nil, err
	}
	s.jumps = slices.Grow(s.jumps[:0], len(c.squads))[:len(c.squads)]
	field.Read(c.squares, s.jumps)
	return s.jumps, nil
}

// landmark returns the origin of the worker's last search as a landmark.
func (n *narrower) landmark(worker int, toSquad []int32) landmark {
	s := &n.scratch[worker]
	mark := landmark{toSquad: appendCapped(nil, toSquad), toCandidate: make([]uint16, 0, len(n.at))}
	for at := range slices.Chunk(n.at, 1<<16) {
		s.chunk = slices.Grow(s.chunk[:0], len(at))[:len(at)]
		n.Surveyor.Field(worker).Read(at, s.chunk)
		mark.toCandidate = appendCapped(mark.toCandidate, s.chunk)
	}
	mark.measure()
	return mark
}

func appendCapped(to []uint16, jumps []int32) []uint16 {
	to = slices.Grow(to, len(jumps))
	for _, d := range jumps {
		to = append(to, uint16(min(d, math.MaxUint16)))
	}
	return to
}
