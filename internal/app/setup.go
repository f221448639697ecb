package app

import (
	"context"

	"example.com/muster"
	"example.com/muster/internal/render"
)

// prices are one terrain's costs by class, each a number or "wall".
type prices map[string]any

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
		"kinds":  names,
		"glyphs": glyphs,
		"limits": object{
			"bytes": MaxBytes, "squares": maxSquares, "side": muster.MaxSide, "pieces": MaxPieces, "speed": muster.MaxSpeed,
			"weight": muster.MaxWeight, "classes": muster.MaxClasses, "best": maxBest, "sites": muster.MaxSites, "terrainSpeed": muster.MaxTerrainSpeed,
		},
	})
}

// kind checks the name of a kind, and gives its usual spelling and its picture.
func kind(_ context.Context, r Request) (Reply, error) {
	k, err := muster.ParseKind(r.Params.takeOne("name"))
	if err != nil {
		return Reply{}, err
	}
	return JSON(object{"kind": k.String(), "glyph": render.GlyphOf(k)})
}
