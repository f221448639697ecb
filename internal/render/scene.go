// Package render shows a solved problem: [NewScene] works out all that there is
// to show, and a [Scene] writes sameSquare as text, SVG or PNG.
//
// Its output is bounded whatever the problem's size. Large boards are scaled
// down and crowds are summarised, and it says what it left out.
package render

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/muster"
)

// A cost map takes a search a piece and a number a square, so a scene has one
// only within both of these limits.
const (
	HeatBudget     = 1 << 28 // squares times pieces
	maxHeatSquares = 4096 * 4096
)

// Options are the optional parts of a scene.
type Options struct {
	// Names are the user's names for the pieces. It may be short, or have gaps.
	Names []string

	// Solver is passed to each call of the library. Progress starts anew with each.
	Solver []muster.Option
}

// A Scene is a problem with everything that is known of its answer. It refers
// to the problem's pieces and the names, which must not change while it is in use.
type Scene struct {
	Problem  muster.Problem
	Names    []string
	Solution muster.Solution

	Plan  *muster.Plan    // nil if no one meets, or past [muster.MaxPlanJumps]
	Costs *muster.CostMap // nil if no one meets, or past the budget
	Ties  []muster.Square // all the best squares in reading order, if Costs is set
	Notes []string        // a sentence for each thing left out

	// reach has the squares within reach of each piece that Solution.Reason
	// blames, if within the budget.
	reach []*muster.CostMap
}

// NewScene solves p. Its errors are those of [muster.Solve].
func NewScene(ctx context.Context, p muster.Problem, o Options) (*Scene, error) {
	solution, err := muster.Solve(ctx, p, o.Solver...)
	if err != nil {
		return nil, err
	}
	s := &Scene{Problem: p, Names: o.Names, Solution: solution}
	switch {
	case !solution.Feasible:
		err = s.findReach(ctx, o)
	case len(p.Pieces) > 0:
		if err = s.findPlan(ctx, o); err == nil {
			err = s.findCosts(ctx, o)
		}
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// meets reports whether there is a meeting square to show.
func (s *Scene) meets() bool { return s.Solution.Feasible && len(s.Problem.Pieces) > 0 }

func (s *Scene) findPlan(ctx context.Context, o Options) error {
	plan, err := muster.PlanTo(ctx, s.Problem, s.Solution.Meet, o.Solver...)
	if limit, ok := errors.AsType[*muster.LimitError](err); ok {
		s.note("The routes are left out: they are past the limit of %s %s.", number(limit.Limit), limit.What)
		return nil
	}
	s.Plan = &plan
	return err
}

func (s *Scene) findCosts(ctx context.Context, o Options) (err error) {
	if why := overBudget(s.Problem.Board, len(s.Problem.Pieces)); why != "" {
		s.note("The heat map and the ties are left out: %s.", why)
		return nil
	}
	if s.Costs, err = muster.Costs(ctx, s.Problem, o.Solver...); err == nil {
		s.Ties = s.Costs.Ties()
	}
	return err
}

func (s *Scene) findReach(ctx context.Context, o Options) error {
	blamed := s.Solution.Reason.Pieces()
	if overBudget(s.Problem.Board, len(blamed)) != "" {
		return nil
	}
	for _, i := range blamed {
		alone := s.Problem
		alone.Pieces, alone.MeetAt = alone.Pieces[i:i+1], nil
		reach, err := muster.Costs(ctx, alone, o.Solver...)
		if err != nil {
			return err
		}
		s.reach = append(s.reach, reach)
	}
	return nil
}

// overBudget says why a cost map for that many pieces is too dear, or is empty.
func overBudget(b *muster.Board, pieces int) string {
	squares := int64(b.Width()) * int64(b.Height())
	switch {
	case squares > maxHeatSquares:
		return fmt.Sprintf("the board has more than %s squares", number(maxHeatSquares))
	case max(b.Width(), b.Height()) > muster.MaxSide:
		return fmt.Sprintf("the board has more than %s squares a side", number(muster.MaxSide))
	case squares*int64(pieces) > HeatBudget:
		return fmt.Sprintf("squares times pieces is more than %s", number(HeatBudget))
	}
	return ""
}

func (s *Scene) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

// passenger returns the passenger's index, or -1.
func (s *Scene) passenger() int {
	return slices.IndexFunc(s.Problem.Pieces, func(p muster.Piece) bool { return p.Passenger })
}

// squareAfter returns where a piece is after that many moves of the plan.
func (s *Scene) squareAfter(piece, moves int) muster.Square {
	if moves == 0 {
		return s.Problem.Pieces[piece].At
	}
	last := s.Plan.Routes[piece][moves-1]
	return last[len(last)-1]
}
