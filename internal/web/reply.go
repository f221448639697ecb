package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"example.com/muster"
	"example.com/muster/format"
)

// A reply is built whole before any of it is sent, so that a fault in a late
// case can still set the status.
type reply struct {
	contentType string
	body        []byte
}

type object = map[string]any

func jsonReply(value any) (reply, error) {
	body, err := json.Marshal(value)
	return reply{"application/json", append(body, '\n')}, err
}

func (r reply) send(w http.ResponseWriter, status int) {
	w.Header().Set("Content-Type", r.contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(r.body)))
	w.WriteHeader(status)
	w.Write(r.body) // it fails only if the client has gone
}

// A route is a handler that returns its reply or its error.
type route func(*http.Request) (reply, error)

func (answer route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if done, err := answer(r); err != nil {
		refuse(w, r, err)
	} else {
		done.send(w, http.StatusOK)
	}
}

func noSuchRoute(*http.Request) (reply, error) {
	return reply{}, refusef(http.StatusNotFound, "no such route: the API is POST /api/solve")
}

func onlyPost(*http.Request) (reply, error) {
	return reply{}, refusef(http.StatusMethodNotAllowed, "use POST, with the problem as the body")
}

// A refusal is an error as the client gets it.
type refusal struct {
	status  int
	Message string `json:"error"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Detail  string `json:"detail,omitempty"` // the line with a caret, and any hint

	NeedsBoard bool `json:"needsBoard,omitempty"` // for the page alone
}

func (r refusal) Error() string { return r.Message }

func refusef(status int, format string, args ...any) refusal {
	return refusal{status: status, Message: fmt.Sprintf(format, args...)}
}

// refusalOf blames the input for any error that names no status of its own.
func refusalOf(err error) refusal {
	if known, ok := errors.AsType[refusal](err); ok {
		return known
	}
	r := refusal{status: http.StatusBadRequest, Message: err.Error()}
	if fault, ok := errors.AsType[*format.Error](err); ok {
		r.Message, r.Line, r.Column, r.Detail = fault.Err.Error(), fault.Line, fault.Column, fault.Detail()
	}
	if errors.As(err, new(*muster.LimitError)) {
		r.status = http.StatusRequestEntityTooLarge
	}
	return r
}

func refuse(w http.ResponseWriter, r *http.Request, err error) {
	why := refusalOf(err)
	switch {
	case why.status == http.StatusMethodNotAllowed:
		w.Header().Set("Allow", http.MethodPost)
	case why.status == http.StatusBadRequest && strings.HasPrefix(r.URL.Path, "/ui/"):
		// On the page a typo is an everyday answer, but browsers log any 4xx as a failure.
		why.status = http.StatusOK
	}
	done, _ := jsonReply(why) // strings and numbers always marshal
	done.send(w, why.status)
}
