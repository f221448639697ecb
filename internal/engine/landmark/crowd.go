package landmark

import (
	"math"
	"slices"

	"example.com/muster/internal/grid"
)

// A crowd keeps far-apart pieces as landmarks for good, and the latest candidates
// priced besides. Each costs two bytes a squad and two a candidate.
const (
	farLandmarks = 24
	maxLandmarks = 48
)

// A crowd is the squads of one kind, which can all reach every candidate.
type crowd struct {
	squads    []grid.Squad
	squares   []grid.Point // theirs
	fastest   int32
	landmarks []landmark
	far       int // how many of those, from the first, are kept for good
}

// A landmark has its distances capped at 65,535. Capping brings two numbers no
// farther apart, so the bound still holds.
type landmark struct{ toSquad, toCandidate []uint16 }

// A scratch holds one worker's buffers.
type scratch struct {
	jumps, chunk []int32
	choices      []uint32
}

func (c *crowd) hasLandmarks() bool { return len(c.landmarks) > 0 }

// remember adds a landmark, forgetting the oldest if there are as many as allowed.
func (c *crowd) remember(mark landmark, allowed int) {
	if len(c.landmarks) >= allowed && len(c.landmarks) > c.far {
		c.landmarks = slices.Delete(c.landmarks, c.far, c.far+1)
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

// columnsAllowed returns how many landmarks each crowd may have, so that together
// they take no more than farLandmarks would with every square a candidate.
func (n *narrower) columnsAllowed() int {
	return min(maxLandmarks, farLandmarks*n.Problem.Board.Cells()/max(1, len(n.at)*len(n.crowds)))
}

// gather makes the crowds, and drops the candidates that any piece cannot reach.
func (n *narrower) gather() error {
	for _, squads := range n.Crowds {
		c := &crowd{squads: squads, squares: grid.Squares(squads)}
		for _, squad := range squads {
			c.fastest = max(c.fastest, squad.Speed)
		}
		n.crowds = append(n.crowds, c)
		jumps, err := n.search(0, c, c.squares[0])
		if err != nil {
			return err
		}
		split, reach := slices.Min(jumps) < 0, make([]int32, len(n.at))
		n.Surveyor.Field(0).Read(n.at, reach)
		if err := n.drop(func(i int) bool { return split || reach[i] < 0 }); err != nil {
			return err
		}
	}
	return nil
}

// spreadLandmarks gives each crowd its far landmarks: every time, the piece that
// is farthest from those so far.
func (n *narrower) spreadLandmarks() error {
	count := min(farLandmarks, n.columnsAllowed())
	return n.crew.Each(len(n.crowds), func(worker, k int) error {
		c := n.crowds[k]
		gaps := slices.Repeat([]int32{math.MaxInt32}, len(c.squads))
		for ; c.far < count; c.far++ {
			jumps, err := n.search(worker, c, c.squares[slices.Index(gaps, slices.Max(gaps))])
			if err != nil {
				return err
			}
			for i := range gaps {
				gaps[i] = min(gaps[i], jumps[i])
			}
			c.landmarks = append(c.landmarks, n.landmark(worker, jumps))
		}
		return nil
	})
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
	mark := landmark{appendCapped(nil, toSquad), make([]uint16, 0, len(n.at))}
	for at := range slices.Chunk(n.at, 1<<16) {
		s.chunk = slices.Grow(s.chunk[:0], len(at))[:len(at)]
		n.Surveyor.Field(worker).Read(at, s.chunk)
		mark.toCandidate = appendCapped(mark.toCandidate, s.chunk)
	}
	return mark
}

func appendCapped(to []uint16, jumps []int32) []uint16 {
	to = slices.Grow(to, len(jumps))
	for _, d := range jumps {
		to = append(to, uint16(min(d, math.MaxUint16)))
	}
	return to
}
