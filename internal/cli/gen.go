package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/muster/internal/outfile"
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
		Long: `Prints one input that the judge allows or, with --out, writes a set of tests,
each a NAME.in with its NAME.out. A seed gives the same inputs on every machine,
but another release of Muster may give others.

By default the set reaches both ends of every limit, catches every known
mistake, and has inputs of every family. The exit status is 1 if no test is
found that fails a program named with --kill.`,
		Example: `  # Print one random input for USACO's Camelot.
  muster gen --format camelot --seed 7
  # Write a full set of tests for LightOJ's Rider.
  muster gen --format rider --out tests
  # Write tests for a subtask with small boards.
  muster gen --format camelot --rows 1-8 --columns 1-8 --out subtask`,
		Args: takes(0, 0, "only flags"),
		RunE: g.run,
	}
	g.add(cmd, "write a set of tests into the folder `DIR`")
	return cmd
}

type genCommand struct{ setFlags }

func (g *genCommand) run(cmd *cobra.Command, _ []string) error {
	switch {
	case g.dir != "":
		return g.writeSet(cmd)
	case g.count > 1:
		return usagef("--count needs --out DIR, the folder for the tests")
	case len(g.kill) > 0:
		return usagef("--kill needs --out DIR, the folder for the tests")
	}
	families, err := g.resolve(cmd)
	if err != nil {
		return err
	}
	if len(families) == 0 {
		families = family.For(g.judge)
	}
	anyFamily := int(g.seed % uint64(len(families)))
	_, err = cmd.OutOrStdout().Write(stress.NewSeries(g.judge, g.seed, families...).At(anyFamily).Input)
	return err
}

func (g *genCommand) writeSet(cmd *cobra.Command) error {
	defer g.closePrograms()
	set, targets, err := g.makeSet(cmd)
	if err != nil {
		return err
	}
	for i := range set.Len() {
		if err := g.refuseOverwrite(set.Name(i)+".in", set.Name(i)+".out"); err != nil {
			return err
		}
	}
	progress := startProgress(cmd.ErrOrStderr(), "writing tests")
	defer progress.stop()
	for i, test := range set.All {
		progress.setFraction(float64(i) / float64(set.Len()))
		if err := saveTest(cmd.Context(), g.dir, set.Name(i), test); err != nil {
			return err
		}
	}
	progress.stop()
	fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s to %s\n", plain.Plural(set.Len(), "test"), plain.Text(g.dir))
	return reportTargets(cmd, targets)
}

// saveTest writes dir/name.in and dir/name.out, and makes dir if need be.
func saveTest(ctx context.Context, dir, name string, test judge.Test) error {
	if err := makeFolder(dir); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	// The writes are nested and ignore an interrupt, so that a new input is never left beside an old
	// answer.
	ctx, path := context.WithoutCancel(ctx), filepath.Join(dir, name)
	return outfile.Write(ctx, path+".in", func(w io.Writer) error {
		if _, err := w.Write(test.Input); err != nil {
			return err
		}
		return outfile.WriteBytes(ctx, path+".out", test.Output)
	})
}

func makeFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %s: %w", dir, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}
