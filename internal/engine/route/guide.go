package route

import (
	"math"

	"example.com/muster/internal/engine/queue"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// A guide leads pieces of one kind at a time to one goal, downhill on the
// distance to it.
type guide struct {
	crew      *workers.Pool
	p         *grid.Problem
	jumpsLeft int

	kind    grid.Kind
	goal    grid.Point
	formula bool
	search  *queue.Search // from the goal, unless there is a formula
}

func (g *guide) aim(kind grid.Kind, goal grid.Point) error {
	if g.kind, g.goal, g.formula = kind, goal, g.p.Board.HasFormula(kind); g.formula {
		return nil
	}
	if g.search == nil {
		g.search = queue.New(g.p)
	}
	return g.search.From(g.crew, kind, goal)
}

// distance returns the jumps from a square to the goal, negative if it is cut off.
func (g *guide) distance(from grid.Point) int32 {
	if g.formula {
		return g.p.Board.Distance(g.kind, from, g.goal)
	}
	return g.search.To(from)
}

// reserve checks that a piece's path exists and fits in the plan.
func (g *guide) reserve(piece int, from grid.Point) error {
	jumps := g.distance(from)
	if jumps < 0 {
		return &UnreachableError{piece}
	}
	if g.jumpsLeft -= int(jumps); g.jumpsLeft < 0 {
		return ErrTooLong
	}
	return nil
}

// leg returns one piece's path between two squares.
func (g *guide) leg(piece int, kind grid.Kind, from, to grid.Point) (Path, error) {
	if err := g.aim(kind, to); err != nil {
		return nil, err
	}
	if err := g.reserve(piece, from); err != nil {
		return nil, err
	}
	return g.walk(from)
}

func (g *guide) walk(from grid.Point) (Path, error) {
	path := make(Path, g.distance(from))
	for i := range path {
		if i%1024 == 0 && g.crew.Err() != nil {
			return nil, g.crew.Err()
		}
		from = g.next(from, int32(len(path)-i))
		path[i] = from
	}
	return path, nil
}

// next returns a square one jump closer to the goal: of those, the nearest to it
// as the crow flies, so that routes look direct.
func (g *guide) next(from grid.Point, jumps int32) (best grid.Point) {
	board, nearest := g.p.Board, int64(math.MaxInt64)
	for shape := range g.kind.Shapes {
		for by := range shape.Steps {
			for at := from; board.Open(at.Add(by)) && !(g.p.NoCornerCutting && board.CutsCorner(at, by)); {
				at = at.Add(by)
				dx, dy := int64(at.X-g.goal.X), int64(at.Y-g.goal.Y)
				if crow := dx*dx + dy*dy; crow < nearest && g.distance(at) == jumps-1 {
					best, nearest = at, crow
				}
				if !shape.Slide {
					break
				}
			}
		}
	}
	return best
}
