package cli

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/muster"
	"example.com/muster/internal/render"
	"example.com/muster/maps"
)

func newInspectCommand() *cobra.Command {
	var i inspectCommand
	cmd := &cobra.Command{
		Use:   "inspect MAP",
		Short: "Show how a map is read, and which terrains still need a cost",
		Long: `Shows a map as the other commands read it with the same flags: its size and
coordinates, the rules of movement, its connected parts, and each terrain with
its cost. It works before the terrains have costs, so run it first.`,
		Example: `  # List a Tiled level's terrains and what they cost.
  muster inspect examples/skirmish.tmx
  # Write a table of a raster's terrains, to fill in and give as --costs.
  muster inspect -o costs.csv examples/island/landcover.tif
  # Draw where a robot 0.3 m in radius can go.
  muster inspect --radius 0.3 -o floor.png examples/warehouse.yaml`,
		Args: func(cmd *cobra.Command, args []string) error { return takes(1, 1, "one MAP")(cmd, i.named(args)) },
		RunE: i.run,
	}
	cmd.Flags().FuncP("output", "o", "write to `FILE`: a table of costs to fill in (.csv), a picture (.png, .svg) or the text (.txt)", setPath(&i.output))
	i.problemFlags = addMapFlags(cmd)
	cmd.Flags().Func("map", "inspect `MAP`; the same as giving it as the argument", setPath(&i.mapPath))
	return cmd
}

type inspectCommand struct {
	*problemFlags
	output string
}

// named returns the maps that are given, as arguments or with --map.
func (i *inspectCommand) named(args []string) []string {
	if i.mapPath == "" {
		return args
	}
	return append([]string{i.mapPath}, args...)
}

func (i *inspectCommand) run(cmd *cobra.Command, args []string) error {
	extension := strings.ToLower(filepath.Ext(i.output))
	show := rendererFor(extension)
	if show == nil && extension != ".csv" {
		return usagef("inspect writes .csv, .png, .svg and .txt files, not %s", filepath.Ext(i.output))
	}
	o := newOpener(cmd, i.output)
	defer o.progress.stop()
	var oldTable []byte // it is added to, so it may be the table of --costs too
	if i.mapPath = i.named(args)[0]; extension == ".csv" && o.output != nil {
		if costs, err := os.Stat(i.costsPath); err == nil && os.SameFile(costs, o.output) {
			o.output = nil
		}
		var err error
		if oldTable, err = os.ReadFile(i.output); err != nil {
			return err
		}
	}
	if err := i.load(o); err != nil {
		return err
	}
	base := i.Map.Rules
	if i.Map.Plain && i.Rules.Kind == (muster.Kind{}) && i.Rules.Layout == muster.SquareLayout {
		base = maps.Walkers()
	}
	base.Set("objects", i.Objects)
	legend, err := i.Map.Price(maps.Resolve(base, i.Rules))
	if err != nil {
		return err
	}
	o.noteAll(slices.Concat(i.Map.Notes, legend.Notes))
	return withOutput(cmd, i.output, func(w io.Writer) error {
		if extension == ".csv" {
			return legend.WriteTable(w, oldTable, i.output)
		}
		inspection, err := render.Inspect(o.ctx, legend)
		if err == nil && i.Objects != "" {
			inspection.Pieces, inspection.Names, err = legend.Pieces(i.Objects)
		}
		if err != nil {
			return err
		}
		return show(inspection, o.progress.around(w))
	})
}
