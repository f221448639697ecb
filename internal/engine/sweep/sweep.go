// Package sweep prices every square, with one search from each piece.
package sweep

import (
	"example.com/muster/internal/engine/crew"
	"example.com/muster/internal/engine/queue"
	"example.com/muster/internal/grid"
)

// Add joins what the squads cost at each cell to costs.
func Add(c *crew.Crew, p *grid.Problem, squads []grid.Squad, costs []int64) error {
	search := queue.New(p)
	for _, stack := range grid.ByStack(squads) {
		if err := search.From(c, stack[0].Kind, stack[0].At); err != nil {
			return err
		}
		for cell, jumps := range search.Jumps {
			if jumps < 0 {
				costs[cell] = grid.Never
			} else {
				costs[cell] = p.Combine(costs[cell], p.Cost(stack, jumps))
			}
		}
	}
	return nil
}
