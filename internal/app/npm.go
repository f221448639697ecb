package app

import (
	"context"
	"slices"
	"sync"

	"example.com/muster"
	"example.com/muster/maps"
)

// NPM returns the handlers that the npm package asks by name, in its index.js.
// They work for a program on its own machine, so they have the command's limits.
func NPM() map[string]Handler {
	k := &keptMaps{byHandle: map[int]keptMap{}}
	return map[string]Handler{"load-map": voiced(javaScriptVoice, k.load), "forget-map": k.forget, "solve-one": voiced(javaScriptVoice, k.solve)}
}

// keptMaps are those that a program has loaded, by a handle from 1 up.
type keptMaps struct {
	mu       sync.Mutex
	byHandle map[int]keptMap
	last     int
}

type keptMap struct {
	*maps.Map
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
	m, err := files.findMap(true)
	if err != nil {
		return Reply{}, err
	}
	legend, err := m.Price(maps.Resolve(m.Rules, v.Rules))
	if err == nil {
		_, err = legend.Board()
	}
	if err != nil {
		return Reply{}, err
	}
	notes := append(append([]string{}, m.Notes...), legend.Notes...)
	k.mu.Lock()
	defer k.mu.Unlock()
	k.last++
	k.byHandle[k.last] = keptMap{m, r.Params}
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
		r.Params[name] = slices.Concat(values, r.Params[name])
	}
	v, err := r.Params.flags()
	if err != nil {
		return Reply{}, err
	}
	v.Map = kept.Map
	d, err := readOne(r.Body, v.Options)
	if err != nil {
		return Reply{}, err
	}
	out := results{Request: r, question: v.Question, maxJumps: muster.MaxPlanJumps}
	err = out.add(ctx, d)
	return Reply{"application/json", out.lines}, err
}
