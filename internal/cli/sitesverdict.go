package cli

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"example.com/muster"
	"example.com/muster/format"
)

// judgeSites checks a claimed plan against the rules and against its own bound. A plan that gives no bound
// claims to be the best.
func judgeSites(ctx context.Context, c *format.Document, claim *format.Result, solver []muster.Option) (verdict string, right bool, err error) {
	p := c.Problem
	best, err := muster.Locate(ctx, p, solver...)
	switch {
	case err != nil:
		return "", false, err
	case !claim.Feasible && !best.Feasible:
		return "the sites cannot serve every piece", true, nil
	case !claim.Feasible:
		return "it says that the sites cannot serve every piece, but they can, for " + p.FormatCost(best.Cost) + mismatches(c, claim), false, nil
	}
	units, illegal := muster.Replay(p, claim.Plan)
	cost, claimed, bound := p.FormatCost(units), claim.FormatCost(claim.Plan.Cost), claim.FormatCost(*cmp.Or(claim.Bound, &claim.Plan.Cost))
	below := func(units int64) bool {
		a, _ := new(big.Rat).SetString(p.FormatCost(units))
		b, _ := new(big.Rat).SetString(bound)
		return a.Cmp(b) < 0
	}
	switch least := min(units, best.Cost); {
	case illegal != nil:
		verdict = describeIllegal(c, illegal)
	case claimed != cost:
		verdict = fmt.Sprintf("it says that it costs %s, but it costs %s", claimed, cost)
	case below(least):
		verdict = fmt.Sprintf("it says that no sites cost less than %s, but some cost %s", bound, p.FormatCost(least))
	case units == best.Bound:
		return fmt.Sprintf("it costs %s, which is optimal", cost), true, nil
	case below(best.Bound):
		return fmt.Sprintf("it costs %s; no sites were found under its bound of %s, and %s is proved", cost, bound, p.FormatCost(best.Bound)), true, nil
	default:
		return fmt.Sprintf("it costs %s, and its bound of %s is true", cost, bound), true, nil
	}
	return verdict + mismatches(c, claim), false, nil
}
