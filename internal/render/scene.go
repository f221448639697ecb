// Package render shows a solved problem, or a map. [NewScene] works out all that there is to show of a
// problem and [Inspect] of a map, and each writes itself as text, SVG or PNG. [CSV], [GeoJSON], [ASC] and
// [GeoTIFF] write an answer for other programs.
//
// Text and pictures share their sentences, their view of the board and their signs. Both are bounded whatever
// the problem's size: large boards are scaled down and crowds are summarised, and they say what was left out.
package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/geo"
	"example.com/muster/internal/service"
	"example.com/muster/internal/slice"
)

// A Scene is a problem with everything that is known of its answer. It refers
// to the problem's pieces and the names, which must not change while it is in use.
type Scene struct {
	service.Query
	Solution muster.Solution

	Plan  *muster.Plan    // nil if no one meets, or past [muster.MaxPlanJumps]
	Costs *muster.CostMap // nil if no one meets, or past the budget
	Ties  []muster.Square // all the best squares in reading order, so the answer first, if Costs is set
	Notes []string        // a sentence for each thing left out

	passenger int            // its index, or -1
	classes   []muster.Class // those that the pieces have, in order
	weighted  bool           // some piece does not count for one, and the objective heeds that
	system    *geo.System    // of the map, or nil

	ranking    []muster.Solution    // the best squares, the answer first, if they were asked for
	now        placement            // a meeting square counts as a single site; empty if the journeys are not known
	before     placement            // with the existing sites alone, if there are new ones too
	catchments *muster.CatchmentMap // of a report's first piece, if within the budget
	reach      []*muster.CostMap    // of each piece that Solution.Reason blames, if within the budget
	cutOff     string               // the pieces that make the problem impossible, by name
}

// NewScene solves a problem. Its errors are those of [muster.Solve].
func NewScene(ctx context.Context, q service.Query) (*Scene, error) {
	s, p := sceneOf(q), q.Problem
	err := s.solve(ctx, !s.isReport() || q.Spread || len(p.Pieces) <= mostRoutes) // more routes would hide the map
	wanted := func(condition bool) bool { return err == nil && condition }
	affordable := func(pieces int) bool { return pieces > 0 && OverBudget(p.Board, pieces) == "" }
	if wanted(!s.Solution.Feasible) {
		s.cutOff = q.WhoIsCutOff(ctx, q.Solver...)
	}
	if wanted(p.Sites != nil && p.Sites.New > 0 && len(p.Sites.Existing) > 0) {
		s.before, err = s.journeysTo(ctx, p.Sites.Within, p.Sites.Existing...)
	}
	if wanted(s.meets() && s.isReport() && !q.Spread) {
		s.now, err = s.journeysTo(ctx, nil, s.Solution.Meet)
	}
	if wanted(s.isReport() && len(s.now.Journeys) > 0 && affordable(1)) {
		s.catchments, err = muster.Catchments(ctx, p, 0, s.now.Sites)
	}
	if wanted(affordable(len(s.Solution.Reason.Pieces()))) {
		s.reach, err = q.Reach(ctx, s.Solution.Reason)
	}
	// A report wants only the ties, and on a raster's fine costs those are rare.
	if wanted(s.meets() && (!s.isReport() || !s.onRaster() && affordable(len(p.Pieces)))) {
		err = s.findCosts(ctx)
	}
	return s, err
}

// sceneOf returns a scene that is not solved yet.
func sceneOf(q service.Query) *Scene {
	s := &Scene{Query: q, passenger: q.Passenger()}
	for i, piece := range q.Problem.Pieces {
		if at, seen := slices.BinarySearch(s.classes, piece.Class); !seen {
			s.classes = slices.Insert(s.classes, at, piece.Class)
		}
		s.weighted = s.weighted || q.Problem.Objective != muster.Makespan && s.weightOf(i) != 1
	}
	if s.classes == nil {
		s.classes = []muster.Class{0}
	}
	if s.HasWorld() {
		s.system, _ = geo.Parse(q.Map.Map.Frame.Projection) // the legend has read it already
	}
	return s
}

// solve finds the answer, and its routes if asked, but nothing that takes a search of the whole board.
func (s *Scene) solve(ctx context.Context, plan bool) error {
	q := s.Question
	q.Routes, q.Spread = plan, q.Spread && plan
	answer, err := q.Answer(ctx, s.Problem)
	if long, ok := errors.AsType[service.LongPlanError](err); ok {
		s.note("The routes are left out: they are past the limit of %s %s.", number(long.Limit), long.What)
	} else if err != nil {
		return err
	}
	if s.Solution, s.ranking = answer.Solution, answer.Best; len(s.Problem.Pieces) > 0 {
		s.Plan = answer.Plan
	}
	if answer.Placement != nil {
		s.now = s.summarize(*answer.Placement)
	} else if s.Plan != nil {
		costs, err := s.Problem.RouteCosts(*s.Plan)
		journeys := slice.Map(costs, func(cost int64) muster.Journey { return muster.Journey{Cost: cost} })
		s.now = s.summarize(muster.Placement{Sites: []muster.Site{{At: s.Solution.Meet}}, Journeys: journeys})
		return err
	}
	return nil
}

// journeysTo prices each piece's way to the nearest of some squares, which needs no routes.
func (s *Scene) journeysTo(ctx context.Context, within *float64, sites ...muster.Square) (placement, error) {
	p := s.Problem
	p.Sites, p.MeetAt = &muster.Siting{Existing: sites, Within: within}, nil
	found, err := muster.Locate(ctx, p, s.Solver...)
	return s.summarize(found), err
}

func (s *Scene) findCosts(ctx context.Context) (err error) {
	if why := OverBudget(s.Problem.Board, len(s.Problem.Pieces)); why != "" {
		s.note("The heat map and the ties are left out: %s.", why)
		return nil
	}
	s.Costs, err = muster.Costs(ctx, s.Problem, s.Solver...)
	if limit, ok := errors.AsType[*muster.LimitError](err); ok { // some other square's cost overflows
		s.note("The heat map and the ties are left out: %v.", limit)
		return nil
	} else if err != nil {
		return err
	}
	s.Ties = s.Costs.Ties()

	// A square ties only if it also ties under the second objective.
	if first, second := s.Objectives(); first != second && len(s.Ties) > 1 {
		tied := s.Problem
		tied.Objective, tied.MeetAt = second, s.Ties
		costs, err := muster.Costs(ctx, tied, s.Solver...)
		if err != nil {
			return err
		}
		s.Ties = costs.Ties()
	}
	return nil
}

// OverBudget says why a cost map for that many pieces would take too long, or is empty. Such a map takes a
// search for each piece and a number for each square, and terrain is slower to search.
func OverBudget(b *muster.Board, pieces int) string {
	const mostSquares = 4096 * 4096
	squares, budget := int64(b.Width())*int64(b.Height()), int64(1<<28)
	if b.HasTerrain() {
		budget /= 8
	}
	switch {
	case squares > mostSquares:
		return fmt.Sprintf("the board has more than %s squares", number(mostSquares))
	case max(b.Width(), b.Height()) > muster.MaxSide:
		return fmt.Sprintf("the board has more than %s squares a side", number(muster.MaxSide))
	case squares*int64(pieces) > budget:
		return fmt.Sprintf("squares times pieces is more than %s", number(budget))
	}
	return ""
}

func (s *Scene) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

// meets reports whether there is a meeting square to show.
func (s *Scene) meets() bool {
	return s.Solution.Feasible && s.Problem.Sites == nil && len(s.Problem.Pieces) > 0
}

// isReport reports whether the scene is told to a planner, by its journeys and in the map's own words. A
// passenger belongs to chess.
func (s *Scene) isReport() bool { return s.Problem.Sites != nil || s.HasWorld() && s.passenger < 0 }

// onRaster reports whether the map comes from a GIS.
func (s *Scene) onRaster() bool { return s.HasWorld() && s.Map.Map.Format.IsRaster() }

// hasDegrees reports whether the map's squares have a known longitude and latitude.
func (s *Scene) hasDegrees() bool { return s.system != nil && s.system.Unproject != nil }

// places returns where the routes end, if each piece has a square of its own.
func (s *Scene) places() []muster.Square { return cmp.Or(s.Plan, &muster.Plan{}).Places }

// squaresOf lists a route's start, and then each square on which it lands.
func squaresOf(start muster.Square, route muster.Route) []muster.Square {
	return slices.Insert(slices.Concat(route...), 0, start)
}

// boarding returns the square on which the passenger's walk ends.
func (s *Scene) boarding() muster.Square {
	walk := squaresOf(s.Problem.Pieces[s.passenger].At, s.Plan.Routes[s.passenger])
	return walk[len(walk)-1]
}
