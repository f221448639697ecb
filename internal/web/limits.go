package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"example.com/muster"
	"example.com/muster/format"
)

// The server's limits, which docs/web.md states.
const (
	maxBytes   = 16 << 20  // in a request
	maxSquares = 1 << 20   // on a board
	maxPieces  = 20_000    // in a case
	maxCases   = 100_000   // in a request
	maxJumps   = 2_000_000 // in all the plans of a reply, as mostJumps counts them
	maxSolves  = 4         // requests at work at once

	patience    = 10 * time.Second // waiting for a turn
	deadline    = 30 * time.Second // receiving and solving
	sendingTime = 30 * time.Second
)

var errStopping = refusal{status: http.StatusServiceUnavailable, Message: "the server is stopping"}

func pastLimit(what string, limit int64) error { return &muster.LimitError{What: what, Limit: limit} }

// A job answers a request whose body has been read. Its context ends when the
// client hangs up, the deadline passes or the server stops.
type job func(ctx context.Context, r *http.Request, body []byte) (reply, error)

// inTurn lets few jobs run at once. A turn lasts from before the body is read
// until the reply is sent, so that a waiting request holds no memory to speak of.
func (s *Server) inTurn(work job) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > maxBytes {
			refuse(w, r, pastLimit("bytes in a request", maxBytes))
			return
		}
		select {
		case s.turns <- struct{}{}:
			defer func() { <-s.turns }()
		case <-time.After(s.patience):
			w.Header().Set("Retry-After", "1")
			refuse(w, r, refusef(http.StatusServiceUnavailable, "the server is busy with its limit of %d solves at once", maxSolves))
			return
		case <-r.Context().Done():
			refuse(w, r, errStopping) // or else the client has gone, and hears nothing
			return
		}
		route(func(r *http.Request) (reply, error) { return s.run(work, w, r) }).ServeHTTP(w, r)
	})
}

func (s *Server) run(work job, w http.ResponseWriter, r *http.Request) (reply, error) {
	late := refusef(http.StatusServiceUnavailable, "past the limit of %v for a request", s.deadline)
	ctx, cancel := context.WithTimeoutCause(r.Context(), s.deadline, late)
	defer cancel()

	// Only once it has read the whole body does net/http notice a client hanging up.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBytes))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return reply{}, pastLimit("bytes in a request", maxBytes)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return reply{}, refusef(http.StatusRequestTimeout, "the request did not arrive in time")
	case err != nil:
		return reply{}, err
	}
	done, err := work(ctx, r, body)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return done, err
}

// eachCase visits the cases of an input, and stops at the first past a limit.
func eachCase(ctx context.Context, input io.Reader, o format.Options, visit func(*format.Case) error) error {
	o.MaxPieces = maxPieces
	cases := format.NewReader(input, o)
	for ctx.Err() == nil {
		c, err := cases.Next()
		switch {
		case err == io.EOF:
			return nil
		case err != nil:
			return err
		case c.Number > maxCases:
			return pastLimit("cases in a request", maxCases)
		}
		if err := checkBoard(c.Problem.Board); err != nil {
			return err
		}
		if err := visit(c); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func checkBoard(b *muster.Board) error {
	if int64(b.Width())*int64(b.Height()) > maxSquares {
		return pastLimit("squares", maxSquares)
	}
	return nil
}

// mostJumps bounds the size of a solution's plan from its cost, so that an
// enormous plan is refused before it is made. It is exact for a total at speed 1.
func mostJumps(p muster.Problem, s muster.Solution) int64 {
	var fastest, together int64
	for _, piece := range p.Pieces {
		speed := int64(max(piece.Speed, 1))
		fastest, together = max(fastest, speed), together+speed
	}
	if p.Objective == muster.Makespan {
		return s.Cost * together
	}
	return s.Cost * fastest
}
