// Package queue is breadth-first search for any kind of piece, in time linear
// in the squares.
package queue

import (
	"context"
	"slices"

	"example.com/muster/internal/grid"
)

// Marks in Jumps for the cells that a search has not reached.
const (
	unreached = -1
	wall      = -2
)

// stopCheck is how many jumps are tried between looks at the context.
const stopCheck = 1 << 19

// A Search owns the buffers for searching one board: 8 bytes a square, and 4
// more once it has made a Spread.
type Search struct {
	// Jumps is the last search's distance to each cell, negative if unreached.
	Jumps []int32

	board         *grid.Board
	guardCorners  bool
	order         []spot  // the squares reached, nearest first
	seeds         []int32 // of a Spread
	kind          grid.Kind
	leaps, slides []step
	reach         int32 // of the longest leap, along either axis
	work          int   // jumps tried since the last look at the context
}

// A spot is a Point in half the space; a side has at most 65,536 squares.
type spot struct{ x, y uint16 }

func spotOf(p grid.Point) spot   { return spot{uint16(p.X), uint16(p.Y)} }
func (s spot) point() grid.Point { return grid.Point{X: int32(s.x), Y: int32(s.y)} }

type step struct {
	grid.Point
	cells   int  // the same offset, between cells
	guarded bool // by the corner rule
}

// New returns a search over p's board, under its corner rule.
func New(p *grid.Problem) *Search {
	s := new(Search)
	s.Reset(p.Board, p.NoCornerCutting)
	return s
}

// Reset turns s to another board, keeping its buffers.
func (s *Search) Reset(b *grid.Board, noCornerCutting bool) {
	s.board, s.guardCorners = b, noCornerCutting && b.HasWalls()
	s.Jumps = slices.Grow(s.Jumps[:0], b.Cells())[:b.Cells()]
	s.order = slices.Grow(s.order[:0], b.Cells())
	for cell := range s.Jumps {
		s.Jumps[cell] = unreached
		if b.Wall(cell) {
			s.Jumps[cell] = wall
		}
	}
	s.setKind(grid.Knight)
}

// From finds how many jumps a piece of that kind needs from the nearest origin
// to every cell.
func (s *Search) From(ctx context.Context, kind grid.Kind, origins ...grid.Point) error {
	s.begin(kind)
	for _, origin := range origins {
		s.plant(origin, 0)
	}
	for done, level := 0, int32(0); done < len(s.order); level++ {
		frontier := s.order[done:]
		done = len(s.order)
		if err := s.advance(ctx, frontier, level); err != nil {
			return err
		}
	}
	return nil
}

// To returns the last search's distance to p, negative if unreached.
func (s *Search) To(p grid.Point) int32 { return s.Jumps[s.board.Cell(p)] }

// Farthest returns the greatest distance in the last search.
func (s *Search) Farthest() int32 { return s.To(s.order[len(s.order)-1].point()) }

// begin forgets the last search, at the cost of the squares that it reached.
func (s *Search) begin(kind grid.Kind) {
	for _, at := range s.order {
		s.Jumps[s.board.Cell(at.point())] = unreached
	}
	s.order = s.order[:0]
	if kind != s.kind {
		s.setKind(kind)
	}
}

func (s *Search) setKind(kind grid.Kind) {
	s.kind, s.leaps, s.slides, s.reach = kind, s.leaps[:0], s.slides[:0], 0
	for shape := range kind.Shapes {
		for by := range shape.Steps {
			one := step{by, s.board.Cell(by), s.guardCorners && shape.A == 1 && shape.B == 1}
			if shape.Slide {
				s.slides = append(s.slides, one)
			} else {
				s.leaps, s.reach = append(s.leaps, one), max(s.reach, int32(shape.B))
			}
		}
	}
}

// plant reaches an open square at that level, unless it is reached already.
func (s *Search) plant(at grid.Point, level int32) {
	if cell := s.board.Cell(at); s.Jumps[cell] == unreached {
		s.Jumps[cell], s.order = level, append(s.order, spotOf(at))
	}
}

// advance reaches everything one jump from the frontier, which lies at level.
func (s *Search) advance(ctx context.Context, frontier []spot, level int32) error {
	atOnce := 1024
	if len(s.slides) > 0 {
		atOnce = 8 // each may cross the board
	}
	for part := range slices.Chunk(frontier, atOnce) {
		s.leap(part, level)
		if len(s.slides) > 0 {
			s.slide(part, level)
		}
		if s.work += len(part) * (len(s.leaps) + len(s.slides)); s.work >= stopCheck {
			s.work = 0
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Search) leap(frontier []spot, level int32) {
	b, jumps, order := s.board, s.Jumps, s.order
	for _, from := range frontier {
		at := from.point()
		cell := b.Cell(at)
		inside := min(at.X, at.Y, int32(b.W)-1-at.X, int32(b.H)-1-at.Y) >= s.reach
		for i := range s.leaps {
			by := &s.leaps[i]
			if (inside || b.Contains(at.Add(by.Point))) && jumps[cell+by.cells] == unreached &&
				!(by.guarded && b.CutsCorner(at, by.Point)) {
				jumps[cell+by.cells], order = level+1, append(order, spotOf(at.Add(by.Point)))
			}
		}
	}
	s.order = order
}

// slide ends a line at a square no farther than its start, which slides on from
// there itself. So each cell is crossed once in each direction.
func (s *Search) slide(frontier []spot, level int32) {
	b := s.board
	for _, from := range frontier {
		for _, by := range s.slides {
			for at := from.point(); b.Contains(at.Add(by.Point)) && !(by.guarded && b.CutsCorner(at, by.Point)); {
				at, s.work = at.Add(by.Point), s.work+1
				if jumps := s.To(at); jumps != unreached && jumps <= level {
					break
				}
				s.plant(at, level+1)
			}
		}
	}
}
