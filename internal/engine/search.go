package engine

import (
	"context"

	"example.com/muster/internal/engine/landmark"
	"example.com/muster/internal/engine/ride"
	"example.com/muster/internal/engine/survey"
	"example.com/muster/internal/engine/witness"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// How many squares a kind's pieces must stand on to be a crowd, for which it pays
// to search from the candidates instead.
const totalCrowd, makespanCrowd = 768, 64

// A search solves a problem by the methods that keep a cost for every square.
type search struct {
	Settings
	crew     *workers.Pool
	p        *grid.Problem
	surveyor *survey.Surveyor
	squads   []grid.Squad
	costs    []int64
}

func newSearch(ctx context.Context, p *grid.Problem, s Settings) *search {
	surveyor, c := survey.New(s.Crew(ctx, p), p, s.Search)
	return &search{s, c, p, surveyor, p.Squads(), p.Allowed()}
}

// all prices every cell.
func (s *search) all() ([]int64, error) {
	if s.p.Passenger == nil {
		return s.costs, s.surveyor.Sweep(s.crew, s.squads, s.costs)
	}
	const sweepShare = 0.1 // waves, against two queues a carrier
	if err := s.surveyor.Sweep(s.crew.Stage(0, sweepShare), s.squads, s.costs); err != nil {
		return nil, err
	}
	pricer, err := ride.New(s.crew.Stage(sweepShare, 1), s.p, s.squads)
	if err != nil {
		return nil, err
	}
	return s.costs, pricer.Add(s.costs)
}

// best prices only as many cells as it must.
func (s *search) best() (grid.Answer, error) {
	p, early, late := s.p, s.crew.Stage(0, 0.5), s.crew.Stage(0.5, 1)
	switch {
	case p.Passenger == nil:
		late = s.crew
	case p.Makespan: // the passenger is one more latecomer, priced everywhere at once
		pricer, err := ride.New(early, p, s.squads)
		if err == nil {
			err = pricer.Add(s.costs)
		}
		if err != nil {
			return grid.Impossible, err
		}
	default:
		pricer, err := ride.New(late, p, s.squads)
		if err == nil {
			err = s.addCarriers(early, pricer)
		}
		if err != nil {
			return grid.Impossible, err
		}
		return pricer.Best(s.costs)
	}
	if err := s.addCarriers(late, nil); err != nil {
		return grid.Impossible, err
	}
	return p.Board.Cheapest(s.costs), nil
}

// addCarriers joins the cost of all but the passenger to the cells that may win,
// once any toll is added.
func (s *search) addCarriers(c *workers.Pool, passenger *ride.Pricer) error {
	rare, crowds, stacks := s.split()
	if len(crowds) == 0 {
		return s.surveyor.Sweep(c, rare, s.costs)
	}
	share := float64(len(rare)) / float64(len(rare)+totalCrowd)
	if err := s.surveyor.Sweep(c.Stage(0, share), rare, s.costs); err != nil {
		return err
	}
	if s.Budget > 0 {
		stacks = s.Budget
	}
	if s.p.Makespan {
		return witness.Narrow(c.Stage(share, 1), s.surveyor, s.p, crowds, s.costs, stacks/2)
	}
	return landmark.Narrow(c.Stage(share, 1), landmark.Task{
		Problem: s.p, Surveyor: s.surveyor, Crowds: crowds, Costs: s.costs, Passenger: passenger, Budget: stacks,
	})
}

// split sorts the kinds into rare ones and crowds, and counts the searches that
// sweeping the crowds would take.
func (s *search) split() (rare []grid.Squad, crowds [][]grid.Squad, stacks int) {
	enough := totalCrowd
	if s.p.Makespan {
		enough = makespanCrowd
	} else if allowed := len(s.p.MeetAt); allowed > 0 {
		enough = min(enough, 2*allowed+8)
	}
	for _, kindred := range grid.ByKind(s.squads) {
		if n := len(grid.ByStack(kindred)); s.Method == Narrow && n > 1 || s.Method == Auto && n >= enough {
			crowds, stacks = append(crowds, kindred), stacks+n
		} else {
			rare = append(rare, kindred...)
		}
	}
	return rare, crowds, stacks
}
