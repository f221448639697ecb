package muster

import (
	"cmp"
	"context"
	"slices"

	"example.com/muster/internal/engine"
	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/grid"
)

// A CostMap holds the cost of meeting on every square of a board, in 8 bytes each.
type CostMap struct {
	region field.Region
	costs  []int64 // by cell
}

// Costs prices every square. That takes a search of the board for each piece,
// and with a passenger up to three, so with a crowd it is far slower than [Solve].
//
// Besides the errors of [Solve] it returns a [*LimitError] for an open board
// past [MaxSquares] or [MaxSide].
func Costs(ctx context.Context, p Problem, options ...Option) (*CostMap, error) {
	s := borrow()
	defer s.giveBack()
	return s.costs(ctx, &p, optionsOf(options).Settings)
}

func (s *Solver) costs(ctx context.Context, p *Problem, settings engine.Settings) (*CostMap, error) {
	if err := s.lower(p); err != nil {
		return nil, err
	}
	if err := cmp.Or(checkSearchable(p.Board.grid.W, p.Board.grid.H), ctx.Err()); err != nil {
		return nil, err
	}
	region, byCell, err := s.engine.Costs(ctx, &s.problem, settings)
	if err != nil || slices.Contains(byCell, grid.TooLarge) {
		return nil, cmp.Or(err, errTooLarge())
	}
	return &CostMap{region, byCell}, nil
}

// At returns the cost of meeting on s. It reports false if s is off the board, a
// wall, not allowed by Problem.MeetAt, or not reached by all the pieces.
func (m *CostMap) At(s Square) (cost int64, ok bool) {
	if !s.in(m.region.Rect) {
		return 0, false
	}
	if cost = m.costs[m.region.Cell(s.point())]; cost == grid.Never {
		return 0, false
	}
	return cost, true
}

// Range returns the least and the greatest cost, or false if the pieces can meet
// nowhere. It takes one pass over the squares.
func (m *CostMap) Range() (least, most int64, ok bool) {
	for _, cost := range m.costs {
		switch {
		case cost == grid.Never:
		case ok:
			least, most = min(least, cost), max(most, cost)
		default:
			least, most, ok = cost, cost, true
		}
	}
	return least, most, ok
}

// Ties returns all the squares of least cost, in reading order. The first is the
// one that [Solve] gives.
func (m *CostMap) Ties() []Square {
	var ties []Square
	least, _, _ := m.Range()
	for cell, cost := range m.costs {
		if cost == least {
			ties = append(ties, squareOf(m.region.Point(cell)))
		}
	}
	return ties
}
