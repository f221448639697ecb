package muster

import (
	"context"

	"example.com/muster/internal/engine"
	"example.com/muster/internal/engine/obstacle"
	"example.com/muster/internal/grid"
)

// A Solution is the answer to a [Problem].
type Solution struct {
	// Feasible is false if no square can be reached by all the pieces. Then only
	// Reason is set.
	Feasible bool

	// Cost is the least total or makespan. With no pieces it is 0, and Meet has
	// no meaning.
	Cost int64

	// Meet is the first square of that cost in reading order: least Y, then least X.
	Meet Square

	Reason Reason
}

// Solve finds where the pieces should meet. That they cannot is a solution, not
// an error: the errors are those of [Problem.Validate], and the context's.
//
// It picks the method from the problem. At worst that takes about two searches
// of the board for each piece, and a few more each with a passenger; on open
// boards and with crowds it takes far less. The total on a small open board
// comes from tables, without allocating.
func Solve(ctx context.Context, p Problem, options ...Option) (Solution, error) {
	return solve(ctx, &p, settingsOf(options))
}

func solve(ctx context.Context, p *Problem, settings engine.Settings) (Solution, error) {
	l, err := lower(p)
	if err != nil {
		return Solution{}, err
	}
	defer l.release()
	if err := ctx.Err(); err != nil || len(l.Pieces) == 0 {
		return Solution{Feasible: err == nil}, err
	}
	answer, err := engine.Solve(ctx, &l.Problem, settings)
	if err != nil {
		return Solution{}, err
	}
	if answer.Cost != grid.Never {
		return Solution{Feasible: true, Cost: answer.Cost, Meet: squareOf(answer.At)}, nil
	}
	found, err := obstacle.Find(ctx, &l.Problem)
	if err != nil {
		return Solution{}, err
	}
	return Solution{Reason: reasonOf(p, found.Cause, l.index(found.A), l.index(found.B))}, nil
}
