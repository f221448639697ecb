package app

import (
	"context"

	"example.com/muster"
	"example.com/muster/internal/render"
)

// setup tells the page what it needs to start.
func setup(context.Context, Request) (Reply, error) {
	var names []string
	glyphs := map[string]render.Glyph{}
	for _, k := range []muster.Kind{
		muster.Knight, muster.King, muster.Queen, muster.Rook, muster.Bishop, muster.Wazir,
		muster.Ferz, muster.Dabbaba, muster.Alfil, muster.Camel, muster.Zebra, muster.Giraffe,
	} {
		names, glyphs[k.String()] = append(names, k.String()), render.GlyphOf(k)
	}
	return JSON(object{
		"kinds":    names,
		"glyphs":   glyphs,
		"examples": examples,
		"terrains": palette,
		"limits": object{
			"bytes": MaxBytes, "squares": maxSquares, "side": muster.MaxSide, "pieces": MaxPieces, "speed": muster.MaxSpeed,
			"weight": 1_000_000_000, "classes": 64, "best": 100,
		},
	})
}

// palette is what the page offers to paint with.
var palette = []object{
	{"symbol": "r", "name": "Road", "colour": "#d9c08c", "costs": object{"default": 0.5}},
	{"symbol": "f", "name": "Forest", "colour": "#5f9e62", "costs": object{"default": 2}},
	{"symbol": "h", "name": "Hills", "colour": "#b08457", "costs": object{"default": 3}},
	{"symbol": "s", "name": "Swamp", "colour": "#7f9a8d", "costs": object{"default": 5}},
	{"symbol": "~", "name": "Water", "colour": "#5b9bd5", "costs": object{"default": "wall"}},
}

// kind checks the name of a kind, and gives its usual spelling and its picture.
func kind(_ context.Context, r Request) (Reply, error) {
	k, err := muster.ParseKind(r.Params.takeOne("name"))
	if err != nil {
		return Reply{}, err
	}
	return JSON(object{"kind": k.String(), "glyph": render.GlyphOf(k)})
}
