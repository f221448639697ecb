package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/muster"
	"example.com/muster/format"
)

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PROBLEM PLAN",
		Short: "Replay plans, and say whether they are legal and optimal",
		Long: `Replay a plan for each case by the rules alone, and name its first illegal move
or say by how much it misses the optimum. PLAN is as "muster solve --plan" prints
it, a line a case. Either file may be -, for standard input.

The exit status is 0 if every plan is legal, costs what it says and is optimal,
or rightly says that the pieces cannot meet; otherwise it is 1.`,
		Example: `  muster check camelot.txt plan.json
  ./my-solver < rider.txt | muster check rider.txt -`,
		Args: takes(2, 2, "two files, PROBLEM and PLAN"),
	}
	flags := addProblemFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error { return check(cmd, flags, paths[0], paths[1]) }
	return cmd
}

func check(cmd *cobra.Command, flags *problemFlags, problemPath, planPath string) error {
	o := newOpener(cmd)
	defer o.progress.stop()
	out := bufio.NewWriter(o.progress.around(cmd.OutOrStdout()))
	defer out.Flush()
	o.paused = func() { out.Flush() }

	cases, err := newProblemReader(o, flags, []string{problemPath})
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
	total, err := cases.each(func(c *format.Case) error {
		claim, err := plans.Next()
		verdict, right := "there is no plan for it", false
		if err == nil {
			if weigh(&c.Problem) > shareWeight {
				out.Flush()
			}
			o.progress.setStatus("%s: case %d", cases.name, c.Number)
			best, err := muster.Solve(o.ctx, c.Problem, solver...)
			if err != nil {
				return caseError(cases.name, c, err)
			}
			verdict, right = judgePlan(c, claim, best)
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

// judgePlan holds a claim against the rules and the optimum.
func judgePlan(c *format.Case, claim *format.Result, best muster.Solution) (verdict string, right bool) {
	p := c.Problem
	optimum := fmt.Sprintf("the optimum is %d", best.Cost)
	if len(p.Pieces) > 0 {
		optimum += ", on " + p.Board.Name(best.Meet)
	}
	switch {
	case !claim.Feasible && !best.Feasible:
		return "the pieces cannot meet", true
	case !claim.Feasible:
		return "it says that the pieces cannot meet, but " + optimum + mismatches(c, claim), false
	}
	cost, err := muster.Replay(p, claim.Plan)
	var faults []string
	switch {
	case err != nil && !best.Feasible:
		faults = append(faults, describeIllegal(p, err), "the pieces cannot meet: "+best.Reason.String())
	case err != nil:
		faults = append(faults, describeIllegal(p, err))
	case cost != claim.Plan.Cost:
		faults = append(faults, fmt.Sprintf("it says that it costs %d, but it costs %d", claim.Plan.Cost, cost))
	}
	if err == nil && cost != best.Cost {
		faults = append(faults, fmt.Sprintf("its cost of %d is %d too many: %s", cost, cost-best.Cost, optimum))
	}
	if faults == nil {
		return fmt.Sprintf("it costs %d, which is optimal", cost), true
	}
	return strings.Join(faults, "; ") + mismatches(c, claim), false
}

// describeIllegal points to the move both as a person counts and as the JSON does.
func describeIllegal(p muster.Problem, err error) string {
	bad, ok := errors.AsType[*muster.MoveError](err)
	if !ok {
		return err.Error()
	}
	piece := p.Pieces[bad.Piece]
	who := fmt.Sprintf("the %v from %s", piece.Kind, p.Board.Name(piece.At))
	if bad.Move < 0 {
		return fmt.Sprintf("illegal route of %s (routes[%d]): %s", who, bad.Piece, bad.Why)
	}
	return fmt.Sprintf("illegal move %d of %s (routes[%d][%d]): %s", bad.Move+1, who, bad.Piece, bad.Move, bad.Why)
}

// mismatches gives the signs that a wrong plan was made for another problem.
func mismatches(c *format.Case, claim *format.Result) (signs string) {
	if claim.Case != 0 && claim.Case != c.Number {
		signs += fmt.Sprintf("; the plan says that it is for case %d", claim.Case)
	}
	if o := claim.Objective; o != nil && *o != c.Problem.Objective {
		signs += fmt.Sprintf("; the plan says that it is for --objective %v", *o)
	}
	return signs
}
