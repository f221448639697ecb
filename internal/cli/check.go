package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/muster/format"
	"example.com/muster/internal/service"
)

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PROBLEM PLAN",
		Short: "Replay plans, and say whether they are legal and optimal",
		Long: `Replays a plan for each case, and names its first illegal move or says by how
much it misses the optimum. A plan for several sites is checked against the
bound that it claims. PLAN is as "muster solve --plan" prints it. Either file
may be -, for standard input. With --objects, give only PLAN.

The exit status is 0 if every plan is legal, costs what it says and is optimal,
or rightly says that the pieces cannot meet. Otherwise it is 1.`,
		Example: `  # Save the plans for some cases, and check them.
  muster solve --plan -o plans.json examples/rider.txt &&
    muster check examples/rider.txt plans.json
  # See how much worse it is to meet in the corner.
  muster solve --plan --at a1 examples/camelot.txt |
    muster check examples/camelot.txt -`,
	}
	f := newProblemFlags().addTo(cmd, "best")
	cmd.Args = func(cmd *cobra.Command, paths []string) error {
		if f.Objects != "" && len(paths) == 1 { // the map holds the problem
			return nil
		}
		return takes(2, 2, "two files, PROBLEM and PLAN")(cmd, paths)
	}
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		return check(cmd, f, paths[:len(paths)-1], paths[len(paths)-1])
	}
	return cmd
}

func check(cmd *cobra.Command, flags *problemFlags, problemPaths []string, planPath string) error {
	o := newOpener(cmd, "")
	defer o.progress.stop()
	out := bufio.NewWriter(o.progress.around(cmd.OutOrStdout()))
	defer out.Flush()
	o.paused = func() { out.Flush() }

	cases, err := newProblemReader(o, flags, problemPaths)
	if err != nil {
		return err
	}
	defer cases.close()
	planInput, err := o.open(planPath)
	if err != nil {
		return err
	}
	defer planInput.close()
	plans, solver := format.NewResultReader(planInput, planInput.name), flags.solver(o.progress)

	var outcome error
	total, err := cases.each(func(c *format.Document) error {
		claim, err := plans.Next()
		verdict, right := "there is no plan for it", false
		if err == nil {
			if weigh(&c.Problem) > bundleWeight {
				out.Flush()
			}
			o.progress.setStatus("%s: case %d", cases.name, c.Number)
			if flags.Spread || claim.Spread != nil {
				verdict, right, err = judgeSpread(o.ctx, c, claim, service.Question{Spread: true, Apart: cmp.Or(flags.Apart, claim.Apart), Solver: solver})
			} else {
				verdict, right, err = judgePlan(o.ctx, c, claim, solver)
			}
			if err != nil {
				return caseError(cases.name, c, err)
			}
		} else if err != io.EOF {
			return err
		}
		grade := "ok"
		if !right {
			grade, outcome = "wrong", errFault
		}
		line := fmt.Sprintf("case %d: %s: %s\n", c.Number, grade, verdict)
		if out.Available() < len(line) { // the progress line may come only between whole lines
			out.Flush()
		}
		_, err = out.WriteString(line)
		return err
	})
	if err != nil {
		return err
	}
	if extra, err := plans.Next(); err == nil {
		fmt.Fprintf(out, "case %d: wrong: there is no such case, but line %d has a plan for it\n", total+1, extra.Line)
		return errFault
	} else if err != io.EOF {
		return err
	}
	return outcome
}
