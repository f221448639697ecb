package app

import (
	"bytes"
	"context"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/render"
)

// export writes the position in the body as the parameter "as" says: as a problem, or as
// `muster explain` writes "svg", "csv" or "geojson", for the square "meet" or the best.
// The other parameters are those of solvePosition.
func export(ctx context.Context, r Request) (Reply, error) {
	as, meet := r.Params.takeOne("as"), r.Params.takeOne("meet")
	v, err := r.Params.limitedFlags()
	if err != nil {
		return Reply{}, err
	}
	d, err := readPosition(r.Body)
	if err != nil {
		return Reply{}, err
	}
	p, o := d.Problem, render.OptionsOf(d)
	o.Best, o.Apart, o.Spread, o.Solver = v.Best, v.Apart, v.Spread, r.solver(maxJumps)
	if meet != "" {
		square, err := d.ParseSquare(meet)
		if p.MeetAt = []muster.Square{square}; err != nil {
			return Reply{}, err
		}
	}
	var file bytes.Buffer
	switch as {
	case "csv":
		err = render.CSV(ctx, &file, p, o)
	case "geojson":
		err = render.GeoJSON(ctx, &file, p, o)
	case "svg":
		var scene *render.Scene
		if scene, err = render.NewScene(ctx, p, o); err != nil {
			break
		}
		if meet != "" { // the user chose this square, so do not show it as a rule or as the best
			scene.Problem.MeetAt, scene.Costs, scene.Ties = d.Problem.MeetAt, nil, nil
			scene.Notes = append(scene.Notes, "The meeting square was chosen by hand, and may not be the best.")
		}
		err = scene.SVG(&file)
	default:
		var f format.Format
		if f, err = format.ParseFormat(as); err == nil {
			err = format.Write(&file, f, *d)
		}
	}
	return Reply{"application/octet-stream", file.Bytes()}, err
}
