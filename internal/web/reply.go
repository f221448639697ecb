package web

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"example.com/muster/internal/app"
)

func send(w http.ResponseWriter, status int, reply app.Reply) {
	w.Header().Set("Content-Type", reply.ContentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(reply.Body)))
	w.WriteHeader(status)
	w.Write(reply.Body) // it fails only if the client has gone
}

// A route is a handler that returns its reply or its error.
type route func(*http.Request) (app.Reply, error)

func (answer route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if reply, err := answer(r); err != nil {
		refuse(w, r, err)
	} else {
		send(w, http.StatusOK, reply)
	}
}

func noSuchRoute(*http.Request) (app.Reply, error) {
	return app.Reply{}, statusErrorf(http.StatusNotFound, "no such route: the API is POST /api/solve")
}

func onlyPost(*http.Request) (app.Reply, error) {
	return app.Reply{}, statusErrorf(http.StatusMethodNotAllowed, "use POST, with the problem as the body")
}

// A statusError is a refusal that is not about the input.
type statusError struct {
	status  int
	message string
}

func (e statusError) Error() string { return e.message }

func statusErrorf(status int, format string, args ...any) error {
	return statusError{status, fmt.Sprintf(format, args...)}
}

func refuse(w http.ResponseWriter, r *http.Request, err error) {
	why, status := app.RefusalOf(err), http.StatusBadRequest
	if known, ok := errors.AsType[statusError](err); ok {
		status = known.status
	} else if strings.HasPrefix(r.URL.Path, "/ui/") && !why.PastLimit {
		// On the page a typo is an everyday answer, but browsers log any 4xx as a failure.
		status = http.StatusOK
	} else if why.PastLimit {
		status = http.StatusRequestEntityTooLarge
	}
	if status == http.StatusMethodNotAllowed {
		w.Header().Set("Allow", http.MethodPost)
	}
	reply, _ := app.JSON(why) // strings and numbers always marshal
	send(w, status, reply)
}
