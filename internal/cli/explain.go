package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/render"
)

func newExplainCommand() *cobra.Command {
	var e explainCommand
	cmd := &cobra.Command{
		Use:   "explain [FILE]",
		Short: "Show where the pieces meet and how, as text or a picture",
		Long: `Shows one case: the board, the meeting square, and each piece's route and cost,
or else why the pieces cannot meet. Large boards and crowds are summarised.

The name after -o chooses what is written:
  .txt          the same text
  .svg, .png    a picture
  .csv          a row for each piece, with its site and its cost
  .geojson      the meeting point or the sites, and the routes, for a GIS
  .tif, .asc    a raster of the cost of meeting on every square or, with
                sites, of reaching the nearest`,
		Example: `  # Show who carries the king, and where they all meet.
  muster explain examples/camelot.txt
  # Draw a game's level with each unit's route.
  muster explain --map examples/skirmish.tmx --objects Party -o rally.png
  # Place two more clinics on an island, and report who gains.
  muster explain --map examples/island/landcover.tif --sites 2 \
    --speeds examples/island/speeds.csv \
    --existing examples/island/clinics.csv examples/island/villages.csv`,
		Args: takes(0, 1, "one FILE at most"),
		RunE: e.run,
	}
	cmd.Flags().IntVar(&e.number, "case", 1, "show case number `N` of the input")
	cmd.Flags().FuncP("output", "o", "write to `FILE`, in the form that its name says (see above)", setPath(&e.output))
	completeWith(cmd, "case")
	e.problemFlags = newProblemFlags().addTo(cmd)
	return cmd
}

type explainCommand struct {
	*problemFlags
	number int
	output string
}

func (e *explainCommand) run(cmd *cobra.Command, paths []string) error {
	explain, err := explainerFor(e.output)
	if err != nil {
		return err
	}
	if e.number < 1 {
		return usagef("--case counts from 1")
	}
	at := e.Options.MeetAt
	e.Options.MeetAt = nil // these squares need not be on the other cases' boards
	e.KeepRows = strings.EqualFold(filepath.Ext(e.output), ".csv")
	o := newOpener(cmd, e.output)
	defer o.progress.stop()
	cases, err := newProblemReader(o, e.problemFlags, paths)
	if err != nil {
		return err
	}
	defer cases.close()

	return withOutput(cmd, e.output, func(w io.Writer) error {
		// The later cases are read too, since an error in one may mean that this case was misread.
		total, err := cases.each(func(c *format.Document) error {
			if c.Number != e.number {
				return nil
			}
			o.progress.setStatus("%s: case %d", cases.name, c.Number)
			p, err := restrict(c, at)
			if err = cmp.Or(err, e.Question.Check(&p)); err == nil {
				options := render.OptionsOf(c)
				options.Best, options.Apart, options.Spread, options.Solver = e.Best, e.Apart, e.Spread, e.solver(o.progress)
				err = explain(o.ctx, o.progress.around(w), p, options)
			}
			if err != nil {
				return caseError(cases.name, c, err)
			}
			return nil
		})
		switch {
		case err != nil:
			return err
		case total < e.number:
			return fmt.Errorf("there is no case %d: the last in %s is case %d", e.number, cases.name, total)
		case total > 1 && !cmd.Flags().Changed("case"):
			o.note(fmt.Sprintf("That was case 1 of %d; --case picks another.", total))
		}
		return nil
	})
}

// restrict applies --at to one case.
func restrict(c *format.Document, at []string) (muster.Problem, error) {
	p := c.Problem
	if len(at) > 0 {
		p.MeetAt = nil
	}
	for _, text := range at {
		square, err := c.ParseSquare(text)
		if err != nil {
			return p, err
		}
		p.MeetAt = append(p.MeetAt, square)
	}
	return p, nil
}

// An explainer solves a problem and writes it in one form.
type explainer func(context.Context, io.Writer, muster.Problem, render.Options) error

// explainerFor picks the form by the output's name.
func explainerFor(path string) (explainer, error) {
	extension := strings.ToLower(filepath.Ext(path))
	switch extension {
	case ".geojson":
		return render.GeoJSON, nil
	case ".asc":
		return render.ASC, nil
	case ".tif", ".tiff":
		return render.GeoTIFF, nil
	case ".csv":
		return render.CSV, nil
	}
	show := rendererFor(extension)
	if show == nil {
		return nil, usagef("explain writes .svg, .png, .txt and .csv files, not %s; for a GIS, also .geojson, .tif and .asc", filepath.Ext(path))
	}
	return func(ctx context.Context, w io.Writer, p muster.Problem, o render.Options) error {
		scene, err := render.NewScene(ctx, p, o)
		if err != nil {
			return err
		}
		return show(scene, w)
	}, nil
}

// showable is a scene or an inspection.
type showable interface {
	Text(w io.Writer, colour bool) error
	SVG(io.Writer) error
	PNG(io.Writer) error
}

// rendererFor picks text or a picture by an extension in lower case, or returns nil.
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

func takesColour(w io.Writer) bool {
	// Windows' old console prints escape sequences; its successors set one of these.
	oldConsole := runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == "" && os.Getenv("TERM") == ""
	return terminal(w) != nil && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && !oldConsole
}
