package muster

import (
	"context"
	"errors"
	"fmt"

	"example.com/muster/internal/engine/infeasible"
	"example.com/muster/internal/engine/route"
)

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
	switch err := p.Board.check(); {
	case err != nil:
		return Plan{}, err
	case apart < 1:
		return Plan{}, fmt.Errorf("places %d apart: the number must be positive", apart)
	case p.Sites != nil:
		return Plan{}, errors.New("a square each is for one meeting square, not for several sites")
	case len(p.Pieces) > MaxSpread:
		return Plan{}, &LimitError{"pieces with a square each", MaxSpread}
	case p.passenger() >= 0:
		return Plan{}, &PieceError{p.passenger(), ErrSpreadPassenger}
	}
	if err := p.Board.needSearch("a square each"); err != nil {
		return Plan{}, err
	}
	o := optionsOf(options)
	o.goal = route.Goal{Apart: int32(min(apart, MaxSide)), TieBreak: p.Objective.hasSecond()}
	plan, err := s.planTo(ctx, &p, meet, o)
	if err == nil {
		plan.Places = make([]Square, len(p.Pieces))
		for i, r := range plan.Routes {
			plan.Places[i] = r.end(p.Pieces[i].At)
		}
	}
	return plan, err
}

// ErrSpreadPassenger is the error of [Spread] for a passenger.
var ErrSpreadPassenger = errors.New("a passenger cannot have a square of its own")

// A NoRoomError says that there are too few places for each piece to have its own.
type NoRoomError struct{ Reason Reason }

func (e *NoRoomError) Error() string { return e.Reason.String() }

func noRoom(p *Problem, meet Square) error {
	reason := reasonOf(p, infeasible.Crowded, 0, 0)
	reason.a.at = meet.point()
	return &NoRoomError{reason}
}

// checkPlaces says why a plan's places, if it has any, are not one for each piece.
func (p *Problem) checkPlaces(places []Square, passenger int) error {
	switch {
	case places == nil:
		return nil
	case passenger >= 0:
		return ErrSpreadPassenger
	case len(places) != len(p.Pieces):
		return fmt.Errorf("the number of places is %d, and of pieces %d", len(places), len(p.Pieces))
	}
	owners := map[Square]int{}
	for i, place := range places {
		if p.Pieces[i].Weight == Weightless {
			continue
		}
		if other, taken := owners[place]; taken {
			return fmt.Errorf("pieces %d and %d both have the place %s", other, i, p.Board.place(place))
		}
		owners[place] = i
	}
	return nil
}
