package cli

import (
	"cmp"
	"context"
	"io"

	"github.com/spf13/cobra"

	"example.com/muster"
	"example.com/muster/format"
)

func newSolveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve [FILE...]",
		Short: "Print the least cost of meeting, a line a case",
		Long: `Print the least cost of meeting for every case in the files, or in standard
input, as the format's judge expects it. If the pieces cannot meet, that is -1.`,
		Example: `  muster solve camelot.txt
  echo D4A3A8H1H8 | muster solve --json
  muster solve --plan -o plans.json rider.txt
  muster solve --map dungeon.map --objective makespan units.csv`,
	}
	makeSolver(cmd)
	return cmd
}

// makeSolver gives a command the flags and the action of solve.
func makeSolver(cmd *cobra.Command) {
	var s solveCommand
	set := cmd.Flags()
	set.BoolVar(&s.json, "json", false, "print a JSON object a case, with the meeting square")
	set.BoolVar(&s.plan, "plan", false, "print JSON with every piece's route too")
	set.FuncP("output", "o", "write to `FILE`, which appears whole or not at all", setPath(&s.output))
	set.BoolVar(&s.usaco, "usaco", false, "read camelot.in and write camelot.out, as on USACO")
	s.problemFlags = addProblemFlags(cmd)
	cmd.RunE = s.run
}

type solveCommand struct {
	*problemFlags
	json, plan, usaco bool
	output            string
}

func (s *solveCommand) run(cmd *cobra.Command, paths []string) error {
	if s.usaco {
		if len(paths) > 0 || s.output != "" {
			return usagef("--usaco reads camelot.in and writes camelot.out, and takes no other files")
		}
		paths, s.output, s.options.Format = []string{"camelot.in"}, "camelot.out", cmp.Or(s.options.Format, format.Camelot)
	}
	o := newOpener(cmd)
	defer o.progress.stop()
	cases, err := newProblemReader(o, s.problemFlags, paths)
	if err != nil {
		return err
	}
	defer cases.close()
	return withOutput(cmd, s.output, func(w io.Writer) error { return answerAll(cases, s.problemFlags, s.answer, w) })
}

func (s *solveCommand) answer(ctx context.Context, dst []byte, c *format.Case, solver []muster.Option) ([]byte, error) {
	solution, err := muster.Solve(ctx, c.Problem, solver...)
	switch {
	case err != nil:
		return nil, err
	case s.plan && solution.Feasible:
		plan, err := muster.PlanTo(ctx, c.Problem, solution.Meet, solver...)
		if err != nil {
			return nil, err
		}
		return format.AppendResult(dst, c, solution, &plan), nil
	case s.plan || s.json:
		return format.AppendResult(dst, c, solution, nil), nil
	}
	return format.AppendAnswer(dst, c, solution), nil
}
