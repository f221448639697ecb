package muster

import (
	"context"
	"fmt"
	"iter"
	"sync"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/grid"
)

// A Movement says how one sort of piece moves on a board.
type Movement struct {
	Board           *Board
	Kind            Kind
	Class           Class
	NoCornerCutting bool
}

// A Field holds the cost of the cheapest route for each square that one search reached, in
// units (see [Board.Decimals]) and at speed 1. Roguelikes call it a Dijkstra map. Reading it is safe
// for concurrent use.
type Field struct {
	field   field.Field
	sources []grid.Source
	inward  bool
	steps   sync.Once // readies the field for Next
}

// FlowTo returns the cost from every square to the nearest of the goals, in one search of
// the board. Any number of units can then follow [Field.Next] there.
//
// The errors are the context's, and those that a [Problem] would give for such a piece on a goal.
func FlowTo(ctx context.Context, m Movement, goals ...Square) (*Field, error) {
	return new(Field).fill(ctx, m, goals, true, grid.Never)
}

// Reach returns the cost from one square to every square within a budget, such as a game unit's range of
// movement. The budget is in the board's units. The work depends on the budget and not on the size of the
// board, unless the piece slides. [Field.Next] leads back to the start. The errors are as for [FlowTo].
func Reach(ctx context.Context, m Movement, from Square, budget int64) (*Field, error) {
	return new(Field).fill(ctx, m, []Square{from}, false, budget)
}

// FlowTo is the function [FlowTo]. The field lasts until the solver's next FlowTo or Reach.
func (s *Solver) FlowTo(ctx context.Context, m Movement, goals ...Square) (*Field, error) {
	return s.field.fill(ctx, m, goals, true, grid.Never)
}

// Reach is the function [Reach]. The field lasts until the solver's next FlowTo or Reach.
func (s *Solver) Reach(ctx context.Context, m Movement, from Square, budget int64) (*Field, error) {
	return s.field.fill(ctx, m, []Square{from}, false, budget)
}

func (f *Field) fill(ctx context.Context, m Movement, squares []Square, inward bool, budget int64) (*Field, error) {
	err := m.Board.needSearch("fields")
	if f.sources = f.sources[:0]; err == nil {
		err = m.Board.checkMovement(m.Kind, m.Class)
	}
	for i := 0; i < len(squares) && err == nil; i++ {
		f.sources, err = append(f.sources, grid.Source{At: squares[i].point()}), m.Board.checkStand(squares[i], m.Class)
	}
	if err != nil {
		return nil, err
	} else if budget < 0 {
		return nil, fmt.Errorf("the budget is %d, and must not be negative", budget)
	}
	b := m.Board.boardFor(m.Kind)
	board, kind := &b.grid, b.kindOf(m.Kind).lower()
	rect := board.Rect()
	reach, slides := kind.Reach()
	if least, _ := board.JumpCosts(); !inward && !slides {
		rect = grid.RectOf(f.sources[0].At).Grow(min(budget/least, MaxSide)*int64(reach), rect)
	}
	f.field.SetRegion(field.NewRegion(rect, reach))
	mover := grid.Mover{Board: board, Kind: kind, Class: uint8(m.Class), NoCornerCutting: m.NoCornerCutting || b.noCornerCutting}
	if err := f.field.Fill(ctx, field.Query{Mover: mover, Sources: f.sources, Inward: inward, Bound: budget}); err != nil {
		f.field.SetRegion(field.Region{})
		return nil, err
	}
	f.inward, f.steps = inward, sync.Once{}
	return f, nil
}

// At returns the cost for a square, or false if the search did not reach it.
func (f *Field) At(s Square) (cost int64, ok bool) {
	if !s.in(f.field.Rect) {
		return 0, false
	}
	if cost = f.field.Distance(s.point()); cost == grid.Never {
		return 0, false
	}
	return cost, true
}

// Next returns the square one jump along a cheapest route: towards a goal for [FlowTo], and back towards
// the start for [Reach]. It reports false at the end of the route, and on a square that was not reached.
// The first call may take a pass over the field. For a sliding piece, each call scans whole lines.
func (f *Field) Next(s Square) (next Square, ok bool) {
	if !s.in(f.field.Rect) {
		return Square{}, false
	}
	f.steps.Do(func() { f.field.Prepare(f.inward) })
	if to, ok := f.field.Next(s.point()); ok {
		return squareOf(to), true
	}
	return Square{}, false
}

// All yields the squares that were reached, in reading order, with their costs.
func (f *Field) All() iter.Seq2[Square, int64] {
	return func(yield func(Square, int64) bool) {
		r := f.field.Reached()
		for at := r.Min; at.Y < r.Max.Y; at.Y++ {
			for at.X = r.Min.X; at.X < r.Max.X; at.X++ {
				if cost := f.field.Distance(at); cost != grid.Never && !yield(squareOf(at), cost) {
					return
				}
			}
		}
	}
}
