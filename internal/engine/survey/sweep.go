package survey

import (
	"context"
	"sync/atomic"

	"example.com/muster/internal/engine/wave"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// A tally is what one worker's searches cost together, at each square. Either
// part is nil until it is needed.
type tally struct {
	waves  *wave.Numbers
	queues []int64
}

// Sweep joins what the ordered squads cost at each cell to costs, with one search
// for each stack of them.
func (s *Surveyor) Sweep(c *workers.Pool, squads []grid.Squad, costs []int64) error {
	stacks, tallies := grid.ByStack(squads), make([]tally, c.Threads)
	tallies[0].queues = costs
	var done atomic.Int64
	err := c.Each(len(stacks), func(worker, i int) error {
		defer func() { c.Progress(int(done.Add(1)), len(stacks)) }()
		return s.count(c, s.Field(worker), stacks[i], &tallies[worker])
	})
	if err != nil {
		return err
	}
	waves := tallies[0].waves
	for _, t := range tallies[1:] {
		for cell, cost := range t.queues {
			costs[cell] = s.p.Combine(costs[cell], cost)
		}
		if waves == nil {
			waves = t.waves
		} else if t.waves != nil {
			waves.Join(t.waves, s.p.Makespan)
		}
	}
	if waves == nil {
		return nil
	}
	return s.unpack(c, waves, costs)
}

func (s *Surveyor) count(ctx context.Context, f *Field, stack []grid.Squad, t *tally) error {
	p := s.p
	cost := func(jumps int32) int64 { return p.Cost(stack, jumps) }
	if err := f.search(ctx, stack[0].Kind, stack[0].At, cost); err != nil {
		return err
	}
	if f.byWave {
		if t.waves == nil {
			t.waves = wave.NewTally(s.layout())
		}
		t.waves.Join(&f.wave.Numbers, p.Makespan)
		return nil
	}
	if t.queues == nil {
		t.queues = make([]int64, p.Board.Cells())
	}
	known := make([]int64, min(f.queue.Farthest()+1, 4096)) // a division a level, not a square
	for jumps := range known {
		known[jumps] = cost(int32(jumps))
	}
	for cell, jumps := range f.queue.Jumps {
		switch {
		case jumps < 0:
			t.queues[cell] = grid.Never
		case int(jumps) < len(known):
			t.queues[cell] = p.Combine(t.queues[cell], known[jumps])
		default:
			t.queues[cell] = p.Combine(t.queues[cell], cost(jumps))
		}
	}
	return nil
}

// unpack joins the numbers to costs.
func (s *Surveyor) unpack(c *workers.Pool, numbers *wave.Numbers, costs []int64) error {
	const rowsAtOnce = 32
	b := s.p.Board
	return c.Each((b.H+rowsAtOnce-1)/rowsAtOnce, func(worker, i int) error {
		row := s.Field(worker).row
		for y := i * rowsAtOnce; y < min(b.H, (i+1)*rowsAtOnce); y++ {
			numbers.Row(y, row)
			line := costs[y*b.W:][:len(row)]
			for x, cost := range row {
				line[x] = s.p.Combine(line[x], cost&grid.Never) // -1 becomes Never
			}
		}
		return nil
	})
}
