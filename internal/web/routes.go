package web

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"

	"example.com/muster/internal/app"
)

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

func noSuchRoute(http.ResponseWriter, *http.Request) error {
	return statusErrorf(http.StatusNotFound, "no such route: the API is POST /api/solve")
}

func onlyPost(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Allow", http.MethodPost)
	return statusErrorf(http.StatusMethodNotAllowed, "use POST, with the problem as the body")
}

//go:embed page
var page embed.FS

func pageFile(w http.ResponseWriter, r *http.Request) error {
	name := cmp.Or(r.PathValue("file"), "index.html")
	content, err := page.ReadFile("page/" + name)
	if err != nil {
		return noSuchRoute(w, r)
	}
	// Not the system's table of types, which on Windows may call a script plain text.
	types := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".csv": "text/csv", ".tif": "image/tiff"}
	send(w, http.StatusOK, app.Reply{ContentType: types[path.Ext(name)] + "; charset=utf-8", Body: content})
	return nil
}

func send(w http.ResponseWriter, status int, reply app.Reply) {
	w.Header().Set("Content-Type", reply.ContentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(reply.Body)))
	w.WriteHeader(status)
	w.Write(reply.Body) // it fails only if the client has gone
}

// A route is a handler that sends its reply, or else returns the error to refuse the request with.
type route func(http.ResponseWriter, *http.Request) error

func (answer route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := answer(w, r)
	if err == nil {
		return
	}
	why, status := app.RefusalOf(err), http.StatusBadRequest
	if known, ok := errors.AsType[statusError](err); ok {
		status = known.status
	} else if why.PastLimit {
		status = http.StatusRequestEntityTooLarge
	} else if strings.HasPrefix(r.URL.Path, "/ui/") {
		// On the page a typo is an everyday answer, but browsers log any 4xx as a failure.
		status = http.StatusOK
	}
	send(w, status, why.Reply())
}

// A statusError is a refusal that is not about the input.
type statusError struct {
	error
	status int
}

func statusErrorf(status int, format string, args ...any) error {
	return statusError{fmt.Errorf(format, args...), status}
}
