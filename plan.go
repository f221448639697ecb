package muster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/muster/internal/engine/assign"
	"example.com/muster/internal/engine/infeasible"
	"example.com/muster/internal/engine/route"
	"example.com/muster/internal/grid"
)

// A Plan says how every piece gets to one square, or to its site.
type Plan struct {
	Meet   Square
	Cost   int64
	Routes []Route // one for each of Problem.Pieces
	Ride   *Ride   // nil unless the passenger is carried

	// For a problem with a [Siting], these take the place of Meet.
	Sites []Square // the existing ones, and then the new
	Site  []int    // for each piece, an index of Sites, or under [Coverage] perhaps [NoSite]

	// Places, unless nil, has the square on which each route ends. See [Spread].
	Places []Square
}

// A Route is one piece's moves, in order. A carried passenger's route ends where
// it boards.
type Route []Move

// A Move is the squares on which its jumps land: from one, up to the piece's speed. On a
// board with terrain it is one jump, or under Turns as many as the speed pays for.
type Move []Square

// A Ride says who carries the passenger. For the makespan, whichever of the two
// comes first to the boarding square waits for the other.
type Ride struct {
	Carrier int // an index of Problem.Pieces
	After   int // how many moves the carrier has made when the passenger boards
}

// PlanTo returns a cheapest plan for meeting on a square: usually the one that
// [Solve] found, but any will do. Which of several equally good plans it gives
// may change between releases.
//
// It takes one search for each kind and class of piece, no wider than the pieces need, and
// with a passenger about two more for each kind and speed. Of equally cheap routes it
// prefers those with few changes of direction.
//
// Besides the errors of [Solve] it returns [ErrOffBoard], [ErrOnWall] or
// [ErrCannotMeet] for the square, and a [*LimitError] past [MaxPlanJumps].
// With no pieces the plan is empty, whatever the square.
func PlanTo(ctx context.Context, p Problem, meet Square, options ...Option) (Plan, error) {
	s := borrow()
	defer s.giveBack()
	return s.PlanTo(ctx, p, meet, options...)
}

// PlanTo is the function [PlanTo]. The plan is the caller's to keep.
func (s *Solver) PlanTo(ctx context.Context, p Problem, meet Square, options ...Option) (Plan, error) {
	return s.plan(ctx, &p, meet, 0, optionsOf(options))
}

// Spread returns a plan that ends every piece on a square of its own, round a meeting square.
//
// A piece may end on any square from which the meeting square costs it R or less, ignoring its speed, and
// whose offsets from the meeting square are multiples of apart. R is the least radius that leaves each
// piece a different square that it can reach. Among such plans, this is the best under the objective.
// A [Weightless] piece stays where it is. Routes may cross.
//
// It takes two narrow searches for each piece. Under Turns, a piece for which some square is
// too dear searches the whole board.
//
// It takes up to [MaxSpread] pieces and no passenger. Besides the errors of [PlanTo] it returns a [*NoRoomError].
func Spread(ctx context.Context, p Problem, meet Square, apart int, options ...Option) (Plan, error) {
	s := borrow()
	defer s.giveBack()
	return s.Spread(ctx, p, meet, apart, options...)
}

// Spread is the function [Spread]. The plan is the caller's to keep.
func (s *Solver) Spread(ctx context.Context, p Problem, meet Square, apart int, options ...Option) (Plan, error) {
	switch err := p.Board.needSearch("a square each"); {
	case apart < 1:
		return Plan{}, fmt.Errorf("places %d apart: the number must be positive", apart)
	case p.Sites != nil:
		return Plan{}, errors.New("a square each is for one meeting square, not for several sites")
	case len(p.Pieces) > MaxSpread:
		return Plan{}, &LimitError{"pieces with a square each", MaxSpread}
	case p.passenger() >= 0:
		return Plan{}, &PieceError{p.passenger(), ErrSpreadPassenger}
	case err != nil:
		return Plan{}, err
	}
	plan, err := s.plan(ctx, &p, meet, min(apart, MaxSide), optionsOf(options))
	if err == nil {
		plan.Places = make([]Square, len(p.Pieces))
		for i, r := range plan.Routes {
			plan.Places[i] = r.end(p.Pieces[i].At)
		}
	}
	return plan, err
}

// A NoRoomError says that there are too few places for each piece to have its own.
type NoRoomError struct{ Reason Reason }

func (e *NoRoomError) Error() string { return e.Reason.String() }

// plan is Spread, or PlanTo if apart is 0.
func (s *Solver) plan(ctx context.Context, p *Problem, meet Square, apart int, o options) (Plan, error) {
	if err := cmp.Or(s.lower(p), ctx.Err()); err != nil || len(p.Pieces) == 0 {
		return Plan{Meet: meet}, err
	}
	if err := p.checkMeet(meet); err != nil {
		return Plan{}, err
	}
	goal := route.Goal{Meet: meet.point(), Apart: int32(apart), TieBreak: p.Objective.hasSecond()}
	found, err := s.engine.Plan(ctx, &s.problem, goal, o.maxJumps-o.spentJumps, o.Settings)
	if cutOff, ok := errors.AsType[*route.UnreachableError](err); ok {
		b, piece := p.Board, p.Pieces[s.index(cutOff.Piece)]
		return Plan{}, fmt.Errorf("%w on %s: %s cannot reach it", ErrCannotMeet, b.place(meet), describe(b.kindOf(piece.Kind), b.place(piece.At), b.isMap()))
	}
	switch {
	case err == route.ErrTooLong:
		return Plan{}, &LimitError{"jumps in a plan", int64(o.maxJumps)}
	case err == route.ErrNoRoom:
		reason := reasonOf(p, infeasible.Crowded)
		reason.culprits[0].at = goal.Meet
		return Plan{}, &NoRoomError{reason}
	case err != nil:
		return Plan{}, err
	case found.Cost == grid.TooLarge && apart > 0:
		return Plan{}, &LimitError{"units in a spread", assign.MaxTotal}
	case found.Cost == grid.TooLarge:
		return Plan{}, errTooLarge()
	}
	return s.planOf(p, meet, found), nil
}

// checkMeet says why the problem forbids meeting on a square, or returns nil.
func (p *Problem) checkMeet(meet Square) error {
	if err := p.Board.checkOpen(meet); err != nil {
		return fmt.Errorf("meeting square %w", err)
	}
	if len(p.MeetAt) > 0 && !slices.Contains(p.MeetAt, meet) {
		return fmt.Errorf("%w on %s: it is not an allowed meeting square", ErrCannotMeet, p.Board.place(meet))
	}
	return nil
}

// planOf turns the engine's jumps into routes of moves. All the routes share one array of squares and one
// of moves.
func (l *lowered) planOf(p *Problem, meet Square, found *route.Plan) Plan {
	squares := make([]Square, len(found.Jumps))
	for i, jump := range found.Jumps {
		squares[i] = squareOf(jump.To)
	}
	// A move goes on for as long as the piece's speed pays for the next jump.
	oneJump, point := p.byDistance(), max(l.problem.Points, 1)
	cut := func(leg route.Leg, piece *Piece, yield func(Move)) {
		for first, end := leg.First, leg.First; first < leg.End; first = end {
			left := piece.thousandths()*point/1000 - found.Jumps[first].Cost
			for end++; end < leg.End && !oneJump && left >= found.Jumps[end].Cost; end++ {
				left -= found.Jumps[end].Cost
			}
			yield(squares[first:end:end])
		}
	}
	count := 0 // first, as a fast piece has far fewer moves than jumps
	for piece, leg := range found.Legs {
		cut(leg, &p.Pieces[l.index(piece)], func(Move) { count++ })
	}

	plan := Plan{Meet: meet, Cost: found.Cost, Routes: make([]Route, len(p.Pieces))}
	moves := make([]Move, 0, count+int(found.Onward.End-found.Onward.First))
	add := func(m Move) { moves = append(moves, m) }
	for piece, leg := range found.Legs {
		i, first := l.index(piece), len(moves)
		if cut(leg, &p.Pieces[i], add); piece == found.Carrier {
			plan.Ride = &Ride{Carrier: i, After: len(moves) - first}
			cut(found.Onward, &p.Pieces[i], add)
		}
		plan.Routes[i] = slices.Clip(moves[first:])
	}
	return plan
}

// PlanSites returns a cheapest route for each piece to its site in a placement, which is
// usually the one that [Locate] found. It takes a [PlanTo] for each site, and has its errors.
func PlanSites(ctx context.Context, p Problem, placement Placement, options ...Option) (Plan, error) {
	plan := Plan{Sites: squaresOf(placement.Sites), Routes: make([]Route, len(p.Pieces))}
	for _, j := range placement.Journeys {
		plan.Site = append(plan.Site, j.Site)
	}
	if err := p.checkPlan(&plan); err != nil {
		return Plan{}, err
	}
	bySite := make([][]int, len(plan.Sites))
	for i, site := range plan.Site {
		if site != NoSite && p.Pieces[i].Weight != Weightless {
			bySite[site] = append(bySite[site], i)
		}
	}
	s, o, part := borrow(), optionsOf(options), p.withoutSiting()
	defer s.giveBack()
	o.Progress = nil // it would start again from 0 for each site
	for site, pieces := range bySite {
		part.Pieces, part.MeetAt = nil, nil
		for _, i := range pieces {
			part.Pieces = append(part.Pieces, p.Pieces[i])
		}
		found, err := s.plan(ctx, &part, plan.Sites[site], 0, o)
		if err != nil {
			return Plan{}, err
		}
		for k, route := range found.Routes {
			plan.Routes[pieces[k]] = route
			for _, move := range route {
				o.spentJumps += len(move)
			}
		}
		plan.Ride = found.Ride // only a single site can have one
	}
	var err error
	plan.Cost, err = Replay(p, plan)
	return plan, err
}
