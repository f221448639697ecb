package cli

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/muster/format"
	"example.com/muster/internal/flags"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/service"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/program"
)

var stressCommand = command{
	use:   "stress --format F [flags] SOURCE | -- PROGRAM [ARG...]",
	short: "Find a small input on which your program is wrong",
	long: `Runs a program on inputs that the judge allows, until it fails. It then shrinks
the input, shows the right plan, and names the mistake if it is a known one. It
saves counterexample.in and the right counterexample.out, and exits with 1.

A source file (` + program.Extensions + `) is first built with
the compiler on the PATH. Put any other command after --.

Each run has a fresh folder, with the input on standard input and in camelot.in.
The answer is camelot.out if the program makes one, or else what it prints.`,
	examples: `  # Test a solution of USACO's Camelot. Give your own file in its place.
  muster stress --format camelot --count 20 examples/contest/camelot/main.go
  # Test a command: here one that is wrong, as it never lets the king ride.
  muster stress --format ioi -- muster solve --format ioi --no-ride`,
	define: defineStress,
}

func defineStress(f flagSet) action {
	c := new(contestFlags)
	c.defineSeries(f)
	f.add("for", "look for a failure for `DURATION`, such as 30s or 5m (default 10s)", once(&c.duration, duration))
	f.add("count", "stop after `N` inputs, however long they take, unless --for is given too",
		once(&c.count, flags.Count))
	f.path("out", "save the counterexample in the folder `DIR` (default .)", &c.dir)
	c.defineRuns(f)

	// What follows a program is the program's, but the flags in "stress sol.cpp --seed 1" are Muster's.
	var command []string
	f.Flags().SetInterspersed(false)
	f.Args = func(_ *cobra.Command, args []string) error {
		if command = args; len(args) == 0 || f.ArgsLenAtDash() >= 0 || !program.IsSource(args[0]) {
			if c.judge == nil && slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--format") }) {
				return errors.New("what follows a program is the program's, so put --format before it")
			}
			return nil
		}
		command = args[:1]
		switch err := f.Flags().Parse(args[1:]); {
		case err != nil:
			return err
		case f.Flags().Changed("help"):
			return pflag.ErrHelp
		case f.Flags().NArg() > 0 || f.ArgsLenAtDash() >= 0:
			return errors.New("stress takes one source file; to give it arguments, put -- before it")
		}
		return nil
	}
	return func(s *session, _ []string) error { return c.stress(s, command) }
}

func (c *contestFlags) stress(s *session, command []string) error {
	if len(command) == 0 {
		return usagef("stress needs a program to run, as in: muster stress --format %v sol.cpp", c.judge.Format)
	}
	runner, err := c.runner(s, command...)
	if err != nil {
		return err
	}
	series, err := c.series(s)
	if err != nil {
		return err
	}
	s.progress.setStatus("running the program")
	if err := runner.CheckFormat(s.ctx, c.judge); err != nil {
		return err
	}
	search := c.search(s, runner, series, "")
	if search.Count = c.count; c.count > 0 {
		search.For = c.duration
	}
	report, err := search.Run(s.ctx)
	if s.progress.stop(); err != nil {
		return err
	}
	if report.Failure == nil {
		s.printf("No fault found in %s:\n", plain.Plural(report.Inputs, "input"))
		for _, source := range slices.Sorted(maps.Keys(report.Sources)) {
			s.printf("%8d %s\n", report.Sources[source], source)
		}
		s.printf("That does not prove the program right.\n")
		return nil
	}
	c.printFailure(s, report.Failure)
	if report.Failure.Verdict != program.TimeOut { // else the answer is not the trouble, and the input may be large
		if err := explainFailure(s, report); err != nil {
			return err
		}
	}
	const name = "counterexample"
	if err := c.saveTest(s.ctx, name, report.Failure.Test); err != nil {
		return err
	}
	s.printf("\nSaved as %s.in, with the right answer in %[1]s.out.\n", plain.Text(filepath.Join(c.dir, name)))
	return errFault
}

// printFailure shows the input, what the program wrote, and how it ended.
func (c *contestFlags) printFailure(s *session, f *stress.Failure) {
	verdict := string(f.Verdict)
	s.printf("%s on %s.\n", strings.ToUpper(verdict[:1])+verdict[1:], inputName(f.Original))
	if f.Test.Size() != f.Original.Test.Size() {
		s.printf("Shrunk to %s.\n", f.Test.Size())
	}
	if !f.Minimal {
		s.printf("Shrinking ran out of time; a longer --for gives it more.\n")
	}
	s.printBlock("\nInput:", f.Test.Input)
	s.printBlock("The right answer:", f.Test.Output)
	switch silent := judge.IsBlank(f.Output); {
	case f.InFile && silent:
		s.printf("The program made %s, and left it empty.\n", program.AnswerFile)
	case f.InFile:
		s.printBlock("The program wrote in "+program.AnswerFile+":", f.Output)
	case silent:
		s.printf("The program printed nothing.\n")
	default:
		s.printBlock("The program printed:", f.Output)
	}
	if !judge.IsBlank(f.Stderr) {
		s.printBlock("On standard error:", f.Stderr)
	}
	switch {
	case f.Verdict == program.Crash:
		s.printf("It ended with %s.\n", strings.Replace(f.Exit, "signal:", "the signal:", 1))
	case f.Stalled:
		s.printf("It was stopped after %v or more by the clock, and again when run alone.\n", program.ClockFactor*c.timeout)
		s.printf("It had used %.2fs of CPU time. --timeout allows more.\n", f.CPU.Seconds())
	case f.Verdict == program.TimeOut:
		s.printf("It needs more than %v of CPU time. --timeout allows more.\n", c.timeout)
	case f.Verdict == program.EndlessOutput:
		s.printf("It wrote far more than any answer takes.\n")
	}
}

// explainFailure shows the right plan, and what is known of the mistake.
func explainFailure(s *session, report stress.Report) error {
	// Any case after the one that goes wrong would have been shrunk away.
	f, cases := report.Failure, len(report.Failure.Test.Cases)
	if s.printf("\n"); cases > 1 {
		s.printf("Case %d:\n", cases)
	}
	last := service.Query{Document: format.Document{Problem: f.Test.Cases[cases-1]}}
	if err := explain(s.ctx, s.stdout, ".txt", last); err != nil {
		return err
	}
	switch d := f.Diagnosis; {
	case d != nil:
		s.printf("\nThe program's answers to %d inputs are all consistent with %v:\n", d.Replies, d)
		for _, m := range d.Mistakes {
			s.printWrapped("    ", m.Explanation)
		}
		if !d.Exact {
			s.printf("It behaves like %v, but its fault may be another.\n", d)
		}
	case cases > 1 && f.Minimal:
		s.printf("\nIt takes more than one case. Is something left over from one to the next?\n")
	case cases == 1 && f.Verdict == program.WrongAnswer:
		s.printf("\nNo known mistake accounts for the program's answers.\n")
	}
	if report.TimeOut != nil {
		s.printf("\nIt also timed out on %s.\n", inputName(*report.TimeOut))
	}
	return nil
}

func inputName(t stress.Trial) string {
	return fmt.Sprintf("input %d (%s): %s", t.Index+1, t.Test.Source, t.Test.Size())
}
