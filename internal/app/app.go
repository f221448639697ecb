// Package app answers the requests of the page, the HTTP API and the npm package. It opens no file, and
// does not know how a request arrives: internal/web brings it over HTTP, and internal/wasm from
// JavaScript.
package app

import (
	"context"
	"encoding/json"

	"example.com/muster"
)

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

// A Handler answers one kind of request. [RefusalOf] turns its error into a reply for the client.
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

type object = map[string]any

func JSON(value any) (Reply, error) {
	body, err := json.Marshal(value)
	return Reply{"application/json", append(body, '\n')}, err
}
