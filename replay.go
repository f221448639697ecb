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
		if weight := p.Pieces[i].weight(); weight > 0 && makespan {
			cost = max(cost, own)
		} else if weight > 0 {
			cost = grid.Add(cost, p.share(weight, own, within))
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

// replay returns the cost of each route, and of the carrier's after boarding.
func (p *Problem) replay(plan *Plan) (costs []int64, onward int64, err error) {
	if err := p.checkPlan(plan); err != nil {
		return nil, 0, err
	}
	costs = make([]int64, len(p.Pieces))
	referee, place, ride := referee{problem: p}, p.Board.place, plan.Ride
	for i, piece := range p.Pieces {
		goal, called, free := plan.Meet, "the meeting square", piece.Weight == Weightless || piece.Passenger && ride != nil
		switch {
		case p.Sites != nil && (plan.Site[i] == NoSite || piece.Weight == Weightless):
			costs[i] = grid.Never
			continue
		case p.Sites != nil:
			goal, called = plan.Sites[plan.Site[i]], "its site"
		case plan.Places != nil:
			goal, called, free = plan.Places[i], "its place", false
		}
		at, before, after := piece.At, int64(0), int64(0) // the cost before and after the passenger boards
		for m, move := range plan.Routes[i] {
			cost, why := referee.judgeMove(&piece, at, move)
			if why != "" {
				return nil, 0, &MoveError{i, m, why}
			}
			if at = move[len(move)-1]; ride != nil && ride.Carrier == i && m >= ride.After {
				after = grid.Add(after, cost)
			} else {
				before = grid.Add(before, cost)
			}
		}
		if at != goal && !free {
			return nil, 0, &MoveError{i, -1, fmt.Sprintf("it ends on %s, not on %s %s", place(at), called, place(goal))}
		}
		if speed := (grid.Speed{Distance: piece.thousandths(), Time: 1000}); p.byDistance() {
			before, after = grid.Time(before, speed), grid.Time(after, speed)
		}
		costs[i], onward = grid.Add(before, after), grid.Add(onward, after)
	}
	if passenger := p.passenger(); ride != nil {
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

// checkPlan is check, and also checks everything in a plan except its moves.
func (p *Problem) checkPlan(plan *Plan) error {
	if p.Sites == nil && plan.Sites != nil {
		p.Sites = &Siting{New: 1}
	}
	if err := p.check(); err != nil {
		return err
	}
	err := p.checkOutline(plan, p.passenger())
	if err == nil || errors.Is(err, ErrIllegalPlan) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrIllegalPlan, err)
}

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
	if p.Sites != nil {
		return p.checkSites(plan)
	} else if len(p.Pieces) == 0 {
		return nil
	}
	return cmp.Or(p.checkMeet(plan.Meet), p.checkPlaces(plan.Places, passenger))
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

// checkSites says why a plan's sites are not those that the problem asks for, or a piece has none.
func (p *Problem) checkSites(plan *Plan) error {
	existing, place := p.Sites.Existing, p.Board.place
	switch {
	case len(plan.Site) != len(p.Pieces):
		return fmt.Errorf("it needs a route and a site for each of %d pieces, and has %d and %d", len(p.Pieces), len(plan.Routes), len(plan.Site))
	case len(plan.Sites) != len(existing)+p.Sites.New:
		return fmt.Errorf("it has %d sites, and the problem %d existing and %d new", len(plan.Sites), len(existing), p.Sites.New)
	}
	for i, at := range plan.Sites {
		switch {
		case i < len(existing) && at != existing[i]:
			return fmt.Errorf("site %d is on %s, and must be the existing one on %s", i, place(at), place(existing[i]))
		case i < len(existing):
		case slices.Contains(plan.Sites[:i], at):
			return fmt.Errorf("two sites are on %s", place(at))
		case p.checkMeet(at) != nil:
			return p.checkMeet(at)
		}
	}
	for i, site := range plan.Site {
		switch weightless := p.Pieces[i].Weight == Weightless; {
		case site < NoSite || site >= len(plan.Sites):
			return &MoveError{i, -1, fmt.Sprintf("it goes to site %d, and there is none such", site)}
		case site == NoSite && !weightless && p.Objective != Coverage:
			return &MoveError{i, -1, "it goes to no site"}
		case (site == NoSite || weightless) && len(plan.Routes[i]) > 0:
			return &MoveError{i, -1, "it moves, though it has no site or no weight"}
		}
	}
	return nil
}
