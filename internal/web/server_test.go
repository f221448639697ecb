package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/muster/internal/app"
)

const usacoSample = "8 8\nD 4\nA 3 A 8\nH 1 H 8\n"

// A site is a server on loopback, and a client of it.
type site struct {
	*Server
	t      *testing.T
	url    string
	client *http.Client
	stop   func() error
}

func start(t *testing.T, adjust ...func(*Server)) site {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := site{Server: NewServer(0), t: t, url: "http://" + listener.Addr().String(), client: &http.Client{Transport: new(http.Transport)}}
	s.maxWait, s.deadline = time.Hour, time.Hour // so that a slow machine changes no answer
	for _, change := range adjust {
		change(s.Server)
	}
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- s.Serve(ctx, listener) }()
	s.stop = sync.OnceValue(func() error {
		s.client.CloseIdleConnections()
		cancel()
		return <-stopped
	})
	t.Cleanup(func() {
		if err := s.stop(); err != nil {
			t.Error(err)
		}
	})
	return s
}

type response struct {
	status int
	header http.Header
	body   string
}

// send makes a request such as "GET /". Status 0 means that the body is the client's error.
func (s site) send(ctx context.Context, line string, body io.Reader, header map[string]string) response {
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, body)
	if err != nil {
		return response{body: err.Error()}
	}
	for name, value := range header {
		request.Header.Set(name, value)
	}
	request.Host = header["Host"]
	got, err := s.client.Do(request)
	if err != nil {
		return response{body: err.Error()}
	}
	defer got.Body.Close()
	text, err := io.ReadAll(got.Body)
	if err != nil {
		return response{body: err.Error()}
	}
	return response{got.StatusCode, got.Header, string(text)}
}

func (s site) post(path, body string) response {
	return s.send(s.t.Context(), "POST "+path, strings.NewReader(body), nil)
}

// refuses reports whether r is a JSON error with that status and those words.
func (r response) refuses(status int, words string) bool {
	var why app.Refusal
	return r.status == status && r.header.Get("Content-Type") == "application/json" &&
		json.Unmarshal([]byte(r.body), &why) == nil && why.Message != "" && strings.Contains(why.Message, words)
}

func (r response) String() string { return fmt.Sprintf("%d %.300s", r.status, r.body) }

// awaitIdle waits until no request is at work, by taking every turn.
func (s site) awaitIdle() {
	s.t.Helper()
	for range maxSolves {
		select {
		case s.turns <- struct{}{}:
		case <-time.After(time.Minute):
			s.t.Fatal("a request has kept its turn")
		}
	}
}

// endless is small to send, has no plans, and takes hours: each case is a search
// of a million squares, which shows only that two bishops never meet.
func endless() string {
	return strings.Repeat(`{"width":1024,"height":1024,"pieces":[{"at":"a1","kind":"bishop"},{"at":"a2","kind":"bishop"}]}`+"\n", 50_000)
}

func TestADroppedRequestCancelsItsSolve(t *testing.T) {
	s := start(t)
	ctx, hangUp := context.WithCancel(t.Context())
	solver := httptest.NewServer(s.inTurn(func(ctx context.Context, r app.Request) (app.Reply, error) {
		hangUp()
		return app.API(ctx, r)
	}))
	defer solver.Close()
	s.url = solver.URL
	if got := s.send(ctx, "POST /api/solve", strings.NewReader(endless()), nil); got.status != 0 {
		t.Errorf("got %v before hanging up", got)
	}
	s.awaitIdle()
}

func TestTheDeadline(t *testing.T) {
	s := start(t, func(s *Server) { s.deadline = 50 * time.Millisecond })
	if got := s.post("/api/solve", endless()); !got.refuses(503, "limit of 50ms") {
		t.Error(got)
	}
}

func TestABusyServerRefusesAndRecovers(t *testing.T) {
	s := start(t, func(s *Server) { s.maxWait = 10 * time.Millisecond })
	for range maxSolves {
		s.turns <- struct{}{}
	}
	if got := s.post("/api/solve", usacoSample); !got.refuses(503, "4 solves at once") || got.header.Get("Retry-After") == "" {
		t.Error(got)
	}
	if got := s.send(t.Context(), "GET /", nil, nil); got.status != 200 {
		t.Errorf("the page needs no turn, but got %v", got)
	}
	<-s.turns
	if got := s.post("/api/solve", usacoSample); got.status != 200 {
		t.Error(got)
	}
}

func TestStoppingCallsOffTheSolves(t *testing.T) {
	s := start(t)
	replied, hasTurn := make(chan response), make(chan struct{})
	// The server asks for the body only once the request has its turn.
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{Got100Continue: func() { close(hasTurn) }})
	go func() {
		replied <- s.send(ctx, "POST /api/solve", strings.NewReader(endless()), map[string]string{"Expect": "100-continue"})
	}()
	<-hasTurn
	if err := s.stop(); err != nil {
		t.Error(err)
	}
	// On a slow machine the connection may be closed before the refusal is out.
	if got := <-replied; !got.refuses(503, "stopping") && got.status != 0 {
		t.Error(got)
	}
	s.awaitIdle()
}

func TestGuards(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		header map[string]string
		status int
	}{
		{map[string]string{"Host": "localhost:8642"}, 200},
		{map[string]string{"Host": "LOCALHOST."}, 200},
		{map[string]string{"Host": "[::1]:8642"}, 200},
		{map[string]string{"Host": "example.com"}, 403},
		{map[string]string{"Host": "localhost.example.com:8642"}, 403},
		{map[string]string{"Host": "127.0.0.1.example.com"}, 403},
		{map[string]string{"Sec-Fetch-Site": "same-origin", "Origin": s.url}, 200},
		{map[string]string{"Sec-Fetch-Site": "cross-site"}, 403},
		{map[string]string{"Sec-Fetch-Site": "same-site"}, 403},
		{map[string]string{"Origin": "https://example.com"}, 403},
	} {
		got := s.send(t.Context(), "POST /api/solve", strings.NewReader(usacoSample), c.header)
		if got.status != c.status || c.status != 200 && !got.refuses(c.status, "") {
			t.Errorf("with %v: %v, want %d", c.header, got, c.status)
		}
	}
}

func TestRoutes(t *testing.T) {
	s := start(t)
	for line, want := range map[string]string{
		"GET /":                  "200 text/html",
		"GET /ui/main.js":        "200 text/javascript",
		"GET /ui/theme.css":      "200 text/css",
		"GET /ui/icon.svg":       "200 image/svg+xml",
		"GET /ui/..%2fserver.go": "404 application/json",
		"GET /api/solve":         "405 application/json",
		"POST /api/other":        "404 application/json",
	} {
		got := s.send(t.Context(), line, nil, nil)
		if have := fmt.Sprint(got.status, " ", got.header.Get("Content-Type")); !strings.HasPrefix(have, want) {
			t.Errorf("%s: %s, want %s", line, have, want)
		}
		if !strings.Contains(got.header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s has no content security policy", line)
		}
	}
}
