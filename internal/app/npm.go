package app

import (
	"cmp"
	"errors"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/diag"
	"example.com/muster/maps"
)

// NPM returns the handlers that the npm package asks by name, in its index.js. They share the loaded maps
// without a lock, as WebAssembly lets one run only while the others wait in a search.
func NPM() map[string]Handler {
	byHandle, last := map[int]*loadedMap{0: {}}, 0 // 0 is no map
	onMap := func(answer func(*loadedMap, *call) (any, error)) Handler {
		return npmClient.handler(func(c *call) (any, error) {
			if m := byHandle[c.params.number("map")]; m != nil {
				return answer(m, c)
			}
			return nil, errors.New("the map was lost when the solver stopped: load it again")
		}, "map", "value")
	}
	load := func(c *call) (any, error) {
		m, err := loadMap(c)
		if err != nil {
			return nil, err
		}
		last++
		byHandle[last] = m
		notes := append(append([]string{}, c.Map.Notes...), m.legend.Notes...)
		return object{"handle": last, "width": c.Map.Width, "height": c.Map.Height, "classes": m.legend.Classes, "notes": notes}, nil
	}
	forget := func(_ *loadedMap, c *call) (any, error) {
		delete(byHandle, c.params.number("map"))
		return nil, nil
	}
	return map[string]Handler{
		"load-map": npmClient.handler(load, "file"), "forget-map": onMap(forget),
		"solve-one": onMap((*loadedMap).solve), "field": onMap((*loadedMap).field), "change": onMap((*loadedMap).change),
		"square": onMap((*loadedMap).square), "pieces": onMap((*loadedMap).pieces),
	}
}

// loadMap reads and prices the map among the files in the body.
func loadMap(c *call) (*loadedMap, error) {
	files, err := cutFiles(c.params, c.body)
	if err == nil {
		c.Map, err = files.findMap(true, muster.MaxSquares)
	}
	if c.Map == nil {
		return nil, cmp.Or(err, maps.ErrNotMap)
	}
	m := &loadedMap{changes: map[muster.Square]change{}}
	if m.legend, err = c.Legend(); err == nil {
		_, err = m.boardOf(m.legend)
	}
	m.options = format.Options{Map: c.Map, BoardOf: m.boardOf, Rules: c.Rules, World: c.World}
	return m, err
}

// read returns the one problem in a call's body. The call's rules overrule the map's.
func (m *loadedMap) read(c *call) (*format.Document, error) {
	c.Map, c.BoardOf, c.World = m.options.Map, m.options.BoardOf, cmp.Or(c.World, m.options.World)
	c.Rules = maps.Resolve(m.options.Rules, c.Rules)
	d, err := c.onlyCase(c.body, c.Options)
	if err == nil && m.options.Rules.Changes != nil && d.Map.Rules.Costs != nil {
		return nil, diag.Errorf("", "a problem's text cannot overrule the costs that its map was loaded with").Hint("give them with the option costs")
	}
	return d, err
}

func (m *loadedMap) solve(c *call) (any, error) {
	out := results{call: c, maxJumps: muster.MaxPlanJumps}
	d, err := m.read(c)
	if err == nil {
		err = out.add(d)
	}
	return Reply{"application/json", out.lines}, err
}
