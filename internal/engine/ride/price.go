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

// Best returns the best answer, given the carriers' costs at every cell that may
// be it and Never elsewhere. It overwrites costs.
//
// A toll is never negative, so only squares that can still win need one. They
// are tried cheapest first, until the rest would take more searches than Add.
func (r *Pricer) Best(costs []int64) (grid.Answer, error) {
	board, best := r.p.Board, grid.Impossible
	for spare := len(r.carriers); ; spare -= len(r.classes) {
		next := board.Cheapest(costs)
		if next.Cost == grid.Never || !next.Beats(best) {
			return best, nil
		}
		// A few tries often find a toll low enough to rule out most contenders.
		exploring := len(r.carriers)-spare < min(len(r.carriers)/4, 8*len(r.classes))
		if r.p.Makespan || !exploring && contenders(costs, best)*len(r.classes) > spare {
			break
		}
		priced, err := r.Price(next)
		if err != nil {
			return best, err
		}
		if priced.Beats(best) {
			best = priced
		}
		costs[board.Cell(next.At)] = grid.Never
		r.crew.Progress(len(r.carriers)-spare, 2*len(r.carriers))
	}
	err := r.Add(costs)
	if rest := board.Cheapest(costs); rest.Beats(best) {
		best = rest
	}
	return best, err
}

func contenders(costs []int64, best grid.Answer) (n int) {
	for _, cost := range costs {
		if cost <= best.Cost && cost != grid.Never {
			n++
		}
	}
	return n
}

// Price adds the toll to the carriers' total at one square, in two searches for
// each kind and speed.
func (r *Pricer) Price(others grid.Answer) (grid.Answer, error) {
	toll, _, err := r.toll(others.At)
	return grid.Answer{Cost: r.join(others.Cost, toll), At: others.At}, err
}

// toll also returns the best carrier, or nil if walking is no worse. Distances
// are symmetric, so carrying from the meeting square prices all of a class.
func (r *Pricer) toll(meet grid.Point) (toll int32, carrier *grid.Piece, err error) {
	b, board := r.bench(0), r.p.Board
	toll = r.walk[board.Cell(meet)]
	for _, class := range r.classes {
		if toll == 0 {
			break
		}
		if err := r.carry(b, &class[0].Piece, meet); err != nil {
			return 0, nil, err
		}
		for i := range class {
			cell := board.Cell(class[i].At)
			if detour := b.laden[cell] - b.own[cell]; b.laden[cell] >= 0 && least(toll, detour) != toll {
				toll, carrier = detour, &class[i].Piece
			}
		}
	}
	return toll, carrier, nil
}
