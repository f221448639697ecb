//go:build js && wasm

// Wasm is package app as WebAssembly, for the static site and the npm package.
// scripts/site builds it, and runtime.js is the other end of its one function.
package main

import (
	"context"
	"maps"
	"syscall/js"
	"time"

	"example.com/muster/internal/app"
)

func main() {
	handlers := app.NPM()
	maps.Copy(handlers, app.Page)
	// ask(route, params, body, done) starts a request and returns its cancel function.
	js.Global().Set("ask", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return start(handlers[args[0].String()], requestOf(args[1], args[2]), args[3])
	}))
	select {}
}

// requestOf takes an array of [name, value] and a Uint8Array.
func requestOf(params, body js.Value) app.Request {
	r := app.Request{Params: app.Params{}, Body: make([]byte, body.Length()), Threads: 1}
	js.CopyBytesToGo(r.Body, body)
	for i := range params.Length() {
		name, value := params.Index(i).Index(0).String(), params.Index(i).Index(1).String()
		r.Params[name] = append(r.Params[name], value)
	}
	return r
}

// start answers a request by calling done with a content type and a Uint8Array.
// The function that it returns cancels the request, until done is called.
func start(handle app.Handler, r app.Request, done js.Value) js.Func {
	ctx, cancel := context.WithCancel(context.Background())
	cancelFromJS := js.FuncOf(func(js.Value, []js.Value) any { cancel(); return nil })
	go func() {
		defer cancelFromJS.Release()
		reply, err := handle(&yielding{ctx, time.Now()}, r)
		if err != nil {
			reply = app.RefusalOf(err).Reply()
		}
		body := js.Global().Get("Uint8Array").New(len(reply.Body))
		js.CopyBytesToJS(body, reply.Body)
		done.Invoke(reply.ContentType, body)
	}()
	return cancelFromJS
}

// timeSlice is how long a request may keep JavaScript's thread.
const timeSlice = 30 * time.Millisecond

// A yielding context lets JavaScript run when long work asks whether to stop.
// The two share one thread, so otherwise no cancellation could ever arrive.
type yielding struct {
	context.Context
	resumed time.Time
}

func (y *yielding) Err() error {
	if time.Since(y.resumed) > timeSlice {
		// Not time.Sleep, which would hand the thread to another request instead.
		woken := make(chan struct{})
		wake := js.FuncOf(func(js.Value, []js.Value) any { close(woken); return nil })
		js.Global().Get("setTimeout").Invoke(wake)
		<-woken
		wake.Release()
		y.resumed = time.Now()
	}
	return y.Context.Err()
}
