package engine

import (
	"errors"
	"slices"

	"example.com/muster/internal/engine/infeasible"
	"example.com/muster/internal/engine/rank"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// Pieces that stand close together on a large board are solved in a region round them. That gives an answer
// together with a proof that no route outside the region could change it. If the proof fails, the region's
// margin is doubled.

const (
	// A region can be quicker than package plane only for up to squad pieces, and while squares times
	// pieces is at most squadWork.
	squad, squadWork = 32, 1 << 17

	// crowdSearches is about how many searches of the board any crowd takes.
	crowdSearches = 128
)

var errNotLocal = errors.New("the pieces need the whole board")

// regions yields ever larger rectangles round the given one, up to half the board. It yields none if a
// piece slides, since such a piece can be anywhere in a jump or two.
func (s *Solver) regions(around grid.Rect) func(yield func(grid.Rect) bool) {
	return func(yield func(grid.Rect) bool) {
		reach, slides := s.reach()
		board := s.problem.Board.Rect()
		margin, largest := int64(max(around.Width(), around.Height())/2+2*reach), board.Area()/2
		if s.settings.Method == Local {
			margin, largest = 1, board.Area()-1
		}
		for ; !slides && s.settings.allows(Local); margin *= 2 {
			if rect := around.Grow(margin, board); rect.Area() > largest || !yield(rect) {
				return
			}
		}
	}
}

// local solves in ever larger regions. It returns errNotLocal once a region would be more work than another
// method.
func (s *Solver) local(goal rank.Goal, byPlane bool) (Result, error) {
	p := s.problem
	around, work := s.groups.Bounds, float64(p.Board.Cells())*crowdSearches/2
	if byPlane {
		work = squadWork
	}
	if len(p.MeetAt) == 1 {
		around = around.Union(grid.RectOf(p.MeetAt[0]))
	}
	for rect := range s.regions(around) {
		if float64(rect.Area())*float64(len(p.Pieces)) > work && s.settings.Method != Local {
			break
		}
		s.groups.Merge(p)
		if result, err := s.within(s.cover(rect), goal); err != errNotLocal {
			s.ran = Local
			return result, err
		}
		s.ran = 0
	}
	return Result{}, errNotLocal
}

// within solves in a region, and returns errNotLocal unless that is the board's answer too.
func (s *Solver) within(t *task.Task, goal rank.Goal) (Result, error) {
	pick := s.pickByLowerBounds
	if t.Passenger != nil {
		pick = s.pickWithPassenger
	}
	outside, exact, err := pick(goal) // no square outside the region costs less
	if err != nil {
		return Result{}, err
	}
	choices := s.picker.Choices
	proved := exact && (outside == grid.Never || len(choices) == goal.Count && choices[len(choices)-1].Cost < outside)
	if proved && len(choices) > 0 {
		return Result{Choices: choices}, nil
	}
	// A piece that is walled in may make the problem impossible, however far the others can go.
	if outside == grid.Never || len(choices) == 0 {
		if reason, err := infeasible.Enclosed(t); reason.Cause != infeasible.None || err != nil {
			return Result{Reason: reason}, err
		}
	}
	if proved {
		return s.explain()
	}
	return Result{}, errNotLocal
}

// pickByLowerBounds caps each distance at the least that a route outside the region could have, so every
// cost is a lower bound. If the square that wins has an exact cost, it is the answer.
func (s *Solver) pickByLowerBounds(goal rank.Goal) (outside int64, exact bool, err error) {
	var doubtful []bool
	for which := range s.tasks {
		t, bounds := &s.tasks[which], &s.exact[which]
		if which > 0 && !goal.TieBreak {
			break
		}
		bounds.Costs = t.Allowed(&t.Problem, bounds.Costs)
		totals, err := t.Sweep(t.Groups, bounds.Costs)
		if err != nil {
			return 0, false, err
		}
		if doubtful = totals.Doubtful; which == 0 {
			outside = totals.Outside
		}
	}
	t := &s.tasks[0]
	if len(t.MeetAt) > 0 && !slices.ContainsFunc(t.MeetAt, func(at grid.Point) bool { return !t.Contains(at) }) {
		outside = grid.Never
	}
	err = s.picker.Pick(s.ctx, &t.Region, goal, &s.exact[0], &s.exact[1])
	return outside, !slices.ContainsFunc(s.picker.Choices, func(c rank.Choice) bool { return doubtful[t.Cell(c.At)] }), err
}

// pickWithPassenger solves as if the region were the board. That is right for any cost below the cheapest
// way out of the region.
func (s *Solver) pickWithPassenger(goal rank.Goal) (outside int64, exact bool, err error) {
	leaving, err := s.tasks[0].Leaving()
	if err != nil {
		return 0, false, err
	}
	for i := range s.tasks {
		s.tasks[i].Enclosed = true
	}
	err = s.pick(goal)
	return leaving, !slices.ContainsFunc(s.picker.Choices, func(c rank.Choice) bool { return max(c.Cost, c.Then) >= leaving }), err
}
