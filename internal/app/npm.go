package app

import (
	"cmp"
	"context"
	"errors"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/flags"
	"example.com/muster/maps"
)

// NPM returns the handlers that the npm package asks by name, in its index.js.
// They work for a program on its own machine, so they have the command's limits.
// They share the loaded maps without a lock, as WebAssembly lets one run only while the others wait in a solve.
func NPM() map[string]Handler {
	byHandle, last := map[int]*loadedMap{0: {}}, 0 // 0 is no map
	// on wraps a handler, to parse the call's options and look up the map that the parameter "map" names.
	on := func(answer func(*loadedMap, context.Context, call) (any, error)) Handler {
		return voiced(javaScriptVoice, func(ctx context.Context, r Request) (any, error) {
			m, c := byHandle[r.Params.takeInt("map")], call{Request: r, value: r.Params.take("value")}
			if m == nil {
				return nil, errors.New("the map was lost when the solver stopped: load it again")
			}
			var err error
			if c.Values, err = r.Params.flags(badOption); err != nil {
				return nil, err
			}
			return answer(m, ctx, c)
		})
	}
	return map[string]Handler{
		"load-map": voiced(javaScriptVoice, func(_ context.Context, r Request) (any, error) {
			m, err := loadMap(r)
			if err != nil {
				return nil, err
			}
			last++
			byHandle[last] = m
			l := m.legend
			notes := append(append([]string{}, l.Map.Notes...), l.Notes...)
			return object{"handle": last, "width": l.Map.Width, "height": l.Map.Height, "classes": l.Classes, "notes": notes}, nil
		}),
		"forget-map": voiced(javaScriptVoice, func(_ context.Context, r Request) (any, error) {
			delete(byHandle, r.Params.takeInt("map"))
			return object{}, nil
		}),
		"solve-one": on((*loadedMap).solve), "field": on((*loadedMap).field), "change": on((*loadedMap).change),
		"square": on((*loadedMap).square), "pieces": on((*loadedMap).pieces),
	}
}

// A call is a request whose parameters have been read as flags, except "value", which each handler reads.
type call struct {
	Request
	flags.Values
	value []string
}

// loadMap reads and prices the map among the files in the body.
func loadMap(r Request) (*loadedMap, error) {
	files, err := takeFiles(r.Params, r.Body)
	if err != nil {
		return nil, err
	}
	c, err := r.Params.flags(badOption)
	if err != nil {
		return nil, err
	}
	m, err := files.findMap(true)
	if m == nil {
		return nil, cmp.Or(err, maps.ErrNotMap)
	}
	c.Rules.Set("objects", c.Objects) // so that the pieces' own shapes are not taken for walls
	loaded := &loadedMap{options: c.Options, changes: map[muster.Square]change{}}
	base := m.Rules
	if m.Plain && c.Rules.Kind == (muster.Kind{}) && c.Rules.Layout == muster.SquareLayout {
		base = maps.Walkers() // as most calls will want
	}
	if loaded.legend, err = m.Price(maps.Resolve(base, c.Rules)); err == nil {
		_, err = loaded.boardOf(loaded.legend)
	}
	loaded.options.Map, loaded.options.BoardOf = m, loaded.boardOf
	return loaded, err
}

// read returns the one problem in a call's body. The call's rules overrule the map's.
func (m *loadedMap) read(c call) (*format.Document, error) {
	o := c.Options
	o.Map, o.BoardOf, o.World = m.options.Map, m.options.BoardOf, cmp.Or(o.World, m.options.World)
	o.Rules = maps.Resolve(m.options.Rules, o.Rules)
	d, err := readOne(c.Body, o)
	if err == nil && m.options.Rules.Changes != nil && d.Map.Rules.Costs != nil {
		return nil, diag.Errorf("", "a problem's text cannot overrule the costs that its map was loaded with").Hint("give them with the option costs")
	}
	return d, err
}

func (m *loadedMap) solve(ctx context.Context, c call) (any, error) {
	d, err := m.read(c)
	if err != nil {
		return nil, err
	}
	out := results{Request: c.Request, question: c.Question, maxJumps: muster.MaxPlanJumps}
	err = out.add(ctx, d)
	return Reply{"application/json", out.lines}, err
}
