package app

import (
	"context"
	"errors"
	"io"

	"example.com/muster"
	"example.com/muster/format"
)

// The limits of the page and the HTTP API, which docs/web.md states.
const (
	MaxBytes   = 16 << 20  // in a request
	MaxPieces  = 20_000    // in a case
	MaxCases   = 100_000   // in a request
	maxSquares = 1 << 20   // on a board
	maxJumps   = 2_000_000 // in all the plans of a reply

	maxDrawnJumps = 250_000 // in a plan that a browser has to take in and draw
)

func pastLimit(what string, limit int64) error { return &muster.LimitError{What: what, Limit: limit} }

// eachCase visits the cases of an input, and stops at the first past a limit.
func eachCase(ctx context.Context, input io.Reader, o format.Options, visit func(*format.Case) error) error {
	o.MaxPieces = MaxPieces
	cases := format.NewReader(input, o)
	for ctx.Err() == nil {
		c, err := cases.Next()
		switch {
		case err == io.EOF:
			return nil
		case err != nil:
			return err
		case c.Number > MaxCases:
			return pastLimit("cases in a request", MaxCases)
		}
		if err := checkSize(c.Problem.Board.Width(), c.Problem.Board.Height()); err != nil {
			return err
		}
		if err := visit(c); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func checkSize(width, height int) error {
	if int64(width)*int64(height) > maxSquares {
		return pastLimit("squares", maxSquares)
	}
	return nil
}

// planWithin returns the plan of a feasible solution and its number of jumps, or
// nil if they are more than limit.
func planWithin(ctx context.Context, limit int64, p muster.Problem, s muster.Solution, threads muster.Option) (*muster.Plan, int64, error) {
	if s.Cost > limit { // each move has a jump
		return nil, 0, nil
	}
	plan, err := muster.PlanTo(ctx, p, s.Meet, threads)
	if errors.As(err, new(*muster.LimitError)) {
		return nil, 0, nil
	}
	var jumps int64
	for _, route := range plan.Routes {
		for _, move := range route {
			jumps += int64(len(move))
		}
	}
	if err != nil || jumps > limit {
		return nil, 0, err
	}
	return &plan, jumps, nil
}
