package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/program"
)

var judgeCommand = command{
	use:   "judge --format F TESTS... [PROGRAM...] [-- COMMAND [ARG...]]",
	short: "Run programs on tests, and show their verdicts and times",
	long: `Runs each program on each test, and prints a table of verdicts and CPU times.
The exit status is 1 if any program fails.

TESTS are folders, which are searched to any depth, or single input files. A
PROGRAM is an executable or a source file (` + program.Extensions + `).
Put a command that has arguments after --.`,
	examples: `  # Make five tests, and run a solution on them.
  muster gen --format ioi --count 5 --out five &&
    muster judge --format ioi five examples/contest/camelot/main.go
  # Run a command on one input.
  muster judge --format camelot examples/camelot.txt -- muster solve`,
	define: defineJudge,
}

func defineJudge(f flagSet) action {
	c := new(contestFlags)
	c.defineJudge(f)
	c.defineRuns(f)
	return func(s *session, args []string) error {
		paths, commands := splitJudgeArgs(args, f.ArgsLenAtDash())
		if len(paths) == 0 || len(commands) == 0 {
			return usagef("judge needs tests and then a program, as in: muster judge --format %v tests sol.cpp", c.judge.Format)
		} else if program.IsSource(paths[0]) {
			return usagef("the tests come first, and then %s", paths[0])
		}
		return c.grade(s, paths, commands)
	}
}

// splitJudgeArgs tells tests from programs. The first argument is always tests, and all that follows "--"
// is one command.
func splitJudgeArgs(args []string, dash int) (paths []string, commands [][]string) {
	var last []string
	if dash >= 0 {
		args, last = args[:dash], args[dash:]
	}
	n := min(len(args), 1)
	for n < len(args) && stress.IsTestPath(args[n]) {
		n++
	}
	if commands = slices.Collect(slices.Chunk(args[n:], 1)); len(last) > 0 {
		commands = append(commands, last)
	}
	return args[:n], commands
}

// grade prints a table with a row for each test and a column for each command, and then sums up each column.
func (c *contestFlags) grade(s *session, paths []string, commands [][]string) error {
	tests, faults, err := stress.LoadTests(c.judge, paths...)
	for _, fault := range faults {
		s.notef("%v", fault)
	}
	runners, names := make([]stress.Runner, len(commands)), make([]string, len(commands))
	for i := 0; i < len(commands) && err == nil; i++ { // all are built first, as one may not compile
		runners[i], err = c.runner(s, commands[i]...)
		names[i] = plain.Text(strings.Join(commands[i], " "))
	}
	columns := make([][]stress.Trial, len(commands))
	for i := 0; i < len(commands) && err == nil; i++ {
		s.progress.setStatus("running %s", names[i])
		columns[i], err = runners[i].Grade(s.ctx, tests, s.progress.setFraction)
	}
	if s.progress.stop(); err != nil {
		return err
	}

	table := tabwriter.NewWriter(s.stdout, 0, 0, 3, ' ', 0)
	fmt.Fprint(table, "test\t", strings.Join(names, "\t"))
	for i, test := range tests {
		fmt.Fprint(table, "\n", plain.Text(test.Source))
		for _, column := range columns {
			fmt.Fprintf(table, "\t%.2fs %v", column[i].CPU.Seconds(), column[i].Verdict)
		}
	}
	fmt.Fprint(table, "\n\n")
	table.Flush()
	for i, column := range columns {
		err = cmp.Or(summarise(s, names[i], column), err)
	}
	return err
}

// summarise prints how a program did. If it failed, it prints the first failure, and returns errFault.
func summarise(s *session, name string, trials []stress.Trial) error {
	total := plain.Plural(len(trials), "test")
	failed := slices.DeleteFunc(slices.Clone(trials), func(t stress.Trial) bool { return !t.Failed() })
	if len(failed) == 0 {
		slowest := slices.MaxFunc(trials, func(a, b stress.Trial) int { return cmp.Compare(a.CPU, b.CPU) })
		s.printf("%s passes %s, in at most %.2fs.\n", name, total, slowest.CPU.Seconds())
		return nil
	}
	first, why := failed[0], string(failed[0].Verdict)
	switch {
	case first.Verdict == program.WrongAnswer:
		fault := diagnose(judge.Compare("output", first.Output, first.Test.Output))
		why = fmt.Sprintf("line %d: %v", fault.Line, fault.Err)
	case first.Verdict == program.Crash:
		why += ", " + first.Exit
	case first.Stalled:
		why += ", by the clock"
	}
	s.printf("%s fails %d of %s, first %s: %s.\n", name, len(failed), total, plain.Text(first.Test.Source), why)
	if first.Verdict == program.Crash && !judge.IsBlank(first.Stderr) {
		s.printBlock("On standard error:", first.Stderr)
	}
	return errFault
}
