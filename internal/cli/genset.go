package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
)

// setFlags describe the set of tests that gen or pack is to write.
type setFlags struct {
	drawFlags
	runFlags
	dir                   string
	count                 int
	force                 bool
	rows, columns, pieces judge.Range
	kill                  []string
	duration              time.Duration
}

func (f *setFlags) add(cmd *cobra.Command, outUsage string) {
	f.drawFlags.add(cmd)
	set := cmd.Flags()
	set.Func("out", outUsage, setPath(&f.dir))
	set.IntVar(&f.count, "count", 0, "make `N` tests (default: enough for every limit, known mistake and family, and at least 30)")
	set.BoolVar(&f.force, "force", false, "overwrite files that are already in the folder")
	addRange := func(name, what string, r *judge.Range) {
		set.Func(name, "give each case `N` "+what+", or a range such as 1-5", func(text string) (err error) {
			*r, err = judge.ParseRange(text)
			return err
		})
		completeWith(cmd, name)
	}
	addRange("rows", "rows", &f.rows)
	addRange("columns", "columns", &f.columns)
	addRange("pieces", "pieces counting the king", &f.pieces)
	set.StringArrayVar(&f.kill, "kill", nil, "make sure that the wrong `PROGRAM` fails some test, by adding one if need be; may be repeated")
	set.DurationVar(&f.duration, "for", searchTime, "search for up to `DURATION` for each test that --kill needs")
	f.runFlags.add(cmd)
	completeWith(cmd, "count")
	completeWith(cmd, "for")
}

// resolve narrows the judge's limits to those asked for, and returns the families asked for.
func (f *setFlags) resolve(cmd *cobra.Command) ([]*family.Family, error) {
	const mostTests = 1_000_000
	switch {
	case cmd.Flags().Changed("count") && (f.count < 1 || f.count > mostTests):
		return nil, usagef("--count must be from 1 to %d", mostTests)
	case f.duration <= 0:
		return nil, usagef("--for must be more than 0")
	}
	j, err := f.judge.Subtask(f.rows, f.columns, f.pieces)
	if err != nil {
		return nil, usageError{err}
	}
	if f.judge = j; len(family.For(j)) == 0 {
		return nil, usagef("found no input within these limits in which the pieces can gather")
	}
	return f.drawFlags.resolve(cmd)
}

// A target is a program that was named with --kill.
type target struct {
	name   string
	runner stress.Runner
	kill   *stress.Kill // nil if it survives
}

// makeSet returns the set of tests, with any that had to be added to fail the targets. The caller closes
// the targets' programs.
func (f *setFlags) makeSet(cmd *cobra.Command) (set *stress.Set, targets []target, err error) {
	families, err := f.resolve(cmd)
	if err != nil {
		return nil, nil, err
	}
	runners, err := f.runners(cmd, oneWordEach(f.kill)...)
	if err != nil {
		return nil, nil, err
	}
	series := stress.NewSeries(f.judge, f.seed, families...)
	set = series.Set(f.count)
	for i, runner := range runners {
		t := target{name: plain.Text(f.kill[i]), runner: runner}
		progress := startProgress(cmd.ErrOrStderr(), t.name)
		t.kill, err = set.Kill(cmd.Context(), &stress.Search{
			Runner: runner, Series: series, For: f.duration, ShrinkFor: max(f.duration, searchTime),
			Status: func(status string) { progress.setStatus("%s: %s", t.name, status) },
		})
		progress.stop()
		if err != nil {
			return nil, nil, err
		}
		targets = append(targets, t)
	}
	return set, targets, nil
}

// reportTargets says which test each target fails, and returns errFault if one fails none.
func reportTargets(cmd *cobra.Command, targets []target) (err error) {
	for _, t := range targets {
		switch w := cmd.ErrOrStderr(); {
		case t.kill == nil:
			fmt.Fprintf(w, "%s survives: no input was found that it fails. A longer --for tries more.\n", t.name)
			err = errFault
		case t.kill.Added:
			fmt.Fprintf(w, "%s fails %s (%v), which was added for it.\n", t.name, t.kill.Name, t.kill.Verdict)
		default:
			fmt.Fprintf(w, "%s fails %s (%v).\n", t.name, t.kill.Name, t.kill.Verdict)
		}
	}
	return err
}

// refuseOverwrite returns an error if one of the files is in the folder, unless --force was given.
func (f *setFlags) refuseOverwrite(names ...string) error {
	for _, name := range names {
		path := filepath.Join(f.dir, name)
		if _, err := os.Lstat(path); err == nil && !f.force {
			return fmt.Errorf("%s exists, so nothing was written: choose another folder, or overwrite with --force", path)
		}
	}
	return nil
}
