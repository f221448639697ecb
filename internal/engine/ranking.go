package engine

import (
	"cmp"
	"slices"

	"example.com/muster/internal/engine/landmark"
	"example.com/muster/internal/engine/passenger"
	"example.com/muster/internal/engine/rank"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/engine/witness"
	"example.com/muster/internal/grid"
)

// pick finds the best squares as if the region were the board, and leaves them in s.picker.
func (s *Solver) pick(goal rank.Goal) error {
	first, err := s.ranking(0, goal)
	var second rank.Ranking
	if err == nil && goal.TieBreak {
		second, err = s.ranking(1, goal)
	}
	if err != nil {
		return err
	}
	return s.picker.Pick(s.ctx, &s.tasks[0].Region, goal, first, second)
}

// ranking returns the ranking for one of the two objectives. It sweeps the small groups at once. The
// crowds and the passenger are priced later, only where needed.
func (s *Solver) ranking(which int, goal rank.Goal) (rank.Ranking, error) {
	t, exact := &s.tasks[which], &s.exact[which]
	exact.Costs = t.Allowed(&t.Problem, exact.Costs)
	isCrowd := func(g grid.Group) bool { return s.isCrowd(t, &g) }
	if t.Passenger == nil && !slices.ContainsFunc(t.Groups, isCrowd) {
		s.ran |= Sweep
		_, err := t.Sweep(t.Groups, exact.Costs)
		return exact, err
	}
	small := slices.DeleteFunc(slices.Clone(t.Groups), isCrowd)
	crowds := slices.DeleteFunc(slices.Clone(t.Groups), func(g grid.Group) bool { return !isCrowd(g) })
	if len(small) > 0 {
		s.ran |= Sweep
	}
	if _, err := t.Stage(0, 0.2).Sweep(small, exact.Costs); err != nil {
		return nil, err
	}
	if t.Passenger == nil {
		return s.pruned(t.Stage(0.2, 1), crowds, exact, goal), nil
	}
	pricer := passenger.New(t.Stage(0.6, 1))
	if t.Makespan { // the passenger's time of arrival is worked out for every square at once
		return s.pruned(t.Stage(0.2, 0.6), crowds, exact, goal), pricer.AddTo(exact.Costs)
	}
	return pricer.Rank(s.pruned(t.Stage(0.2, 0.6), crowds, exact, goal), cmp.Or(s.settings.Budget, task.Searches(t.Groups))), nil
}

// isCrowd reports whether to search to candidate squares for a group, and not from each piece.
func (s *Solver) isCrowd(t *task.Task, g *grid.Group) bool {
	switch {
	case !s.settings.allows(Prune):
		return false
	case s.settings.Method == Prune:
		return true
	case t.Makespan:
		return witness.Worthwhile(g, len(t.MeetAt))
	}
	return landmark.Worthwhile(g, len(t.MeetAt))
}

// pruned returns the ranking of the crowds plus the other pieces. If pruning turns out to cost as much as
// a sweep, it sweeps the crowds after all.
func (s *Solver) pruned(t *task.Task, crowds []grid.Group, others *rank.Exact, goal rank.Goal) rank.Ranking {
	if len(crowds) == 0 {
		return others
	}
	s.ran |= Prune
	budget := cmp.Or(s.settings.Budget, task.Searches(crowds))
	sweep := func(costs []int64) error {
		s.ran |= Sweep
		_, err := t.Stage(0.5, 1).Sweep(crowds, costs)
		return err
	}
	if t.Makespan {
		return witness.New(t, crowds, others.Costs, budget/2, sweep)
	}
	return landmark.New(t, crowds, others.Costs, goal, budget, sweep)
}
