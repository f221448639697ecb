package app

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"time"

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

	maxTerrains   = 20_000  // on the page, which holds a square as one unit of UTF-16
	maxDrawnJumps = 250_000 // in a plan that a browser has to take in and draw

	maxSiting = 20 * time.Second // after which the page shows the best sites so far, with their bound
)

func pastLimit(what string, limit int64) error { return &muster.LimitError{What: what, Limit: limit} }

// limited adds the limits to a reader's options, so that it refuses a large input before taking the
// memory.
func limited(o format.Options) format.Options {
	o.MaxPieces, o.MaxSquares = MaxPieces, maxSquares
	return o
}

// eachCase visits the cases of an input, and stops at the first past a limit.
func eachCase(ctx context.Context, input io.Reader, o format.Options, visit func(*format.Document) error) error {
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
		if err := visit(c); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// limitedFlags returns the parameters as flags, and refuses any that ask for more than the limits allow.
func (r Request) limitedFlags(ctx context.Context) (flags.Values, error) {
	v, err := r.Params.flags(badParam)
	v.Context, v.Threads = ctx, r.Threads
	if v.Best > maxBest {
		err = pastLimit("best squares", maxBest)
	}
	return v, err
}

// readOne reads a text that must hold one problem.
func readOne(text []byte, o format.Options) (*format.Document, error) {
	cases := format.NewReader(bytes.NewReader(text), o)
	d, err := cases.Next()
	if err != nil {
		return nil, err
	}
	d = d.Clone()
	if _, err = cases.Next(); err != io.EOF {
		return nil, cmp.Or(err, errors.New("expected one problem, found more"))
	}
	return d, nil
}

// readPosition reads what the page sends, which is one problem in the JSON format.
func readPosition(text []byte) (*format.Document, error) {
	d, err := readOne(text, limited(format.Options{Format: format.JSON}))
	if err == nil && d.Problem.Sites != nil {
		d.Problem.Sites.For = min(cmp.Or(d.Problem.Sites.For, maxSiting), maxSiting)
	}
	return d, err
}
