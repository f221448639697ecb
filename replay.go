package muster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/muster/internal/grid"
)

// ErrIllegalPlan is what [Replay] wraps when a plan breaks the rules.
var ErrIllegalPlan = errors.New("illegal plan")

// A MoveError says where a route breaks the rules. It wraps [ErrIllegalPlan].
type MoveError struct {
	Piece int // an index of Problem.Pieces
	Move  int // an index of its Route, or -1 if it is where the route ends that is wrong
	Why   string
}

func (e *MoveError) Error() string {
	if e.Move < 0 {
		return fmt.Sprintf("piece %d: %s", e.Piece, e.Why)
	}
	return fmt.Sprintf("piece %d, move %d: %s", e.Piece, e.Move, e.Why)
}

// Unwrap returns [ErrIllegalPlan].
func (e *MoveError) Unwrap() error { return ErrIllegalPlan }

// Replay plays a plan by the rules alone, without any search, and returns what
// it costs; it does not read plan.Cost. A plan that breaks the rules gives
// [ErrIllegalPlan], as a [*MoveError] for the first route at fault.
func Replay(p Problem, plan Plan) (cost int64, err error) {
	costs, onward, err := p.replay(&plan)
	if err != nil {
		return 0, err
	}
	makespan, within := p.Objective.makespanFirst(), p.within()
	for i, own := range costs {
		switch {
		case p.Pieces[i].Weight == Weightless:
		case makespan:
			cost = max(cost, own)
		default:
			cost = grid.Add(cost, p.share(int64(max(p.Pieces[i].Weight, 1)), own, within))
		}
	}
	if plan.Ride != nil && makespan { // the carrier may have to wait
		cost = max(cost, grid.Add(costs[p.passenger()], onward))
	}
	if cost == grid.TooLarge {
		return 0, errTooLarge()
	}
	return cost, nil
}

// RouteCosts returns what each piece's route in a plan costs it, before its weight and
// without any waiting, or math.MaxInt64 if it goes to no site. Its errors are those of [Replay].
func (p Problem) RouteCosts(plan Plan) ([]int64, error) {
	costs, _, err := p.replay(&plan)
	return costs, err
}

func (p *Problem) passenger() int {
	return slices.IndexFunc(p.Pieces, func(piece Piece) bool { return piece.Passenger })
}

// replay returns the cost of each route, and of the carrier's after boarding.
func (p *Problem) replay(plan *Plan) (costs []int64, onward int64, err error) {
	if p.Sites != nil || plan.Sites != nil {
		return p.replaySites(plan)
	}
	if err := cmp.Or(p.settle(), p.Validate()); err != nil {
		return nil, 0, err
	}
	passenger, place := p.passenger(), p.Board.place
	if err := p.checkOutline(plan, passenger); err != nil {
		return nil, 0, fmt.Errorf("%w: %w", ErrIllegalPlan, err)
	}
	costs = make([]int64, len(p.Pieces))
	referee := referee{problem: p}
	for i, piece := range p.Pieces {
		at, before, after := piece.At, int64(0), int64(0) // the cost before and after the passenger boards
		for m, move := range plan.Routes[i] {
			cost, why := referee.judgeMove(&piece, at, move)
			if why != "" {
				return nil, 0, &MoveError{i, m, why}
			}
			if at = move[len(move)-1]; plan.Ride != nil && plan.Ride.Carrier == i && m >= plan.Ride.After {
				after = grid.Add(after, cost)
			} else {
				before = grid.Add(before, cost)
			}
		}
		if plan.Places != nil && at != plan.Places[i] {
			return nil, 0, &MoveError{i, -1, fmt.Sprintf("it ends on %s, not on its place %s", place(at), place(plan.Places[i]))}
		}
		if at != plan.Meet && plan.Places == nil && piece.Weight != Weightless && (i != passenger || plan.Ride == nil) {
			return nil, 0, &MoveError{i, -1, fmt.Sprintf("it ends on %s, not on the meeting square %s", place(at), place(plan.Meet))}
		}
		if speed := (grid.Speed{Distance: piece.thousandths(), Time: 1000}); referee.byDistance() {
			before, after = grid.Time(before, speed), grid.Time(after, speed)
		}
		costs[i], onward = grid.Add(before, after), grid.Add(onward, after)
	}
	if ride := plan.Ride; ride != nil {
		waits := plan.Routes[passenger].end(p.Pieces[passenger].At)
		if calls := plan.Routes[ride.Carrier][:ride.After].end(p.Pieces[ride.Carrier].At); waits != calls {
			return nil, 0, &MoveError{passenger, -1, fmt.Sprintf("it waits on %s, but its carrier is then on %s", place(waits), place(calls))}
		}
	}
	return costs, onward, nil
}

func (r Route) end(start Square) Square {
	if len(r) == 0 {
		return start
	}
	last := r[len(r)-1]
	return last[len(last)-1]
}

// checkOutline checks everything in a plan except its moves.
func (p *Problem) checkOutline(plan *Plan, passenger int) error {
	switch ride := plan.Ride; {
	case len(plan.Routes) != len(p.Pieces):
		return fmt.Errorf("the number of routes is %d, and of pieces %d", len(plan.Routes), len(p.Pieces))
	case ride == nil:
	case passenger < 0:
		return errors.New("it has a ride, but no piece is the passenger")
	case ride.Carrier < 0 || ride.Carrier >= len(p.Pieces):
		return fmt.Errorf("the carrier is piece %d, and there is none such", ride.Carrier)
	case ride.Carrier == passenger:
		return errors.New("the passenger cannot carry itself")
	case ride.After < 0 || ride.After > len(plan.Routes[ride.Carrier]):
		return fmt.Errorf("the ride starts after %d of the carrier's moves, and it makes %d", ride.After, len(plan.Routes[ride.Carrier]))
	}
	if len(p.Pieces) == 0 {
		return nil
	}
	return cmp.Or(p.checkMeet(plan.Meet), p.checkPlaces(plan.Places, passenger))
}
