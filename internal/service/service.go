// Package service is the one sequence of calls that answers a problem: solve, plan and price.
// The command, the pictures, the server and WebAssembly all go through it.
package service

import (
	"context"
	"errors"
	"fmt"

	"example.com/muster"
	"example.com/muster/format"
)

// A Question says what is wanted of a problem, beside its least cost.
type Question struct {
	Best, Apart int  // so many of the best squares, so far apart; 0 unless asked for
	Plan        bool // every piece's route

	// Solver is passed to each call of the library. Progress starts anew with each.
	Solver []muster.Option
}

// A LongPlanError comes with an answer that is whole but for its plan, which is past a limit.
type LongPlanError struct{ *muster.LimitError }

// Unwrap returns the limit.
func (e LongPlanError) Unwrap() error { return e.LimitError }

// Answer solves p, and works out what else is wanted.
func (q *Question) Answer(ctx context.Context, p muster.Problem) (a format.Answer, err error) {
	if q.Best > 0 {
		if a.Best, err = muster.Best(ctx, p, q.Best, max(q.Apart, 1), q.Solver...); err != nil {
			return a, err
		}
		a.Best = append([]muster.Solution{}, a.Best...) // an empty list is still an answer
	}
	if len(a.Best) > 0 {
		a.Solution = a.Best[0]
	} else if a.Solution, err = muster.Solve(ctx, p, q.Solver...); err != nil {
		return a, err
	}
	if !q.Plan || !a.Feasible {
		return a, nil
	}
	plan, err := muster.PlanTo(ctx, p, a.Meet, q.Solver...)
	if limit, ok := errors.AsType[*muster.LimitError](err); ok {
		return a, LongPlanError{limit}
	}
	a.Plan = new(plan)
	return a, err
}

// Reach returns, for each piece that a reason blames, its cost to every square that it can reach.
func (q *Question) Reach(ctx context.Context, p muster.Problem, reason muster.Reason) (reach []*muster.CostMap, err error) {
	for _, i := range reason.Pieces() {
		alone := p
		alone.Pieces, alone.MeetAt, alone.Objective = p.Pieces[i:i+1], nil, muster.Makespan
		costs, err := muster.Costs(ctx, alone, q.Solver...)
		if err != nil {
			return nil, fmt.Errorf("the reach of piece %d: %w", i, err)
		}
		reach = append(reach, costs)
	}
	return reach, nil
}
