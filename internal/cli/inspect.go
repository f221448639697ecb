package cli

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"example.com/muster/internal/flags"
	"example.com/muster/internal/render"
)

var inspectCommand = command{
	use:   "inspect MAP",
	short: "Show how a map is read, and which terrains still need a cost",
	long: `Shows a map as the other commands read it with the same flags: its size and
coordinates, the rules of movement, its connected parts, and each terrain with
its cost. It works before the terrains have costs, so run it first.`,
	examples: `  # List a Tiled level's terrains and what they cost.
  muster inspect examples/skirmish.tmx
  # Write a table of a raster's terrains, to fill in and give as --costs.
  muster inspect -o costs.csv examples/island/landcover.tif
  # Draw where a robot 0.3 m in radius can go.
  muster inspect --radius 0.3 -o floor.png examples/warehouse.yaml`,
	define: defineInspect,
}

func defineInspect(f flagSet) action {
	var p problemFlags
	var output string
	f.path("output", "write to `FILE`: a table of costs to fill in (.csv), a picture (.png, .svg) or the text (.txt)", &output)
	p.defineRules(f, func(flag flags.Flag) bool { return flag.OfMap })
	f.path("map", "inspect `MAP`; the same as giving it as the argument", &p.mapPath)
	return func(s *session, paths []string) (err error) {
		paths = slices.DeleteFunc(append(paths, p.mapPath), func(path string) bool { return path == "" })
		show, isTable := views[extension(output)], extension(output) == ".csv"
		if len(paths) != 1 {
			return usagef("inspect takes one MAP, and was given %d", len(paths))
		} else if show == nil && !isTable {
			return usagef("inspect writes .csv, .png, .svg and .txt files, not %s", filepath.Ext(output))
		}
		var oldTable []byte // it is added to, so it may be the table of --costs too
		if s.setOutput(output); isTable && s.replaced != nil {
			if costs, err := os.Stat(p.costsPath); err == nil && os.SameFile(costs, s.replaced) {
				s.replaced = nil
			}
			if oldTable, err = os.ReadFile(output); err != nil {
				return err
			}
		}
		p.mapPath = paths[0]
		if err := p.load(s, nil); err != nil {
			return err
		}
		legend, err := p.Legend()
		if err != nil {
			return err
		}
		s.noteAll(slices.Concat(p.Map.Notes, legend.Notes))
		return s.write(func(w io.Writer) error {
			if isTable {
				return legend.WriteTable(w, oldTable, output)
			}
			inspection, err := render.Inspect(s.ctx, legend)
			if err == nil && p.Objects != "" {
				inspection.Pieces, inspection.Names, err = legend.Pieces(p.Objects)
			}
			if err != nil {
				return err
			}
			return show(inspection, w)
		})
	}
}
