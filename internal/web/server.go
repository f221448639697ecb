// Package web serves the page's files, and package app's answers over HTTP.
//
// POST /api/solve is public. The routes under /ui/ belong to the page.
package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"runtime"
	"time"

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

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /api/solve", s.inTurn(app.API))
	mux.Handle("/api/solve", route(onlyPost))
	mux.Handle("/api/", route(noSuchRoute))

	for name, handle := range app.Page {
		mux.Handle("POST /ui/"+name, s.inTurn(handle))
	}
	mux.Handle("GET /ui/{file}", route(pageFile))
	mux.Handle("GET /{$}", route(pageFile))
	return guarded(mux)
}
