// Package service answers a problem with the one sequence of library calls that every front end needs:
// solve, plan and price. The command, the pictures, the server and WebAssembly all use it.
package service

import (
	"context"
	"errors"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/diag"
)

// A Question says what is wanted of a problem, beside its least cost.
type Question struct {
	Best, Apart int  // so many of the best squares, so far apart; 0 unless asked for
	Routes      bool // a plan, with every piece's route
	Spread      bool // a plan that ends each piece on a square of its own, a multiple of Apart from the meeting square

	// Solver is passed to each call of the library. Progress starts anew with each.
	Solver []muster.Option
}

// A LongPlanError comes with an answer that is whole but for its plan, which is past a limit.
type LongPlanError struct{ *muster.LimitError }

// Unwrap returns the limit.
func (e LongPlanError) Unwrap() error { return e.LimitError }

// Check refuses a question that does not suit a problem.
func (q *Question) Check(p *muster.Problem) error {
	if s := p.Sites; q.Best > 0 && s != nil && (s.New != 1 || len(s.Existing) > 0 || p.Objective == muster.Coverage) {
		return diag.Errorf("", "the best squares are rivals for one meeting square, not for sites").Suggest("leave out", "best")
	}
	if q.Spread && p.Sites != nil {
		return diag.Errorf("", "a square each is for one meeting square, not for sites").Suggest("leave out", "spread")
	}
	if q.Spread && slices.ContainsFunc(p.Pieces, isPassenger) {
		return diag.Errorf("", "%w", muster.ErrSpreadPassenger).Suggest("make it an ordinary piece with", "no-ride")
	}
	return nil
}

// Answer solves p, and works out what else is wanted.
func (q *Question) Answer(ctx context.Context, p muster.Problem) (a format.Answer, err error) {
	if err := q.Check(&p); err != nil {
		return a, err
	}
	if meeting := p; q.Best > 0 {
		meeting.Sites = nil
		if a.Best, err = muster.Best(ctx, meeting, q.Best, max(q.Apart, 1), q.Solver...); err != nil {
			return a, err
		}
		a.Best = append([]muster.Solution{}, a.Best...) // an empty list is still an answer
	}
	switch {
	case p.Sites != nil:
		a.Placement = new(muster.Placement)
		*a.Placement, err = muster.Locate(ctx, p, q.Solver...)
		a.Solution = muster.Solution{Feasible: a.Placement.Feasible, Cost: a.Placement.Cost, Reason: a.Placement.Reason}
	case len(a.Best) > 0:
		a.Solution = a.Best[0]
	default:
		a.Solution, err = muster.Solve(ctx, p, q.Solver...)
	}
	if err != nil || !q.Routes && !q.Spread || !a.Feasible {
		return a, err
	}
	var plan muster.Plan
	if p.Sites != nil {
		plan, err = muster.PlanSites(ctx, p, *a.Placement, q.Solver...)
	} else if q.Spread {
		a.Apart = q.Apart
		plan, err = muster.Spread(ctx, p, a.Meet, max(q.Apart, 1), q.Solver...)
	} else {
		plan, err = muster.PlanTo(ctx, p, a.Meet, q.Solver...)
	}
	if full, ok := errors.AsType[*muster.NoRoomError](err); ok {
		return format.Answer{Solution: muster.Solution{Reason: full.Reason}}, nil
	}
	if limit, ok := errors.AsType[*muster.LimitError](err); ok && !q.Spread {
		return a, LongPlanError{limit}
	}
	a.Plan = new(plan)
	return a, err
}
