// Package engine chooses the method that suits a problem. All are exact, and each
// has a package below this one.
package engine

import (
	"context"

	"example.com/muster/internal/engine/plane"
	"example.com/muster/internal/engine/survey"
	"example.com/muster/internal/engine/table"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// A Method is a way to solve. One that does not fit a problem gives way to Sweep.
type Method uint8

// The methods.
const (
	Auto   Method = iota
	Table         // cached rows, on small open boards
	Plane         // boxes and formulas, on open boards
	Sweep         // a search from each piece
	Narrow        // searches from squares, by landmarks or witnesses
)

// Settings are a caller's choices. None of them changes the answer.
type Settings struct {
	Threads  int
	Progress func(float64)

	// Tests force these.
	Method Method
	Search survey.Choice
	Budget int // of Narrow, in searches
}

// soloWork is the squares times pieces below which a second thread is not worth waking.
const soloWork = 1 << 18

// Crew returns the threads and the progress report for work on p.
func (s Settings) Crew(ctx context.Context, p *grid.Problem) *workers.Pool {
	if s.Method == Auto && float64(p.Board.W)*float64(p.Board.H)*float64(len(p.Pieces)) < soloWork {
		s.Threads = 1
	}
	return workers.New(ctx, s.Threads, s.Progress)
}

// Solve returns the best answer to p; its cost is Never if there is none.
func Solve(ctx context.Context, p *grid.Problem, s Settings) (grid.Answer, error) {
	if s.Method == Auto || s.Method == Table {
		if answer, ok := table.Solve(ctx, p); ok {
			return answer, nil
		}
	}
	if plane.Fits(p) && (s.Method == Plane || s.Method == Auto && plane.Pays(p)) {
		return plane.Solve(s.Crew(ctx, p), p)
	}
	return newSearch(ctx, p, s).best()
}

// Costs returns the cost of meeting on each cell.
func Costs(ctx context.Context, p *grid.Problem, s Settings) ([]int64, error) {
	return newSearch(ctx, p, s).all()
}
