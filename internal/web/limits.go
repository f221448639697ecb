package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"time"

	"example.com/muster"
	"example.com/muster/internal/app"
)

// The server's limits on time, which docs/web.md states. Those on size are app's.
const (
	maxSolves   = 4                // requests at work at once
	maxWait     = 10 * time.Second // for a turn
	deadline    = 30 * time.Second // for receiving and solving
	sendingTime = 30 * time.Second
)

var (
	errStopping = statusErrorf(http.StatusServiceUnavailable, "the server is stopping")
	errTooLong  = &muster.LimitError{What: "bytes in a request", Limit: app.MaxBytes}
)

// inTurn limits how many requests work at once. A turn lasts from before the body is read until the reply
// is sent, so that a waiting request holds almost no memory.
func (s *Server) inTurn(handle app.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > app.MaxBytes {
			refuse(w, r, errTooLong)
			return
		}
		select {
		case s.turns <- struct{}{}:
			defer func() { <-s.turns }()
		case <-time.After(s.maxWait):
			w.Header().Set("Retry-After", "1")
			refuse(w, r, statusErrorf(http.StatusServiceUnavailable, "the server is busy with its limit of %d solves at once", maxSolves))
			return
		case <-r.Context().Done():
			refuse(w, r, errStopping) // or else the client has gone, and hears nothing
			return
		}
		route(func(r *http.Request) (app.Reply, error) { return s.run(handle, w, r) }).ServeHTTP(w, r)
	})
}

// run calls a handler with a context that ends when the client hangs up, the
// deadline passes or the server stops.
func (s *Server) run(handle app.Handler, w http.ResponseWriter, r *http.Request) (app.Reply, error) {
	late := statusErrorf(http.StatusServiceUnavailable, "past the limit of %v for a request", s.deadline)
	ctx, cancel := context.WithTimeoutCause(r.Context(), s.deadline, late)
	defer cancel()

	// Only once it has read the whole body does net/http notice a client hanging up.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, app.MaxBytes))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return app.Reply{}, errTooLong
	case errors.Is(err, os.ErrDeadlineExceeded):
		return app.Reply{}, statusErrorf(http.StatusRequestTimeout, "the request did not arrive in time")
	case err != nil:
		return app.Reply{}, err
	}
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return app.Reply{}, fmt.Errorf("the query: %w", err)
	}
	reply, err := handle(ctx, app.Request{Params: app.Params(query), Body: body, Threads: s.threads})
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return reply, err
}
