package muster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/muster/internal/engine/route"
)

// A Plan says how every piece gets to one square.
type Plan struct {
	Meet   Square
	Cost   int64
	Routes []Route // one for each of Problem.Pieces
	Ride   *Ride   // nil unless the passenger is carried
}

// A Route is one piece's moves, in order. A carried passenger's route ends where
// it boards.
type Route []Move

// A Move is the squares on which its jumps land: from one, up to the piece's speed.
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
// It takes one search for each kind of piece, and with a passenger about two more
// for each kind and speed. Then each jump costs a look at the squares that it
// could land on, which for a slider are whole lines.
//
// Besides the errors of [Solve] it returns [ErrOffBoard], [ErrOnWall] or
// [ErrCannotMeet] for the square, and a [*LimitError] past [MaxPlanJumps].
// With no pieces the plan is empty, whatever the square.
func PlanTo(ctx context.Context, p Problem, meet Square, options ...Option) (Plan, error) {
	l, err := lower(&p)
	if err != nil {
		return Plan{}, err
	}
	defer l.release()
	if err := ctx.Err(); err != nil || len(p.Pieces) == 0 {
		return Plan{Meet: meet}, err
	}
	if err := p.checkMeet(meet); err != nil {
		return Plan{}, err
	}
	found, err := route.To(settingsOf(options).Crew(ctx, &l.Problem), &l.Problem, meet.point(), MaxPlanJumps)
	if cutOff, ok := errors.AsType[*route.UnreachableError](err); ok {
		piece := p.Pieces[l.index(cutOff.Piece)]
		return Plan{}, fmt.Errorf("%w on %s: %s cannot reach it", ErrCannotMeet, p.Board.Name(meet), p.Board.describe(piece.Kind, piece.At))
	}
	if errors.Is(err, route.ErrTooLong) {
		return Plan{}, &LimitError{"jumps in a plan", MaxPlanJumps}
	}
	if err != nil {
		return Plan{}, err
	}
	return l.raise(&p, meet, found), nil
}

// checkMeet says why the problem forbids meeting on a square, or returns nil.
func (p *Problem) checkMeet(meet Square) error {
	if err := p.Board.checkOpen(meet); err != nil {
		return fmt.Errorf("meeting square %w", err)
	}
	if len(p.MeetAt) > 0 && !slices.Contains(p.MeetAt, meet) {
		return fmt.Errorf("%w on %s: it is not an allowed meeting square", ErrCannotMeet, p.Board.Name(meet))
	}
	return nil
}

// raise turns the engine's paths of jumps into routes of moves.
func (l *lowered) raise(p *Problem, meet Square, found route.Plan) Plan {
	plan := Plan{Meet: meet, Routes: make([]Route, len(p.Pieces))}
	for piece, path := range found.Paths {
		i := l.index(piece)
		plan.Routes[i] = routeOf(path, p.Pieces[i].Speed)
	}
	if found.Carrier >= 0 {
		i := l.index(found.Carrier)
		plan.Ride = &Ride{Carrier: i, After: len(plan.Routes[i])}
		plan.Routes[i] = append(plan.Routes[i], routeOf(found.Onward, p.Pieces[i].Speed)...)
	}
	plan.Cost = plan.price(p.Objective, l.passengerIndex)
	return plan
}

func routeOf(path route.Path, speed int) Route {
	squares, speed := make(Move, len(path)), max(speed, 1)
	for i, at := range path {
		squares[i] = squareOf(at)
	}
	return slices.AppendSeq(make(Route, 0, (len(path)+speed-1)/speed), slices.Chunk(squares, speed))
}

// price counts a legal plan's moves. The passenger's index matters only if it rides.
func (plan *Plan) price(objective Objective, passenger int) int64 {
	var total, longest int
	for _, r := range plan.Routes {
		total, longest = total+len(r), max(longest, len(r))
	}
	if objective == Total {
		return int64(total)
	}
	if ride := plan.Ride; ride != nil {
		setOff := max(ride.After, len(plan.Routes[passenger]))
		longest = max(longest, setOff+len(plan.Routes[ride.Carrier])-ride.After)
	}
	return int64(longest)
}
