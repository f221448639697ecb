package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/program"
)

// searchTime is the default of --for, and the least time that shrinking gets.
const searchTime = 10 * time.Second

func newStressCommand() *cobra.Command {
	s := stressCommand{dir: "."}
	cmd := &cobra.Command{
		Use:   "stress --format F [flags] -- PROGRAM [ARG...]",
		Short: "Find a small input on which your program is wrong",
		Long: `Run a program on inputs that the judge allows until it fails. Then shrink the
input, show the right plan, name the mistake if it is a known one, and save
counterexample.in with the right counterexample.out. The exit status is then 1.

Each run has a fresh folder, with the input on standard input and in camelot.in.
The answer is camelot.out if the program makes one, or else what it prints.`,
		Example: `  muster stress --format camelot -- ./a.out
  muster stress --format rider --for 1m --timeout 10s -- python3 sol.py`,
		RunE: s.run,
	}
	s.add(cmd)
	set := cmd.Flags()
	set.SetInterspersed(false) // what follows the program is the program's
	set.DurationVar(&s.duration, "for", searchTime, "search for `DURATION`, such as 30s or 5m")
	set.IntVar(&s.count, "count", 0, "stop after `N` inputs; without --for there is then no time limit")
	set.DurationVar(&s.timeout, "timeout", 2*time.Second, "stop a run that lasts this `DURATION`")
	set.Func("out", "save the counterexample in the folder `DIR` (default .)", setPath(&s.dir))
	set.IntVar(&s.threads, "threads", 0, "have at most `N` runs going at once (default: one for each CPU)")
	for _, name := range []string{"for", "count", "timeout", "threads"} {
		completeWith(cmd, name)
	}
	return cmd
}

type stressCommand struct {
	drawFlags
	duration, timeout time.Duration
	count, threads    int
	dir               string
}

func (s *stressCommand) run(cmd *cobra.Command, command []string) error {
	search, err := s.prepare(cmd, command)
	if err != nil {
		return err
	}
	progress := startProgress(cmd.ErrOrStderr(), "running the program")
	search.Status = func(status string) { progress.setStatus("%s", status) }
	report, err := search.Run(cmd.Context())
	progress.stop()
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if report.Failure == nil {
		printTried(out, report)
		return nil
	}
	if err := s.printFailure(cmd, report); err != nil {
		return err
	}
	const name = "counterexample"
	if err := saveTest(cmd.Context(), s.dir, name, report.Failure.Test); err != nil {
		return err
	}
	path := plain.Text(filepath.Join(s.dir, name))
	fmt.Fprintf(out, "\nSaved as %s.in, with the right answer in %s.out.\n", path, path)
	return errFault
}

func (s *stressCommand) prepare(cmd *cobra.Command, command []string) (*stress.Search, error) {
	const mostThreads = 1024
	counted := cmd.Flags().Changed("count")
	switch {
	case len(command) == 0:
		return nil, usagef("stress needs a program to run, as in: muster stress --format %v -- ./a.out", s.judge.Format)
	case s.duration <= 0 || s.timeout <= 0 || counted && s.count <= 0:
		return nil, usagef("--for, --timeout and --count must be more than 0")
	case s.threads < 0 || s.threads > mostThreads:
		return nil, usagef("--threads must be from 1 to %d, or 0 for the default", mostThreads)
	}
	p, err := program.Find(command, s.timeout)
	if err != nil {
		return nil, err
	}
	families, err := s.resolve(cmd)
	if err != nil {
		return nil, err
	}
	search := &stress.Search{
		Series:    stress.NewSeries(s.judge, s.seed, families...),
		Program:   p,
		Threads:   cmp.Or(s.threads, runtime.GOMAXPROCS(0)),
		Count:     s.count,
		ShrinkFor: max(s.duration, searchTime),
	}
	if !counted || cmd.Flags().Changed("for") {
		search.For = s.duration
	}
	return search, nil
}
