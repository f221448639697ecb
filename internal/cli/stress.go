package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/program"
)

func newStressCommand() *cobra.Command {
	s := stressCommand{dir: "."}
	cmd := &cobra.Command{
		Use:   "stress --format F [flags] SOURCE | -- PROGRAM [ARG...]",
		Short: "Find a small input on which your program is wrong",
		Long: `Runs a program on inputs that the judge allows, until it fails. It then shrinks
the input, shows the right plan, and names the mistake if it is a known one. It
saves counterexample.in and the right counterexample.out, and exits with 1.

A source file (` + program.Extensions() + `) is first built with
the compiler on the PATH. Put any other command after --.

Each run has a fresh folder, with the input on standard input and in camelot.in.
The answer is camelot.out if the program makes one, or else what it prints.`,
		Example: `  # Test a solution of USACO's Camelot. Give your own file in its place.
  muster stress --format camelot --count 20 examples/contest/camelot/main.go
  # Test a command: here one that is wrong, as it never lets the king ride.
  muster stress --format ioi -- muster solve --format ioi --no-ride`,
		Args: parseFlagsAfterSource,
		RunE: s.run,
	}
	s.drawFlags.add(cmd)
	set := cmd.Flags()
	set.SetInterspersed(false) // what follows the program is the program's
	set.DurationVar(&s.duration, "for", searchTime, "look for a failure for `DURATION`, such as 30s or 5m")
	set.IntVar(&s.count, "count", 0, "stop after `N` inputs, however long they take, unless --for is given too")
	set.Func("out", "save the counterexample in the folder `DIR` (default .)", setPath(&s.dir))
	s.runFlags.add(cmd)
	completeWith(cmd, "for")
	completeWith(cmd, "count")
	return cmd
}

// parseFlagsAfterSource treats the flags in "stress sol.cpp --seed 1" as Muster's, not the program's.
func parseFlagsAfterSource(cmd *cobra.Command, args []string) error {
	if !isLoneSource(cmd, args) {
		return nil
	}
	if err := cmd.Flags().Parse(args[1:]); err != nil {
		return err
	}
	if cmd.Flags().Changed("help") {
		return pflag.ErrHelp
	}
	if cmd.Flags().NArg() > 0 || cmd.ArgsLenAtDash() >= 0 {
		return errors.New("stress takes one source file; to give it arguments, put -- before it")
	}
	return nil
}

func isLoneSource(cmd *cobra.Command, args []string) bool {
	return len(args) > 0 && cmd.ArgsLenAtDash() < 0 && program.IsSource(args[0])
}

type stressCommand struct {
	drawFlags
	runFlags
	duration time.Duration
	count    int
	dir      string
}

func (s *stressCommand) run(cmd *cobra.Command, command []string) error {
	counted := cmd.Flags().Changed("count")
	switch {
	case len(command) == 0:
		return usagef("stress needs a program to run, as in: muster stress --format %v sol.cpp", s.judge.Format)
	case s.duration <= 0 || counted && s.count <= 0:
		return usagef("--for and --count must be more than 0")
	case isLoneSource(cmd, command):
		command = command[:1]
	}
	defer s.closePrograms()
	runners, err := s.runners(cmd, command)
	if err != nil {
		return err
	}
	families, err := s.resolve(cmd)
	if err != nil {
		return err
	}
	if other, err := runners[0].OtherJudge(cmd.Context(), s.judge); err != nil {
		return err
	} else if other != nil {
		return fmt.Errorf("the program fails even the sample of %v, but answers that of %v: it seems to need --format %[2]v", s.judge.Format, other.Format)
	}
	search := &stress.Search{
		Runner:    runners[0],
		Series:    stress.NewSeries(s.judge, s.seed, families...),
		Count:     s.count,
		ShrinkFor: max(s.duration, searchTime),
	}
	if !counted || cmd.Flags().Changed("for") {
		search.For = s.duration
	}
	return s.search(cmd, search)
}

// search runs the search, prints its outcome and saves any counterexample.
func (s *stressCommand) search(cmd *cobra.Command, search *stress.Search) error {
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
