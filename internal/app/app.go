// Package app answers the requests of the page, the HTTP API and the npm package. It opens no file, and
// does not know how a request arrives: internal/web brings it over HTTP, and internal/wasm from
// JavaScript.
package app

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/flags"
)

// A Request is what a client asks of one handler.
type Request struct {
	Params  Params
	Body    []byte
	Threads int // the most that a solve may use; at least 1
}

// solver returns the library's options for plans of up to so many jumps.
func (r Request) solver(jumps int) []muster.Option {
	return []muster.Option{muster.WithThreads(r.Threads), muster.WithMaxJumps(jumps)}
}

// A Reply is built whole before any of it is sent, so that a fault in a late
// case can still refuse the request.
type Reply struct {
	ContentType string
	Body        []byte
}

// A Handler answers one kind of request. Its error is a [Refusal].
type Handler func(context.Context, Request) (Reply, error)

// Page has the page's handlers, under the names that its server.js uses.
var Page = map[string]Handler{
	"setup":  voiced(pageVoice, setup),
	"kind":   voiced(pageVoice, kind),
	"read":   voiced(pageVoice, read),
	"solve":  voiced(pageVoice, solvePosition),
	"costs":  voiced(pageVoice, heatMap),
	"export": voiced(pageVoice, export),
}

// API answers every case of the body as `muster solve --plan` does. The parameters are that command's flags.
var API = voiced(queryVoice, solveAll)

// voiced makes a handler for one front end, which words the hints of its errors. The answer is sent as
// JSON, unless it is a Reply already.
func voiced(voice diag.Voice, answer func(context.Context, Request) (any, error)) Handler {
	return func(ctx context.Context, r Request) (Reply, error) {
		value, err := answer(ctx, r)
		if err != nil {
			return Reply{}, refusalOf(err, voice)
		} else if reply, ok := value.(Reply); ok {
			return reply, nil
		}
		body, err := json.Marshal(value)
		return Reply{"application/json", append(body, '\n')}, err
	}
}

type object = map[string]any

// A pair is a square as [x, y].
type pair [2]int

func pairOf(s muster.Square) pair { return pair{s.X, s.Y} }

// Params are a request's parameters, as in the query of a URL.
type Params map[string][]string

// take removes a parameter, and returns its values.
func (p Params) take(name string) []string {
	defer delete(p, name)
	return p[name]
}

// takeOne removes a parameter, and returns its last value or "".
func (p Params) takeOne(name string) (last string) {
	for _, last = range p.take(name) {
	}
	return last
}

// takeInt is takeOne for the page's own numbers. Anything else counts as 0.
func (p Params) takeInt(name string) int {
	n, _ := strconv.Atoi(p.takeOne(name))
	return max(n, 0)
}

// flags reads the parameters as the command's flags, of which none names a file. blame words the error of
// one of them.
func (p Params) flags(blame func(name string, err error) error) (v flags.Values, err error) {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		for _, value := range p[name] {
			if err := v.Set(name, value); err != nil {
				return v, blame(name, err)
			}
		}
	}
	return v, v.Check()
}
