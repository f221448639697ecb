package muster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/muster/internal/grid"
)

// PlanSites returns a cheapest route for each piece to its site in a placement, which is
// usually the one that [Locate] found. It takes a [PlanTo] for each site, and has its errors.
func PlanSites(ctx context.Context, p Problem, placement Placement, options ...Option) (Plan, error) {
	plan := Plan{Sites: squaresOf(placement.Sites), Routes: make([]Route, len(p.Pieces))}
	for _, j := range placement.Journeys {
		plan.Site = append(plan.Site, j.Site)
	}
	parts, err := p.bySite(&plan)
	if err != nil {
		return Plan{}, err
	}
	s, o := borrow(), optionsOf(options)
	defer s.giveBack()
	limit := o.maxJumps
	o.Progress = nil // it would start again from 0 for each site
	for site, part := range parts {
		found, err := s.planTo(ctx, &part.Problem, plan.Sites[site], o)
		if tooLong, ok := errors.AsType[*LimitError](err); ok && tooLong.Limit == int64(o.maxJumps) {
			tooLong.Limit = int64(limit)
		}
		if err != nil {
			return Plan{}, err
		}
		for k, route := range found.Routes {
			plan.Routes[part.indices[k]] = route
			for _, move := range route {
				o.maxJumps -= len(move)
			}
		}
		plan.Ride = found.Ride // only a single site can have one
	}
	plan.Cost, err = Replay(p, plan)
	return plan, err
}

// A part is the problem of the pieces that go to one site.
type part struct {
	Problem
	indices []int // of its pieces, in the whole problem
}

// bySite splits a problem into one for each site of a plan. It checks the problem, and everything in the
// plan except its moves.
func (p *Problem) bySite(plan *Plan) ([]part, error) {
	if p.Sites == nil {
		p.Sites = &Siting{New: 1}
	}
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if err := p.checkSites(plan); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrIllegalPlan, err)
	}
	empty := part{Problem: p.withoutSiting()}
	empty.Pieces, empty.MeetAt = nil, nil
	parts := slices.Repeat([]part{empty}, len(plan.Sites))
	for i, site := range plan.Site {
		switch weightless := p.Pieces[i].Weight == Weightless; {
		case site < NoSite || site >= len(parts):
			return nil, &MoveError{i, -1, fmt.Sprintf("it goes to site %d, and there is none such", site)}
		case site != NoSite && !weightless:
			parts[site].Pieces, parts[site].indices = append(parts[site].Pieces, p.Pieces[i]), append(parts[site].indices, i)
		case p.Objective != Coverage && !weightless:
			return nil, &MoveError{i, -1, "it goes to no site"}
		case len(plan.Routes[i]) > 0:
			return nil, &MoveError{i, -1, "it moves, though it has no site or no weight"}
		}
	}
	return parts, nil
}

func (p *Problem) checkSites(plan *Plan) error {
	existing, place := p.Sites.Existing, p.Board.place
	switch {
	case len(plan.Routes) != len(p.Pieces) || len(plan.Site) != len(p.Pieces):
		return fmt.Errorf("it needs a route and a site for each of %d pieces, and has %d and %d", len(p.Pieces), len(plan.Routes), len(plan.Site))
	case len(plan.Sites) != len(existing)+p.Sites.New:
		return fmt.Errorf("it has %d sites, and the problem %d existing and %d new", len(plan.Sites), len(existing), p.Sites.New)
	case plan.Ride != nil && !p.hasOneSite():
		return errors.New("it has a ride, but no piece is the passenger")
	}
	for i, at := range plan.Sites {
		switch {
		case i < len(existing) && at != existing[i]:
			return fmt.Errorf("site %d is on %s, and must be the existing one on %s", i, place(at), place(existing[i]))
		case i < len(existing):
		case slices.Contains(plan.Sites[:i], at):
			return fmt.Errorf("two sites are on %s", place(at))
		default:
			if err := p.checkMeet(at); err != nil {
				return err
			}
		}
	}
	return nil
}

// replaySites is replay for a problem that has a siting. A piece with no site or no weight costs Never.
func (p *Problem) replaySites(plan *Plan) (costs []int64, onward int64, err error) {
	parts, err := p.bySite(plan)
	if err != nil {
		return nil, 0, err
	}
	costs = slices.Repeat([]int64{grid.Never}, len(p.Pieces))
	for site, part := range parts {
		meeting := Plan{Meet: plan.Sites[site], Ride: plan.Ride}
		for _, i := range part.indices {
			meeting.Routes = append(meeting.Routes, plan.Routes[i])
		}
		var own []int64
		if own, onward, err = part.replay(&meeting); err != nil {
			if fault, ok := errors.AsType[*MoveError](err); ok {
				fault.Piece = part.indices[fault.Piece]
			}
			return nil, 0, err
		}
		for k, i := range part.indices {
			costs[i] = own[k]
		}
	}
	return costs, onward, nil
}
