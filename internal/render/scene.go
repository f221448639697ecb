// Package render shows a solved problem, or a map. [NewScene] works out all that
// there is to show of a problem and [Inspect] of a map, and each writes itself
// as text, SVG or PNG. [GeoJSON] and [ASC] write an answer for a GIS.
//
// Text and pictures are bounded whatever the problem's size. Large boards are
// scaled down and crowds are summarised, and they say what was left out.
package render

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/geo"
	"example.com/muster/internal/service"
	"example.com/muster/maps"
)

// A cost map takes a search for each piece and a number for each square, so a scene has one only within
// these limits. Terrain is slower to search, and has a lower limit.
const (
	heatBudget        = 1 << 28 // squares times pieces
	terrainHeatBudget = 1 << 25
	maxHeatSquares    = 4096 * 4096
)

// Options are the optional parts of a scene.
type Options struct {
	// Names are the user's names for the pieces. It may be short, or have gaps.
	Names []string

	// Map has the terrains and coordinates of the problem's board, if it came from a map.
	Map *maps.Legend

	// These are as in [format.Document].
	Unit        string
	SiteNames   map[muster.Square]string
	Skipped     *format.Skipped
	Table       *format.Table
	WhoIsCutOff func(context.Context, ...muster.Option) string

	// Best asks for that many squares, Apart from one another, as [muster.Best] does.
	Best, Apart int

	// Spread ends each route on a square of its own, as [muster.Spread] does.
	Spread bool

	// Solver is passed to each call of the library. Progress starts anew with each.
	Solver []muster.Option
}

// OptionsOf returns all that a document says beside its problem.
func OptionsOf(d *format.Document) Options {
	return Options{Names: d.Names, SiteNames: d.SiteNames, Map: d.Map, Unit: d.Unit, Skipped: d.Skipped, Table: d.Table, WhoIsCutOff: d.WhoIsCutOff}
}

// A Scene is a problem with everything that is known of its answer. It refers
// to the problem's pieces and the names, which must not change while it is in use.
type Scene struct {
	Problem muster.Problem
	Options
	Solution muster.Solution

	Plan  *muster.Plan    // nil if no one meets, or past [muster.MaxPlanJumps]
	Costs *muster.CostMap // nil if no one meets, or past the budget
	Ties  []muster.Square // all the best squares in reading order, if Costs is set
	Notes []string        // a sentence for each thing left out

	routeCosts []int64           // by piece and before its weight, if Plan is set
	ranking    []muster.Solution // the best squares, the answer first, if they were asked for
	cutOff     string            // the pieces that make the problem impossible, by name
	system     *geo.System       // of the map, or nil
	report     *report           // nil unless the scene is a report, and has sites to show

	// reach has the squares within reach of each piece that Solution.Reason
	// blames, if within the budget.
	reach []*muster.CostMap
}

// NewScene solves p. Its errors are those of [muster.Solve].
func NewScene(ctx context.Context, p muster.Problem, o Options) (*Scene, error) {
	s, err := solve(ctx, p, o, func(s *Scene) bool { return !s.isReport() || len(p.Pieces) <= mostRoutes }) // more would hide the map
	if err != nil {
		return nil, err
	}
	if s.reason() != "" && o.WhoIsCutOff != nil {
		s.cutOff = o.WhoIsCutOff(ctx, o.Solver...)
	}
	var steps []func(context.Context) error
	switch {
	case p.Sites != nil:
		steps = append(steps, s.compare, s.findCatchments)
	case !s.Solution.Feasible:
		steps = append(steps, s.findReach)
	case s.meets() && s.isReport():
		steps = append(steps, s.measure, s.findCatchments)
		if !s.onRaster() && OverBudget(p.Board, len(p.Pieces)) == "" { // on a raster's fine costs, ties are rare
			steps = append(steps, s.findCosts)
		}
	case s.meets():
		steps = append(steps, s.findCosts)
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// solve returns a scene without the parts that take a search of the whole board.
func solve(ctx context.Context, p muster.Problem, o Options, plan func(*Scene) bool) (s *Scene, err error) {
	s = sceneOf(p, o)
	q := service.Question{Best: o.Best, Apart: o.Apart, Plan: plan(s), Spread: o.Spread && plan(s), Solver: o.Solver}
	answer, err := q.Answer(ctx, p)
	if s.ranking = answer.Best; answer.Placement != nil {
		s.report = newReport(p, *answer.Placement)
	} else {
		s.Solution = answer.Solution
	}
	if long, ok := errors.AsType[service.LongPlanError](err); ok {
		s.note("The routes are left out: they are past the limit of %s %s.", number(long.Limit), long.What)
		return s, nil
	}
	if err == nil && len(p.Pieces) > 0 {
		s.Plan = answer.Plan
	}
	if s.Plan != nil && p.Sites == nil {
		s.routeCosts, err = p.RouteCosts(*s.Plan)
	}
	return s, err
}

func sceneOf(p muster.Problem, o Options) *Scene {
	s := &Scene{Problem: p, Options: o}
	if s.hasWorld() {
		s.system, _ = geo.Parse(o.Map.Map.Frame.Projection) // the legend has read it already
	}
	return s
}

// meets reports whether there is a meeting square to show.
func (s *Scene) meets() bool { return s.Solution.Feasible && len(s.Problem.Pieces) > 0 }

// onMap reports whether squares go by [x, y], and not by their names in chess.
func (s *Scene) onMap() bool {
	return s.Map != nil || s.Problem.Board.HasTerrain() || s.Problem.Board.Spec().Layout != muster.SquareLayout
}

// countsMoves reports whether a route costs its number of moves, and not what its terrain does.
func (s *Scene) countsMoves() bool { return !s.Problem.Board.HasTerrain() || s.Problem.Turns }

// objectives returns the problem's first objective, and its second if it has two.
func (s *Scene) objectives() (first, second muster.Objective, two bool) {
	switch s.Problem.Objective {
	case muster.MakespanTotal:
		return muster.Makespan, muster.Total, true
	case muster.TotalMakespan:
		return muster.Total, muster.Makespan, true
	}
	return s.Problem.Objective, s.Problem.Objective, false
}

func (s *Scene) makespanFirst() bool {
	first, _, _ := s.objectives()
	return first == muster.Makespan
}

// runnersUp returns the best squares after the answer.
func (s *Scene) runnersUp() []muster.Solution { return s.ranking[min(1, len(s.ranking)):] }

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
	if _, second, two := s.objectives(); two && len(s.Ties) > 1 {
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

func (s *Scene) findReach(ctx context.Context) (err error) {
	if reason := s.Solution.Reason; OverBudget(s.Problem.Board, len(reason.Pieces())) == "" {
		s.reach, err = (&service.Question{Solver: s.Solver}).Reach(ctx, s.Problem, reason)
	}
	return err
}

// OverBudget says why a cost map for that many pieces would take too long, or is empty.
func OverBudget(b *muster.Board, pieces int) string {
	squares, budget := int64(b.Width())*int64(b.Height()), int64(heatBudget)
	if b.HasTerrain() {
		budget = terrainHeatBudget
	}
	switch {
	case squares > maxHeatSquares:
		return fmt.Sprintf("the board has more than %s squares", number(maxHeatSquares))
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

// classes returns those that the pieces have, or else the default.
func (s *Scene) classes() []muster.Class {
	var classes []muster.Class
	for _, piece := range s.Problem.Pieces {
		if !slices.Contains(classes, piece.Class) {
			classes = append(classes, piece.Class)
		}
	}
	if slices.Sort(classes); classes == nil {
		return []muster.Class{0}
	}
	return classes
}
