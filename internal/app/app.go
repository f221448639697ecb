// Package app answers the requests of the page, the HTTP API and the npm package. It opens no file, and
// does not know how a request arrives: internal/web brings it over HTTP, and internal/wasm from
// JavaScript.
package app

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/flags"
)

// The limits of the page and the HTTP API, which docs/web.md states.
const (
	MaxBytes   = 16 << 20  // in a request
	MaxPieces  = 20_000    // in a case
	MaxCases   = 100_000   // in a request
	maxSquares = 1 << 20   // on a board
	maxJumps   = 2_000_000 // in all the plans of a reply
	maxBest    = 100       // squares in a list of the best

	maxTerrains   = 20_000  // on the page, which holds a square as one unit of UTF-16
	maxDrawnJumps = 250_000 // in a plan that a browser has to take in and draw

	maxSiting = 20 * time.Second // after which the page shows the best sites so far, with their bound
)

func pastLimit(what string, limit int64) error { return &muster.LimitError{What: what, Limit: limit} }

// limited adds the limits to a reader's options, so that it refuses a large input before taking the memory.
func limited(o format.Options) format.Options {
	o.MaxPieces, o.MaxSquares = MaxPieces, maxSquares
	return o
}

// A Request is what a client asks of one handler.
type Request struct {
	Params  Params
	Body    []byte
	Threads int // the most that a solve may use; at least 1
}

// Params are a request's parameters, as in the query of a URL.
type Params map[string][]string

// first returns a parameter's first value, or "".
func (p Params) first(name string) string { return cmp.Or(p[name]...) }

// number is first for the numbers of our own scripts. Anything else counts as 0.
func (p Params) number(name string) int {
	n, _ := strconv.Atoi(p.first(name))
	return max(n, 0)
}

// A Reply is built whole before any of it is sent, so that a fault in a late case can still refuse the request.
type Reply struct {
	ContentType string
	Body        []byte
}

// littleEndian replies with some lists of numbers, one after another, which a script can use without parsing.
func littleEndian(lists ...any) Reply {
	reply := Reply{ContentType: "application/octet-stream"}
	for _, list := range lists {
		reply.Body, _ = binary.Append(reply.Body, binary.LittleEndian, list) // numbers have a fixed size
	}
	return reply
}

type object = map[string]any

// A pair is a square as [x, y].
type pair [2]int

func pairOf(s muster.Square) pair { return pair{s.X, s.Y} }

// A Handler answers one kind of request. Its error is a [Refusal].
type Handler func(context.Context, Request) (Reply, error)

// A call is a request whose parameters have been read as the command's flags.
type call struct {
	flags.Values
	params Params
	body   []byte
}

// handler makes a handler for a client. The parameters that are named as its own are no flags. The answer is
// sent as JSON, unless it is a Reply already.
func (to client) handler(answer func(*call) (any, error), own ...string) Handler {
	return func(ctx context.Context, r Request) (Reply, error) {
		var value any
		c := &call{params: r.Params, body: r.Body}
		c.Context, c.Threads = ctx, r.Threads
		err := c.readFlags(to, own)
		if err == nil {
			value, err = answer(c)
		}
		if err != nil {
			return Reply{}, refusalOf(err, to.voice)
		} else if reply, ok := value.(Reply); ok {
			return reply, nil
		}
		body, err := json.Marshal(value)
		return Reply{"application/json", append(body, '\n')}, err
	}
}

func (c *call) readFlags(from client, except []string) error {
	for _, name := range slices.Sorted(maps.Keys(c.params)) {
		for _, value := range c.params[name] {
			if err := c.Set(name, value); err != nil && !slices.Contains(except, name) {
				return from.blame(name, err)
			}
		}
	}
	if from.limited {
		if c.Options = limited(c.Options); c.Best > maxBest {
			return pastLimit("best squares", maxBest)
		}
	}
	return c.Check()
}

// wantRoutes asks for a plan of up to so many jumps.
func (c *call) wantRoutes(jumps int) {
	c.Routes, c.Solver = true, []muster.Option{muster.WithThreads(c.Threads), muster.WithMaxJumps(jumps)}
}

// eachCase visits the cases of a text, and stops at the first past a limit.
func (c *call) eachCase(text []byte, o format.Options, visit func(*format.Document) error) error {
	for cases := format.NewReader(bytes.NewReader(text), o); ; {
		d, err := cases.Next()
		if err == io.EOF {
			return nil
		} else if err == nil && d.Number > MaxCases {
			err = pastLimit("cases in a request", MaxCases)
		} else if err == nil {
			err = visit(d)
		}
		if err = cmp.Or(err, c.Context.Err()); err != nil {
			return err
		}
	}
}

// onlyCase reads a text that must hold one problem.
func (c *call) onlyCase(text []byte, o format.Options) (only *format.Document, err error) {
	err = c.eachCase(text, o, func(d *format.Document) error {
		if only = d.Clone(); d.Number > 1 {
			return errors.New("expected one problem, found more")
		}
		return nil
	})
	return only, err
}
