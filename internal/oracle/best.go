package oracle

import (
	"cmp"
	"slices"

	"example.com/muster"
)

// objectives returns the plain objectives that o is made of, in order.
func objectives(o muster.Objective) []muster.Objective {
	switch o {
	case muster.MakespanTotal:
		return []muster.Objective{muster.Makespan, muster.Total}
	case muster.TotalMakespan:
		return []muster.Objective{muster.Total, muster.Makespan}
	}
	return []muster.Objective{o}
}

// Best returns up to k squares, best first. Each is the best one that is at least apart from all the
// earlier ones, in x or in y. With two objectives, each is priced independently.
func Best(p muster.Problem, k, apart int) (best []muster.Solution) {
	if len(p.Pieces) == 0 {
		return nil
	}
	s, order := newSolver(p), objectives(p.Objective)
	first, then := s.costs(order[0]), make([]int64, p.Board.Width()*p.Board.Height())
	if len(order) > 1 {
		then = s.costs(order[1])
	}
	var all []muster.Solution
	for cell, cost := range first {
		if cost != Never {
			all = append(all, muster.Solution{Feasible: true, Cost: cost, Then: then[cell], Meet: squareAt(p.Board, cell)})
		}
	}
	slices.SortStableFunc(all, func(a, b muster.Solution) int {
		return cmp.Or(cmp.Compare(a.Cost, b.Cost), cmp.Compare(a.Then, b.Then))
	})
	for _, next := range all {
		tooNear := func(taken muster.Solution) bool {
			dx, dy := taken.Meet.X-next.Meet.X, taken.Meet.Y-next.Meet.Y
			return max(dx, -dx, dy, -dy) < apart
		}
		if len(best) < k && !slices.ContainsFunc(best, tooNear) {
			best = append(best, next)
		}
	}
	return best
}
