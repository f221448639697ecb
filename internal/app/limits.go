package app

import (
	"context"
	"errors"
	"io"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/flags"
)

// The limits of the page and the HTTP API, which docs/web.md states.
const (
	MaxBytes   = 16 << 20  // in a request
	MaxPieces  = 20_000    // in a case
	MaxCases   = 100_000   // in a request
	maxSquares = 1 << 20   // on a board
	maxJumps   = 2_000_000 // in all the plans of a reply
	maxBest    = 100       // squares in a list of the best

	maxPrices     = 8 * maxSquares // squares times classes; a board may keep 16 bytes for each
	maxDrawnJumps = 250_000        // in a plan that a browser has to take in and draw
)

func pastLimit(what string, limit int64) error { return &muster.LimitError{What: what, Limit: limit} }

// limited adds the limits that a reader keeps before it takes the memory.
func limited(o format.Options) format.Options {
	o.MaxPieces, o.CheckTerrain = MaxPieces, checkSize
	return o
}

// eachCase visits the cases of an input, and stops at the first past a limit.
func eachCase(ctx context.Context, input io.Reader, o format.Options, visit func(*format.Case) error) error {
	cases := format.NewReader(input, limited(o))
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
		if err := checkSize(c.Problem.Board.Width(), c.Problem.Board.Height(), 1); err != nil {
			return err
		}
		if err := visit(c); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func checkSize(width, height, classes int) error {
	switch squares := int64(width) * int64(height); {
	case squares > maxSquares:
		return pastLimit("squares", maxSquares)
	case squares*int64(classes) > maxPrices:
		return pastLimit("squares times classes", maxPrices)
	}
	return nil
}

// limitedFlags is flags, and refuses those that ask for more than the limits allow.
func (p Params) limitedFlags() (flags.Values, error) {
	v, err := p.flags()
	switch {
	case err != nil:
	case v.Best > maxBest:
		err = pastLimit("best squares", maxBest)
	case v.Board != nil:
		err = checkSize(v.Board.Width(), v.Board.Height(), 1)
	}
	return v, err
}

// planWithin is [muster.PlanTo], but returns nil for a plan of more jumps than limit.
func planWithin(ctx context.Context, limit int, p muster.Problem, meet muster.Square, threads muster.Option) (*muster.Plan, error) {
	plan, err := muster.PlanTo(ctx, p, meet, threads, muster.WithMaxJumps(limit))
	if errors.As(err, new(*muster.LimitError)) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return &plan, nil
}

func jumpsIn(plan *muster.Plan) (jumps int) {
	for _, route := range plan.Routes {
		for _, move := range route {
			jumps += len(move)
		}
	}
	return jumps
}
