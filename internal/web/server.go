// Package web serves the page's files, and package app's answers over HTTP.
//
// POST /api/solve is public. The routes under /ui/ belong to the page.
package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"runtime"
	"time"

	"example.com/muster"
	"example.com/muster/internal/app"
)

// A Server answers the page and the API, within the limits of this package.
type Server struct {
	threads  int
	turns    chan struct{} // holds a token for each request at work
	maxWait  time.Duration // how long a request waits for its turn
	deadline time.Duration // how long it may then take to arrive and be solved
}

// NewServer returns a server that gives each solve up to that many threads;
// less than 1 means GOMAXPROCS.
func NewServer(threads int) *Server {
	if threads < 1 {
		threads = runtime.GOMAXPROCS(0)
	}
	return &Server{threads: threads, turns: make(chan struct{}, maxSolves), maxWait: maxWait, deadline: deadline}
}

// Serve answers on l, and closes it. When ctx ends it cancels the solves in
// progress, lets their refusals go out, and returns nil.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	requests, cancelRequests := context.WithCancelCause(context.Background())
	defer cancelRequests(nil)
	server := &http.Server{
		Handler:           s.handler(),
		BaseContext:       func(net.Listener) context.Context { return requests },
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       s.maxWait + s.deadline,
		WriteTimeout:      s.maxWait + s.deadline + sendingTime,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	cancelRequests(errStopping)
	grace, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	err := server.Shutdown(grace)
	if errors.Is(err, context.DeadlineExceeded) {
		return server.Close()
	}
	return err
}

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
func (s *Server) inTurn(handle app.Handler) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		if r.ContentLength > app.MaxBytes {
			return errTooLong
		}
		select {
		case s.turns <- struct{}{}:
			defer func() { <-s.turns }()
			return s.run(handle, w, r)
		case <-time.After(s.maxWait):
			w.Header().Set("Retry-After", "1")
			return statusErrorf(http.StatusServiceUnavailable, "the server is busy with its limit of %d solves at once", maxSolves)
		case <-r.Context().Done():
			return errStopping // or else the client has gone, and hears nothing
		}
	}
}

// run calls a handler with a context that ends when the client hangs up, the
// deadline passes or the server stops.
func (s *Server) run(handle app.Handler, w http.ResponseWriter, r *http.Request) error {
	late := statusErrorf(http.StatusServiceUnavailable, "past the limit of %v for a request", s.deadline)
	ctx, cancel := context.WithTimeoutCause(r.Context(), s.deadline, late)
	defer cancel()

	// Only once it has read the whole body does net/http notice a client hanging up.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, app.MaxBytes))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return errTooLong
	case errors.Is(err, os.ErrDeadlineExceeded):
		return statusErrorf(http.StatusRequestTimeout, "the request did not arrive in time")
	case err != nil:
		return err
	}
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return fmt.Errorf("the query: %w", err)
	}
	reply, err := handle(ctx, app.Request{Params: app.Params(query), Body: body, Threads: s.threads})
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	send(w, http.StatusOK, reply)
	return nil
}
