package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"example.com/muster/format"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/program"
)

func newJudgeCommand() *cobra.Command {
	var j judgeCommand
	cmd := &cobra.Command{
		Use:   "judge --format F TESTS... [PROGRAM...] [-- COMMAND [ARG...]]",
		Short: "Run programs on tests, and show their verdicts and times",
		Long: `Runs each program on each test, and prints a table of verdicts and CPU times.
The exit status is 1 if any program fails.

TESTS are folders, which are searched to any depth, or single input files. A
PROGRAM is an executable or a source file (` + program.Extensions() + `).
Put a command that has arguments after --.`,
		Example: `  # Make five tests, and run a solution on them.
  muster gen --format ioi --count 5 --out five &&
    muster judge --format ioi five examples/contest/camelot/main.go
  # Run a command on one input.
  muster judge --format camelot examples/camelot.txt -- muster solve`,
		RunE: j.run,
	}
	addJudgeFlag(cmd, &j.judge)
	j.add(cmd)
	return cmd
}

type judgeCommand struct {
	runFlags
	judge *judge.Judge
}

func (j *judgeCommand) run(cmd *cobra.Command, args []string) error {
	paths, commands := splitJudgeArgs(args, cmd.ArgsLenAtDash())
	if len(paths) == 0 || len(commands) == 0 {
		return usagef("judge needs tests and then a program, as in: muster judge --format %v tests sol.cpp", j.judge.Format)
	}
	names, tests, err := j.loadTests(cmd, paths)
	if err != nil {
		return err
	}
	defer j.closePrograms()
	runners, err := j.runners(cmd, commands...)
	if err != nil {
		return err
	}
	progress := startProgress(cmd.ErrOrStderr(), "running the tests")
	defer progress.stop()
	columns := make([]verdictColumn, len(runners))
	for i, runner := range runners {
		columns[i].program = plain.Text(strings.Join(commands[i], " "))
		columns[i].trials, err = runner.Grade(cmd.Context(), tests, func(done int) {
			progress.setFraction(float64(i*len(tests)+done) / float64(len(runners)*len(tests)))
		})
		if err != nil {
			return err
		}
	}
	progress.stop()

	printVerdicts(cmd.OutOrStdout(), names, columns)
	for _, c := range columns {
		if !c.summarise(cmd.OutOrStdout(), names) {
			err = errFault
		}
	}
	return err
}

// splitJudgeArgs tells tests from programs. The first argument is always tests, and
// all that follows "--" is one command.
func splitJudgeArgs(args []string, dash int) (paths []string, commands [][]string) {
	var last []string
	if dash >= 0 {
		args, last = args[:dash], args[dash:]
	}
	n := min(len(args), 1)
	for n < len(args) && stress.IsTestPath(args[n]) {
		n++
	}
	if commands = oneWordEach(args[n:]); len(last) > 0 {
		commands = append(commands, last)
	}
	return args[:n], commands
}

func (j *judgeCommand) loadTests(cmd *cobra.Command, paths []string) (names []string, tests []judge.Test, err error) {
	if program.IsSource(paths[0]) {
		return nil, nil, usagef("the tests come first, and then %s", paths[0])
	}
	list, _, err := stress.ListTests(paths...)
	if err != nil {
		return nil, nil, err
	}
	for _, files := range list {
		test, faults, err := files.Load(j.judge)
		if err != nil {
			return nil, nil, err
		}
		for _, fault := range faults {
			fmt.Fprintln(cmd.ErrOrStderr(), fault)
		}
		names, tests = append(names, plain.Text(files.Name)), append(tests, test)
	}
	return names, tests, nil
}

// A verdictColumn is how one program did on each test.
type verdictColumn struct {
	program string
	trials  []stress.Trial
}

func printVerdicts(w io.Writer, tests []string, columns []verdictColumn) {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprint(table, "test")
	for _, c := range columns {
		fmt.Fprint(table, "\t", c.program)
	}
	for i, name := range tests {
		fmt.Fprint(table, "\n", name)
		for _, c := range columns {
			fmt.Fprintf(table, "\t%s %v", seconds(c.trials[i].CPU), c.trials[i].Verdict)
		}
	}
	fmt.Fprint(table, "\n\n")
	table.Flush()
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2fs", d.Seconds()) }

// summarise prints the column's outcome, with its first failure.
func (c verdictColumn) summarise(w io.Writer, tests []string) (passed bool) {
	failed := slices.DeleteFunc(slices.Clone(c.trials), func(t stress.Trial) bool { return t.Verdict == program.Accepted })
	if len(failed) == 0 {
		slowest := slices.MaxFunc(c.trials, func(a, b stress.Trial) int { return cmp.Compare(a.CPU, b.CPU) })
		fmt.Fprintf(w, "%s passes %s, in at most %s.\n", c.program, plain.Plural(len(tests), "test"), seconds(slowest.CPU))
		return true
	}
	first := failed[0]
	why := string(first.Verdict)
	if fault, ok := errors.AsType[*format.Error](judge.Compare("", first.Output, first.Test.Output)); ok && first.Verdict == program.WrongAnswer {
		why = fmt.Sprintf("line %d: %v", fault.Line, fault.Err)
	} else if first.Verdict == program.Crash {
		why += ", " + first.Exit
	} else if first.Stalled {
		why += ", by the clock"
	}
	fmt.Fprintf(w, "%s fails %d of %s, first %s: %s.\n", c.program, len(failed), plain.Plural(len(tests), "test"), tests[first.Index], why)
	if first.Verdict == program.Crash && !judge.Same(first.Stderr, nil) {
		printBlock(w, "On standard error:", first.Stderr)
	}
	return false
}
