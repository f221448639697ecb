package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/render"
)

var explainCommand = command{
	use:   "explain [FILE]",
	short: "Show where the pieces meet and how, as text or a picture",
	long: `Shows one case: the board, the meeting square, and each piece's route and cost,
or else why the pieces cannot meet. Large boards and crowds are summarised.

The name after -o chooses what is written:
  .txt          the same text
  .svg, .png    a picture
  .csv          a row for each piece, with its site and its cost
  .geojson      the meeting point or the sites, and the routes, for a GIS
  .tif, .asc    a raster of the cost of meeting on every square or, with
                sites, of reaching the nearest`,
	examples: `  # Show who carries the king, and where they all meet.
  muster explain examples/camelot.txt
  # Draw a game's level with each unit's route.
  muster explain --map examples/skirmish.tmx --objects Party -o rally.png
  # Place two more clinics on an island, and report who gains.
  muster explain --map examples/island/landcover.tif --sites 2 \
    --speeds examples/island/speeds.csv \
    --existing examples/island/clinics.csv examples/island/villages.csv`,
	define: defineExplain,
}

func defineExplain(f flagSet) action {
	var p problemFlags
	var number int
	var output string
	f.takes(0, 1, "one FILE at most")
	f.add("case", "show case number `N` of the input (default 1)", once(&number, whole(1, math.MaxInt)))
	f.path("output", "write to `FILE`, in the form that its name says (see above)", &output)
	p.define(f)
	return func(s *session, paths []string) error {
		explain := explainerFor(extension(output))
		if explain == nil {
			return usagef("explain writes .svg, .png, .txt and .csv files, not %s; for a GIS, also .geojson, .tif and .asc",
				filepath.Ext(output))
		}
		s.setOutput(output)
		if err := p.load(s, paths); err != nil {
			return err
		}
		at := p.MeetAt // these squares need not be on the other cases' boards
		p.MeetAt, p.KeepRows = nil, extension(output) == ".csv"

		return s.write(func(w io.Writer) error {
			// The later cases are read too, since an error in one may mean that this case was misread.
			last, name := 0, "the input"
			err := p.eachCase(s, paths, func(c inputCase) error {
				if last, name = c.Number, c.input; c.Number != cmp.Or(number, 1) {
					return nil
				}
				s.progress.setStatus("%v", c)
				problem, err := restrict(c, at)
				if err = cmp.Or(err, p.Question.Check(&problem)); err != nil {
					return c.blame(err)
				}
				options := render.OptionsOf(c.Document)
				options.Best, options.Apart, options.Spread, options.Solver = p.Best, p.Apart, p.Spread, p.solver(s)
				return c.blame(explain(s.ctx, w, problem, options))
			})
			if err == nil && last < cmp.Or(number, 1) {
				return fmt.Errorf("there is no case %d: the last in %s is case %d", cmp.Or(number, 1), name, last)
			} else if err == nil && last > 1 && number == 0 {
				s.notef("That was case 1 of %d; --case picks another.", last)
			}
			return err
		})
	}
}

// restrict applies --at to one case.
func restrict(c inputCase, at []string) (p muster.Problem, err error) {
	if p = c.Problem; len(at) > 0 {
		p.MeetAt = make([]muster.Square, len(at))
	}
	for i := 0; i < len(at) && err == nil; i++ {
		p.MeetAt[i], err = c.ParseSquare(at[i])
	}
	return p, err
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// explainerFor returns a function that solves a problem and writes it as such a file, or nil.
func explainerFor(extension string) func(context.Context, io.Writer, muster.Problem, render.Options) error {
	switch extension {
	case ".geojson":
		return render.GeoJSON
	case ".asc":
		return render.ASC
	case ".tif", ".tiff":
		return render.GeoTIFF
	case ".csv":
		return render.CSV
	}
	show := rendererFor(extension)
	if show == nil {
		return nil
	}
	return func(ctx context.Context, w io.Writer, p muster.Problem, o render.Options) error {
		scene, err := render.NewScene(ctx, p, o)
		if err != nil {
			return err
		}
		return show(scene, w)
	}
}

// showable is a scene or an inspection.
type showable interface {
	Text(w io.Writer, colour bool) error
	SVG(io.Writer) error
	PNG(io.Writer) error
}

// rendererFor picks text or a picture by an extension, or returns nil.
func rendererFor(extension string) func(showable, io.Writer) error {
	switch extension {
	case ".svg":
		return showable.SVG
	case ".png":
		return showable.PNG
	case ".txt", "":
		return func(s showable, w io.Writer) error { return s.Text(w, takesColour(w)) }
	}
	return nil
}
