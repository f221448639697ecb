package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/service"
)

// judgeSpread checks that a plan is legal, meets on a best square, and has the best places round that square.
func judgeSpread(ctx context.Context, c *format.Document, claim *format.Result, q service.Question) (verdict string, right bool, err error) {
	p, plan := c.Problem, claim.Plan
	wrong := func(format string, args ...any) (string, bool, error) {
		return fmt.Sprintf(format, args...) + mismatches(c, claim), false, nil
	}
	best, err := q.Answer(ctx, p)
	switch {
	case err != nil:
		return "", false, err
	case !claim.Feasible && !best.Feasible:
		return c.Reason(best.Reason), true, nil
	case !claim.Feasible:
		return wrong("it says that it is impossible, but each piece can have a square round %s", squareName(c, best.Meet))
	case plan.Places == nil:
		return wrong("it has no places")
	}
	cost, illegal := muster.Replay(p, plan)
	if illegal != nil {
		return wrong("%s", describeIllegal(c, illegal))
	}
	optimum, err := muster.Solve(ctx, p, q.Solver...)
	if p.MeetAt = []muster.Square{plan.Meet}; len(p.Pieces) == 0 {
		p.MeetAt = nil
	}
	there, thereErr := q.Answer(ctx, p)
	switch err = errors.Join(err, thereErr); {
	case err != nil:
		return "", false, err
	case !there.Feasible:
		return wrong("%s", c.Reason(there.Reason))
	case there.Cost != optimum.Cost || there.Then != optimum.Then:
		return wrong("its square is not the best: the optimum is %s, on %s", p.FormatCost(optimum.Cost), squareName(c, optimum.Meet))
	case claim.FormatCost(plan.Cost) != p.FormatCost(there.Cost) || claim.Then != nil && claim.FormatCost(*claim.Then) != p.FormatThen(there.Then):
		return wrong("it misstates what its square costs, which is %s", p.FormatCost(there.Cost))
	case claim.FormatCost(*claim.Spread) != p.FormatCost(cost):
		return wrong("it says that its spread is %s, but it is %s", claim.FormatCost(*claim.Spread), p.FormatCost(cost))
	}
	for i, place := range plan.Places {
		if apart := max(q.Apart, 1); p.Pieces[i].Weight != muster.Weightless && ((place.X-plan.Meet.X)%apart != 0 || (place.Y-plan.Meet.Y)%apart != 0) {
			return wrong("the place %s is no multiple of %d from the meeting square", squareName(c, place), apart)
		}
	}
	radius, tooFar := radiusOf(ctx, p, plan)
	least, err := radiusOf(ctx, p, *there.Plan)
	switch {
	case err != nil:
		return "", false, err
	case tooFar != nil || radius > least:
		return wrong("some of its places are farther from the meeting square than they need be")
	case cost != there.Plan.Cost:
		return wrong("its spread is %s, but %s is possible", p.FormatCost(cost), p.FormatCost(there.Plan.Cost))
	}
	if second, two := map[muster.Objective]muster.Objective{muster.MakespanTotal: muster.Total, muster.TotalMakespan: muster.Makespan}[p.Objective]; two {
		then, _ := secondCost(ctx, p, second, plan, nil) // both plans are legal
		if least, _ := secondCost(ctx, p, second, *there.Plan, nil); then != least {
			return wrong("its %v is %s, but %s is possible with the same spread", second, p.FormatThen(then), p.FormatThen(least))
		}
	}
	return fmt.Sprintf("it costs %s, with a spread of %s, which is optimal", p.FormatCost(there.Cost), p.FormatCost(cost)), true, nil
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
