package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
)

func newGenCommand() *cobra.Command {
	var g genCommand
	cmd := &cobra.Command{
		Use:   "gen --format F",
		Short: "Make an input, or a folder of tests, within a judge's limits",
		Long: `Print one input that the judge allows, or with --out write a set of tests, each
NAME.in with its NAME.out. A seed gives the same inputs on every machine.

Without --family, a set of 30 reaches both ends of every limit, catches every
known mistake, and has each family in it.`,
		Example: `  muster gen --format camelot --family far-king --seed 7
  muster gen --format rider --count 30 --out tests`,
		Args: takes(0, 0, "only flags"),
		RunE: g.run,
	}
	g.add(cmd)
	cmd.Flags().Func("out", "write a set of tests into the folder `DIR`", setPath(&g.dir))
	cmd.Flags().IntVar(&g.count, "count", 30, "make the set `N` tests")
	cmd.Flags().BoolVar(&g.force, "force", false, "overwrite tests of the same names")
	completeWith(cmd, "count")
	return cmd
}

type genCommand struct {
	drawFlags
	dir   string
	count int
	force bool
}

func (g *genCommand) run(cmd *cobra.Command, _ []string) error {
	const mostTests = 1_000_000
	switch {
	case g.count < 1 || g.count > mostTests:
		return usagef("--count must be from 1 to %d", mostTests)
	case g.dir == "" && cmd.Flags().Changed("count") && g.count > 1:
		return usagef("--count needs --out DIR, the folder for the tests")
	}
	families, err := g.resolve(cmd)
	if err != nil {
		return err
	}
	if g.dir != "" {
		return g.writeSet(cmd, stress.NewSeries(g.judge, g.seed, families...))
	}
	if len(families) == 0 {
		families = family.For(g.judge)
	}
	anyFamily := int(g.seed % uint64(len(families)))
	_, err = cmd.OutOrStdout().Write(stress.NewSeries(g.judge, g.seed, families...).At(anyFamily).Input)
	return err
}

func (g *genCommand) writeSet(cmd *cobra.Command, series *stress.Series) error {
	name := func(i int) string {
		return fmt.Sprintf("%0*d-%s", max(len(strconv.Itoa(g.count)), 2), i+1, series.Source(i))
	}
	for i := 0; i < g.count && !g.force; i++ {
		for _, extension := range []string{".in", ".out"} {
			path := filepath.Join(g.dir, name(i)+extension)
			if _, err := os.Lstat(path); err == nil {
				return fmt.Errorf("%s exists, so nothing was written: choose another folder, or overwrite with --force", path)
			}
		}
	}
	progress := startProgress(cmd.ErrOrStderr(), "writing tests")
	defer progress.stop()
	for i := range g.count {
		progress.setFraction(float64(i) / float64(g.count))
		if err := saveTest(cmd.Context(), g.dir, name(i), series.At(i)); err != nil {
			return err
		}
	}
	progress.stop()
	fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s to %s\n", judge.Count(g.count, "test"), plain.Text(g.dir))
	return nil
}
