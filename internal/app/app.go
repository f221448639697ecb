// Package app answers the page, the HTTP API and the npm package. It knows no
// transport: internal/web carries its requests over HTTP, and internal/wasm
// carries them from JavaScript. It opens no file.
package app

import (
	"context"
	"encoding/json"

	"example.com/muster"
)

// A Request is what a client asks.
type Request struct {
	Params  Params
	Body    []byte
	Threads int // the most that a solve may use; at least 1
}

func (r Request) threads() muster.Option { return muster.WithThreads(r.Threads) }

// A Reply is built whole before any of it is sent, so that a fault in a late
// case can still refuse the request.
type Reply struct {
	ContentType string
	Body        []byte
}

// A Handler answers one kind of request. [RefusalOf] words its error for the client.
type Handler func(context.Context, Request) (Reply, error)

// Page has the handlers that the page asks by name, in its server.js.
var Page = map[string]Handler{
	"setup":  forPage(setup),
	"kind":   forPage(kind),
	"read":   forPage(read),
	"solve":  forPage(solvePosition),
	"costs":  forPage(heatMap),
	"export": forPage(export),
}

type object = map[string]any

// JSON returns a value as a reply.
func JSON(value any) (Reply, error) {
	body, err := json.Marshal(value)
	return Reply{"application/json", append(body, '\n')}, err
}
