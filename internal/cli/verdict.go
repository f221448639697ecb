package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/service"
)

// A claim is someone's result for a case. Its methods that judge it return either what is right about it,
// or an error, which is a wrongPlan if the fault is the claim's.
type claim struct {
	ctx   context.Context
	query *service.Query
	*format.Result
}

type wrongPlan struct{ error }

func wrongf(format string, args ...any) error { return wrongPlan{fmt.Errorf(format, args...)} }

// judge holds the claim against the rules and against the optimum.
func (c claim) judge() (string, error) {
	p := c.query.Problem
	best, err := c.query.Answer(c.ctx, p)
	switch {
	case err != nil:
		return "", err
	case !c.Feasible:
		return c.judgeImpossible(best)
	case c.query.Spread && c.Plan.Places == nil:
		return "", wrongf("it has no places")
	}
	cost, illegal := muster.Replay(p, c.Plan)
	switch {
	case illegal != nil && !best.Feasible && p.Sites == nil && !c.query.Spread:
		return "", wrongf("%s; the pieces cannot meet: %s", c.describe(illegal), c.query.Reason(best.Reason))
	case illegal != nil:
		return "", wrongf("%s", c.describe(illegal))
	case c.query.Spread:
		return c.judgeSpread(cost)
	case p.Sites != nil:
		return c.judgeSites(cost, best.Placement)
	}
	return c.judgeMeeting(cost, best.Solution)
}

func (c claim) judgeImpossible(best format.Answer) (string, error) {
	switch p := c.query.Problem; {
	case c.query.Spread && best.Feasible:
		return "", wrongf("it says that it is impossible, but each piece can have a square round %s", c.query.SquareName(best.Meet))
	case c.query.Spread:
		return c.query.Reason(best.Reason), nil
	case p.Sites != nil && best.Feasible:
		return "", wrongf("it says that the sites cannot serve every piece, but they can, for %s", p.FormatCost(best.Cost))
	case p.Sites != nil:
		return "the sites cannot serve every piece", nil
	case best.Feasible:
		return "", wrongf("it says that the pieces cannot meet, but the optimum is %s%s", p.FormatCost(best.Cost), c.on(best.Meet))
	}
	return "the pieces cannot meet", nil
}

// judgeMeeting names every fault of a legal plan with that cost.
func (c claim) judgeMeeting(cost int64, best muster.Solution) (string, error) {
	p, costs := c.query.Problem, c.query.Problem.FormatCost(cost)
	var faults []string
	fault := func(format string, args ...any) { faults = append(faults, fmt.Sprintf(format, args...)) }
	if claimed := c.FormatCost(c.Plan.Cost); claimed != costs {
		fault("it says that it costs %s, but it costs %s", claimed, costs)
	}
	if cost != best.Cost {
		fault("its cost of %s is %s too many: the optimum is %s%s",
			costs, p.FormatCost(cost-best.Cost), p.FormatCost(best.Cost), c.on(best.Meet))
	}
	if first, second := c.query.Objectives(); first != second && faults == nil {
		then, err := c.costUnder(second, c.Plan)
		if err != nil {
			return "", err
		}
		if costs += ", then " + p.FormatThen(then); c.Then != nil && c.FormatCost(*c.Then) != p.FormatThen(then) {
			fault("it says that its %v is %s, but it is %s", second, c.FormatCost(*c.Then), p.FormatThen(then))
		}
		if then != best.Then {
			fault("its %v is %s, but %s is possible at the same cost%s",
				second, p.FormatThen(then), p.FormatThen(best.Then), c.on(best.Meet))
		}
	}
	if faults != nil {
		return "", wrongf("%s", strings.Join(faults, "; "))
	}
	return "it costs " + costs + ", which is optimal", nil
}

// judgeSites holds a legal plan to its own bound. A plan that gives no bound claims to be the best.
func (c claim) judgeSites(units int64, best *muster.Placement) (string, error) {
	p := c.query.Problem
	cost, claimed, bound := p.FormatCost(units), c.FormatCost(c.Plan.Cost), c.FormatCost(*cmp.Or(c.Bound, &c.Plan.Cost))
	belowBound := func(units int64) bool {
		a, _ := new(big.Rat).SetString(p.FormatCost(units))
		b, _ := new(big.Rat).SetString(bound)
		return a.Cmp(b) < 0
	}
	switch least := min(units, best.Cost); {
	case claimed != cost:
		return "", wrongf("it says that it costs %s, but it costs %s", claimed, cost)
	case belowBound(least):
		return "", wrongf("it says that no sites cost less than %s, but some cost %s", bound, p.FormatCost(least))
	case units == best.Bound:
		return fmt.Sprintf("it costs %s, which is optimal", cost), nil
	case belowBound(best.Bound):
		return fmt.Sprintf("it costs %s; no sites were found under its bound of %s, and %s is proved",
			cost, bound, p.FormatCost(best.Bound)), nil
	}
	return fmt.Sprintf("it costs %s, and its bound of %s is true", cost, bound), nil
}

// judgeSpread checks that a legal plan meets on a best square, and has the best places round that square.
func (c claim) judgeSpread(spread int64) (string, error) {
	p, plan := c.query.Problem, c.Plan
	best, err := muster.Solve(c.ctx, p, c.query.Solver...)
	if p.MeetAt = nil; len(p.Pieces) > 0 {
		p.MeetAt = []muster.Square{plan.Meet}
	}
	there, thereErr := c.query.Answer(c.ctx, p)
	switch err = cmp.Or(err, thereErr); {
	case err != nil:
		return "", err
	case !there.Feasible:
		return "", wrongf("%s", c.query.Reason(there.Reason))
	case there.Cost != best.Cost || there.Then != best.Then:
		return "", wrongf("its square is not the best: the optimum is %s%s", p.FormatCost(best.Cost), c.on(best.Meet))
	case c.FormatCost(plan.Cost) != p.FormatCost(there.Cost) || c.Then != nil && c.FormatCost(*c.Then) != p.FormatThen(there.Then):
		return "", wrongf("it misstates what its square costs, which is %s", p.FormatCost(there.Cost))
	case c.FormatCost(*c.Spread) != p.FormatCost(spread):
		return "", wrongf("it says that its spread is %s, but it is %s", c.FormatCost(*c.Spread), p.FormatCost(spread))
	}
	for i, place := range plan.Places {
		apart := max(c.query.Apart, 1)
		if p.Pieces[i].Weight != muster.Weightless && ((place.X-plan.Meet.X)%apart != 0 || (place.Y-plan.Meet.Y)%apart != 0) {
			return "", wrongf("the place %s is no multiple of %d from the meeting square", c.query.SquareName(place), apart)
		}
	}
	radius, tooFar := radiusOf(c.ctx, p, plan)
	switch least, err := radiusOf(c.ctx, p, *there.Plan); {
	case err != nil:
		return "", err
	case tooFar != nil || radius > least:
		return "", wrongf("some of its places are farther from the meeting square than they need be")
	case spread != there.Plan.Cost:
		return "", wrongf("its spread is %s, but %s is possible", p.FormatCost(spread), p.FormatCost(there.Plan.Cost))
	}
	if first, second := c.query.Objectives(); first != second {
		then, _ := c.costUnder(second, plan) // both plans are legal
		if least, _ := c.costUnder(second, *there.Plan); then != least {
			return "", wrongf("its %v is %s, but %s is possible with the same spread", second, p.FormatThen(then), p.FormatThen(least))
		}
	}
	return fmt.Sprintf("it costs %s, with a spread of %s, which is optimal", p.FormatCost(there.Cost), p.FormatCost(spread)), nil
}

// radiusOf returns the most that a piece would pay, before its speed, to go on from its place to the meeting square.
func radiusOf(ctx context.Context, p muster.Problem, plan muster.Plan) (int64, error) {
	p.Pieces, p.Objective, p.Turns = slices.Clone(p.Pieces), muster.Makespan, false
	for i, place := range plan.Places {
		p.Pieces[i].At, p.Pieces[i].Speed, p.Pieces[i].Thousandths = place, 1, 0
	}
	onward, err := muster.PlanTo(ctx, p, plan.Meet)
	return onward.Cost, err
}

// costUnder returns what a legal plan costs under another objective. With a passenger, each objective may
// need a different ride, so it then returns the least cost on the plan's square.
func (c claim) costUnder(objective muster.Objective, plan muster.Plan) (int64, error) {
	p := c.query.Problem
	if p.Objective = objective; c.query.Passenger() < 0 {
		return muster.Replay(p, plan)
	}
	p.MeetAt = []muster.Square{plan.Meet}
	there, err := muster.Solve(c.ctx, p, c.query.Solver...)
	return there.Cost, err
}

// on ends a sentence with the meeting square, if there are pieces to meet.
func (c claim) on(meet muster.Square) string {
	if len(c.query.Problem.Pieces) == 0 {
		return ""
	}
	return ", on " + c.query.SquareName(meet)
}

// describe gives an illegal move's number from 1, and its indexes in the JSON.
func (c claim) describe(illegal error) string {
	bad, ok := errors.AsType[*muster.MoveError](illegal)
	if !ok {
		return illegal.Error()
	}
	piece := c.query.Problem.Pieces[bad.Piece]
	who := fmt.Sprintf("the %v from %s", piece.Kind, c.query.SquareName(piece.At))
	if bad.Move < 0 {
		return fmt.Sprintf("illegal route of %s (routes[%d]): %s", who, bad.Piece, bad.Why)
	}
	return fmt.Sprintf("illegal move %d of %s (routes[%d][%d]): %s", bad.Move+1, who, bad.Piece, bad.Move, bad.Why)
}

// mismatches describes any signs that a wrong plan was made for another problem.
func (c claim) mismatches() (signs string) {
	if c.Case != 0 && c.Case != c.query.Number {
		signs += fmt.Sprintf("; the plan says that it is for case %d", c.Case)
	}
	if c.Objective != nil && *c.Objective != c.query.Problem.Objective {
		signs += fmt.Sprintf("; the plan says that it is for --objective %v", *c.Objective)
	}
	return signs
}
