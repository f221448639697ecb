package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/muster/internal/outfile"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/stress/kattis"
)

func newPackCommand() *cobra.Command {
	var p packCommand
	cmd := &cobra.Command{
		Use:   "pack --format F --out DIR",
		Short: "Make a Kattis problem package",
		Long: `Writes a Kattis problem package: the tests that gen would make, a statement, a
sample, an input validator in Python, and an accepted solution in C++. Source
files named with --kill are added as wrong solutions. The exit status is 1 if
no test is found that fails one of them.`,
		Example: `  # Make a package for LightOJ's Rider.
  muster pack --format rider --seed 1 --out rider
  # Make an easier Camelot, with at most four pieces.
  muster pack --format camelot --pieces 1-4 --out camelot`,
		Args: takes(0, 0, "only flags"),
		RunE: p.run,
	}
	p.add(cmd, "write the package into the folder `DIR` (required)")
	_ = cmd.MarkFlagRequired("out") // it exists
	return cmd
}

type packCommand struct{ setFlags }

func (p *packCommand) run(cmd *cobra.Command, _ []string) error {
	defer p.closePrograms()
	set, targets, err := p.makeSet(cmd)
	if err != nil {
		return err
	}
	files, err := kattis.New(cmd.Context(), p.judge, set)
	if err != nil {
		return err
	}
	var notes string
	for _, t := range targets {
		if t.kill == nil {
			continue
		}
		if leftOut, err := files.AddFailing(cmd.Context(), t.runner, t.kill.Trial); err != nil {
			return err
		} else if leftOut != "" {
			notes += fmt.Sprintf("%s is not in the package: %s.\n", t.name, leftOut)
		}
	}
	if dir, err := filepath.Abs(p.dir); err == nil && !kattis.IsFolderName(filepath.Base(dir)) {
		notes += "Rename the folder: Kattis allows only a-z and 0-9 in its name.\n"
	}

	if err := p.refuseOverwrite(files.Paths()...); err != nil {
		return err
	}
	for _, name := range files.Paths() {
		path := filepath.Join(p.dir, name)
		if err := makeFolder(filepath.Dir(path)); err != nil {
			return err
		}
		if err := outfile.WriteBytes(cmd.Context(), path, files[name]); err != nil {
			return err
		}
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Wrote a problem package to %s\n", plain.Text(p.dir))
	err = reportTargets(cmd, targets)
	fmt.Fprint(cmd.ErrOrStderr(), notes)
	return err
}
