// Package web serves the page and the HTTP API.
//
// POST /api/solve is public. The routes under /ui/ belong to the embedded page,
// which only draws and asks: every rule and every reader stays in Go.
package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"runtime"
	"time"
)

// A Server answers the page and the API, within the limits of this package.
type Server struct {
	threads  int
	turns    chan struct{} // holds a token for each request at work
	patience time.Duration // how long a request waits for its turn
	deadline time.Duration // how long it may then take to arrive and be solved
}

// NewServer returns a server that gives each solve up to that many threads;
// less than 1 means GOMAXPROCS.
func NewServer(threads int) *Server {
	if threads < 1 {
		threads = runtime.GOMAXPROCS(0)
	}
	return &Server{threads: threads, turns: make(chan struct{}, maxSolves), patience: patience, deadline: deadline}
}

// Serve answers on l, and closes it. When ctx ends it calls off the solves in
// progress, lets their refusals go out, and returns nil.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	requests, callOff := context.WithCancelCause(context.Background())
	defer callOff(nil)
	server := &http.Server{
		Handler:           s.handler(),
		BaseContext:       func(net.Listener) context.Context { return requests },
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       s.patience + s.deadline,
		WriteTimeout:      s.patience + s.deadline + sendingTime,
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

	callOff(errStopping)
	grace, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	err := server.Shutdown(grace)
	if errors.Is(err, context.DeadlineExceeded) {
		return server.Close()
	}
	return err
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /api/solve", s.inTurn(s.solveAll))
	mux.Handle("/api/solve", route(onlyPost))
	mux.Handle("/api/", route(noSuchRoute))

	mux.Handle("GET /ui/setup", route(setup))
	mux.Handle("GET /ui/kind", route(kind))
	mux.Handle("POST /ui/read", s.inTurn(read))
	mux.Handle("POST /ui/solve", s.inTurn(s.answer))
	mux.Handle("POST /ui/costs", s.inTurn(s.costs))
	mux.Handle("POST /ui/export", s.inTurn(s.export))

	mux.Handle("GET /ui/{file}", route(pageFile))
	mux.Handle("GET /{$}", route(pageFile))
	return guarded(mux)
}
