package engine

import (
	"context"

	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// WholeBoard returns the task of searching all of a problem's board, for package sites. It
// lasts until the solver's next call.
func (s *Solver) WholeBoard(ctx context.Context, p *grid.Problem, settings Settings) *task.Task {
	s.begin(ctx, p, settings)
	s.groups.Merge(p)
	return s.cover(p.Board.Rect())
}
