package app

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/maps"
)

// NPM returns the handlers that the npm package asks by name, in its index.js.
// They work for a program on its own machine, so they have the command's limits.
func NPM() map[string]Handler {
	k := &keptMaps{byHandle: map[int]keptMap{}}
	return map[string]Handler{"load-map": k.load, "forget-map": k.forget, "solve-one": k.solve}
}

// keptMaps are those that a program has loaded, by a handle from 1 up.
type keptMaps struct {
	mu       sync.Mutex
	byHandle map[int]keptMap
	last     int
}

type keptMap struct {
	legend *maps.Legend
	params Params // they hold for every problem on the map
}

// load reads and prices the map among the files in the body.
func (k *keptMaps) load(_ context.Context, r Request) (Reply, error) {
	files, err := takeFiles(r.Params, r.Body)
	if err != nil {
		return Reply{}, err
	}
	v, err := r.Params.flags()
	if err != nil {
		return Reply{}, err
	}
	notes := []string{}
	v.Note = func(note string) { notes = append(notes, note) }
	m, err := files.findMap(true)
	if err != nil {
		return Reply{}, err
	}
	legend, err := v.Price(m)
	if err != nil {
		return Reply{}, err
	}
	if _, err := legend.Board(); err != nil {
		return Reply{}, withUnpriced(err, legend)
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.last++
	k.byHandle[k.last] = keptMap{legend, r.Params}
	return JSON(object{"handle": k.last, "width": m.Width, "height": m.Height, "classes": legend.Classes, "notes": notes})
}

func (k *keptMaps) forget(_ context.Context, r Request) (Reply, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.byHandle, r.Params.takeInt("map"))
	return JSON(object{})
}

// solve answers the one case in the body, on the map of the parameter "map" if there is one.
func (k *keptMaps) solve(ctx context.Context, r Request) (Reply, error) {
	k.mu.Lock()
	kept := k.byHandle[r.Params.takeInt("map")]
	k.mu.Unlock()
	for name, values := range kept.params {
		r.Params[name] = values
	}
	v, err := r.Params.flags()
	if err != nil {
		return Reply{}, err
	}
	v.Map = kept.legend
	cases := format.NewReader(bytes.NewReader(r.Body), v.Options)
	c, err := cases.Next()
	if err != nil {
		return Reply{}, err
	}
	c = c.Clone()
	if _, err := cases.Next(); err == nil {
		return Reply{}, errors.New("expected one problem, found more")
	} else if err != io.EOF {
		return Reply{}, err
	}
	out := results{flags: v, threads: r.threads(), maxJumps: muster.MaxPlanJumps}
	err = out.add(ctx, c)
	return Reply{"application/json", out.lines}, err
}
