package app

import (
	"bytes"
	"context"
	"io"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/render"
)

// export writes the position in the body as the parameter "format" says: as a
// problem, or as "svg", a picture of the meeting on the square "meet" or on the best.
func export(ctx context.Context, r Request) (Reply, error) {
	c, err := readPosition(r.Body)
	if err != nil {
		return Reply{}, err
	}
	var file bytes.Buffer
	if name := r.Params.takeOne("format"); name == "svg" {
		err = draw(ctx, &file, c, r.Params.takeOne("meet"), r.solver(maxJumps))
	} else if f, unknown := format.ParseFormat(name); unknown != nil {
		err = unknown
	} else {
		err = format.Write(&file, f, *c)
	}
	return Reply{"application/octet-stream", file.Bytes()}, err
}

// draw writes what `muster explain` does, with --at if meet is not empty.
func draw(ctx context.Context, w io.Writer, c *format.Document, meet string, solver []muster.Option) error {
	p := c.Problem
	if meet != "" {
		square, err := c.ParseSquare(meet)
		if err != nil {
			return err
		}
		p.MeetAt = []muster.Square{square}
	}
	options := render.OptionsOf(c)
	options.Solver = solver
	scene, err := render.NewScene(ctx, p, options)
	if err != nil {
		return err
	}
	if meet != "" { // the user's choice is no rule of the problem, and was compared with nothing
		scene.Problem.MeetAt, scene.Costs, scene.Ties = c.Problem.MeetAt, nil, nil
		scene.Notes = append(scene.Notes, "The meeting square was chosen by hand, and may not be the best.")
	}
	return scene.SVG(w)
}
