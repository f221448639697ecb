// Package engine chooses the method that suits a problem. All are exact.
package engine

import (
	"context"

	"example.com/muster/internal/engine/crew"
	"example.com/muster/internal/engine/ride"
	"example.com/muster/internal/engine/sweep"
	"example.com/muster/internal/grid"
)

// Settings are a caller's choices. None of them changes the answer.
type Settings struct {
	Threads  int
	Progress func(float64)
}

// Crew returns the threads and the progress report that s asks for.
func (s Settings) Crew(ctx context.Context) *crew.Crew { return crew.New(ctx, s.Threads, s.Progress) }

// Solve returns the best answer to p; its cost is Never if there is none.
func Solve(ctx context.Context, p *grid.Problem, s Settings) (grid.Answer, error) {
	c, squads, costs := s.Crew(ctx), p.Squads(), p.Allowed()
	if err := sweep.Add(c, p, squads, costs); err != nil || p.Passenger == nil {
		return p.Board.Cheapest(costs), err
	}
	pricer, err := ride.New(c, p, squads)
	if err != nil {
		return grid.Impossible, err
	}
	return pricer.Best(costs)
}

// Costs returns the cost of meeting on each cell.
func Costs(ctx context.Context, p *grid.Problem, s Settings) ([]int64, error) {
	c, squads, costs := s.Crew(ctx), p.Squads(), p.Allowed()
	if err := sweep.Add(c, p, squads, costs); err != nil || p.Passenger == nil {
		return costs, err
	}
	pricer, err := ride.New(c, p, squads)
	if err != nil {
		return nil, err
	}
	return costs, pricer.Add(costs)
}
