package ride

import (
	"slices"
	"sync"

	"example.com/muster/internal/grid"
)

// Add joins the passenger's share to the carriers' costs at every cell. It takes
// two searches a carrier; for the makespan, two for all of one kind and speed,
// since the first to come is the best to ride.
func (r *Pricer) Add(costs []int64) error {
	groups := r.classes
	if !r.p.Makespan {
		groups = slices.Collect(slices.Chunk(r.carriers, 1))
	}
	var mu sync.Mutex
	shares, done := slices.Clone(r.walk), 0
	err := r.crew.Each(len(groups), func(worker, i int) error {
		b := r.bench(worker)
		if err := r.carry(b, &groups[i][0].Piece, grid.Squares(groups[i])...); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		for cell, share := range b.laden {
			if share >= 0 && !r.p.Makespan {
				share -= b.own[cell]
			}
			shares[cell] = least(shares[cell], share)
		}
		done++
		r.crew.Progress(done, len(groups))
		return nil
	})
	for cell, share := range shares {
		costs[cell] = r.join(costs[cell], share)
	}
	return err
}

// Best returns the least total, given the carriers' at every cell that may have it
// and Never elsewhere. It overwrites costs.
//
// Only squares that can still win need a toll. They are tried cheapest first,
// until the rest would take more searches than Add.
func (r *Pricer) Best(costs []int64) (grid.Answer, error) {
	board, best := r.p.Board, grid.Impossible
	for spare := len(r.carriers); ; spare -= len(r.classes) {
		next, count := r.contenders(costs, best)
		if count == 0 {
			return best, nil
		}
		// A few tries often find a toll that rules out most contenders.
		exploring := len(r.carriers)-spare < min(len(r.carriers)/4, 8*len(r.classes))
		if !exploring && count*len(r.classes) > spare {
			break
		}
		priced, err := r.Price(grid.Answer{Cost: costs[next], At: board.Point(next)})
		if err != nil {
			return best, err
		}
		if priced.Beats(best) {
			best = priced
		}
		costs[next] = grid.Never
		r.crew.Progress(len(r.carriers)-spare, 2*len(r.carriers))
	}
	err := r.Add(costs)
	if rest := board.Cheapest(costs); rest.Beats(best) {
		best = rest
	}
	return best, err
}

// contenders counts the cells that may beat best, and returns the most promising.
func (r *Pricer) contenders(costs []int64, best grid.Answer) (first, count int) {
	lowest, bestCell := int64(grid.Never), r.p.Board.Cell(best.At)
	for cell, cost := range costs {
		if cost = r.atLeast(cell, cost); cost < best.Cost || cost == best.Cost && cell < bestCell {
			if count++; cost < lowest {
				first, lowest = cell, cost
			}
		}
	}
	return first, count
}
