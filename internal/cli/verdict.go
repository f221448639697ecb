package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/format"
)

// judgePlan checks a claimed plan against the rules and against the optimum.
func judgePlan(ctx context.Context, c *format.Document, claim *format.Result, solver []muster.Option) (verdict string, right bool, err error) {
	p := c.Problem
	if p.Sites != nil {
		return judgeSites(ctx, c, claim, solver)
	}
	best, err := muster.Solve(ctx, p, solver...)
	if err != nil {
		return "", false, err
	}
	where := ""
	if len(p.Pieces) > 0 {
		where = ", on " + squareName(c, best.Meet)
	}
	optimum := "the optimum is " + p.FormatCost(best.Cost) + where
	switch {
	case !claim.Feasible && !best.Feasible:
		return "the pieces cannot meet", true, nil
	case !claim.Feasible:
		return "it says that the pieces cannot meet, but " + optimum + mismatches(c, claim), false, nil
	}
	cost, illegal := muster.Replay(p, claim.Plan)
	var faults []string
	switch claimed := claim.FormatCost(claim.Plan.Cost); {
	case illegal != nil && !best.Feasible:
		faults = append(faults, describeIllegal(c, illegal), "the pieces cannot meet: "+c.Reason(best.Reason))
	case illegal != nil:
		faults = append(faults, describeIllegal(c, illegal))
	case claimed != p.FormatCost(cost):
		faults = append(faults, fmt.Sprintf("it says that it costs %s, but it costs %s", claimed, p.FormatCost(cost)))
	}
	if illegal == nil && cost != best.Cost {
		faults = append(faults, fmt.Sprintf("its cost of %s is %s too many: %s", p.FormatCost(cost), p.FormatCost(cost-best.Cost), optimum))
	}
	costs := p.FormatCost(cost)
	if (p.Objective == muster.MakespanTotal || p.Objective == muster.TotalMakespan) && faults == nil {
		second := muster.Total
		if p.Objective == muster.TotalMakespan {
			second = muster.Makespan
		}
		then, err := secondCost(ctx, p, second, claim.Plan, solver)
		if err != nil {
			return "", false, err
		}
		costs += ", then " + p.FormatThen(then)
		if claim.Then != nil && claim.FormatCost(*claim.Then) != p.FormatThen(then) {
			faults = append(faults, fmt.Sprintf("it says that its %v is %s, but it is %s", second, claim.FormatCost(*claim.Then), p.FormatThen(then)))
		}
		if then != best.Then {
			faults = append(faults, fmt.Sprintf("its %v is %s, but %s is possible at the same cost%s", second, p.FormatThen(then), p.FormatThen(best.Then), where))
		}
	}
	if faults == nil {
		return fmt.Sprintf("it costs %s, which is optimal", costs), true, nil
	}
	return strings.Join(faults, "; ") + mismatches(c, claim), false, nil
}

// secondCost returns what a legal plan costs under the second of two objectives. With a passenger, each
// objective may need a different ride, so it then returns the least cost on the plan's square.
func secondCost(ctx context.Context, p muster.Problem, second muster.Objective, plan muster.Plan, solver []muster.Option) (int64, error) {
	p.Objective = second
	if !slices.ContainsFunc(p.Pieces, func(piece muster.Piece) bool { return piece.Passenger }) {
		return muster.Replay(p, plan)
	}
	p.MeetAt = []muster.Square{plan.Meet}
	there, err := muster.Solve(ctx, p, solver...)
	return there.Cost, err
}

// squareName is a square's name as in chess, or [x, y] on a map, on terrain and on hexes.
func squareName(c *format.Document, s muster.Square) string {
	if b := c.Problem.Board; c.Map == nil && !b.HasTerrain() && b.Spec().Layout == muster.SquareLayout {
		return b.Name(s)
	}
	return fmt.Sprintf("[%d, %d]", s.X, s.Y)
}

// describeIllegal describes an illegal move. It gives the move's number from 1, and its indexes in the
// JSON.
func describeIllegal(c *format.Document, err error) string {
	bad, ok := errors.AsType[*muster.MoveError](err)
	if !ok {
		return err.Error()
	}
	piece := c.Problem.Pieces[bad.Piece]
	who := fmt.Sprintf("the %v from %s", piece.Kind, squareName(c, piece.At))
	if bad.Move < 0 {
		return fmt.Sprintf("illegal route of %s (routes[%d]): %s", who, bad.Piece, bad.Why)
	}
	return fmt.Sprintf("illegal move %d of %s (routes[%d][%d]): %s", bad.Move+1, who, bad.Piece, bad.Move, bad.Why)
}

// mismatches describes any signs that a wrong plan was made for another problem.
func mismatches(c *format.Document, claim *format.Result) (signs string) {
	if claim.Case != 0 && claim.Case != c.Number {
		signs += fmt.Sprintf("; the plan says that it is for case %d", claim.Case)
	}
	if o := claim.Objective; o != nil && *o != c.Problem.Objective {
		signs += fmt.Sprintf("; the plan says that it is for --objective %v", *o)
	}
	return signs
}
