package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"example.com/muster/internal/flags"
	"example.com/muster/internal/render"
	"example.com/muster/internal/service"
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
	f.add("case", "show case number `N` of the input (default 1)", once(&number, flags.Count))
	f.path("output", "write to `FILE`, in the form that its name says (see above)", &output)
	p.define(f)
	return func(s *session, paths []string) error {
		ending := extension(output)
		if views[ending] == nil && exports[ending] == nil {
			return usagef("explain writes .svg, .png, .txt and .csv files, not %s; for a GIS, also .geojson, .tif and .asc",
				filepath.Ext(output))
		}
		s.setOutput(output)
		if err := p.load(s, paths); err != nil {
			return err
		}
		at := p.MeetAt // these squares need not be on the other cases' boards
		p.MeetAt, p.KeepRows = nil, ending == ".csv"

		return s.write(func(w io.Writer) error {
			// The later cases are read too, since an error in one may mean that this case was misread.
			last, name := 0, "the input"
			err := p.eachCase(s, paths, func(c inputCase) error {
				if last, name = c.Number, c.input; c.Number != cmp.Or(number, 1) {
					return nil
				}
				s.progress.setStatus("%v", c)
				q := service.Query{Document: *c.Document, Question: p.Question}
				q.Solver = p.solver(s)
				if err := cmp.Or(q.MeetOnlyOn(at...), q.Check(&q.Problem)); err != nil {
					return c.blame(err)
				}
				return c.blame(explain(s.ctx, w, ending, q))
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

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// showable is a scene or an inspection.
type showable interface {
	Text(w io.Writer, colour bool) error
	SVG(io.Writer) error
	PNG(io.Writer) error
}

func showText(s showable, w io.Writer) error { return s.Text(w, takesColour(w)) }

// By a file's extension, views write for people, and exports for other programs.
var (
	views   = map[string]func(showable, io.Writer) error{"": showText, ".txt": showText, ".svg": showable.SVG, ".png": showable.PNG}
	exports = map[string]func(context.Context, io.Writer, service.Query) error{
		".csv": render.CSV, ".geojson": render.GeoJSON, ".asc": render.ASC, ".tif": render.GeoTIFF, ".tiff": render.GeoTIFF,
	}
)

// explain solves a problem, and writes it as a file with that extension.
func explain(ctx context.Context, w io.Writer, extension string, q service.Query) error {
	if export := exports[extension]; export != nil {
		return export(ctx, w, q)
	}
	scene, err := render.NewScene(ctx, q)
	if err != nil {
		return err
	}
	return views[extension](scene, w)
}
