package passenger

import (
	"cmp"
	"slices"

	"example.com/muster/internal/engine/rank"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// A Ranking is a rank.Ranking for the total with a passenger. Pricing the passenger at a square takes
// several searches, so it is done only where the other pieces' total is low enough to win, lowest first.
// If that uses up the budget, the passenger is priced at every square at once.
type Ranking struct {
	pricer *Pricer
	others rank.Ranking
	floor  []int64 // by cell: a lower bound on what the passenger adds
	bounds []int64
	priced []rank.Priced
	out    []bool
	budget int // in searches
	exact  bool
}

// Rank returns the ranking of the total, given that of all but the passenger.
func (p *Pricer) Rank(others rank.Ranking, budget int) *Ranking {
	cells := p.task.Cells
	return &Ranking{pricer: p, others: others, budget: budget, floor: make([]int64, cells), bounds: slices.Clone(others.Bounds()), out: make([]bool, cells)}
}

func (r *Ranking) Bounds() []int64 { return r.bounds }

func (r *Ranking) Cheapest(skip []bool, limit int64) (rank.Priced, error) {
	for !r.exact {
		best := rank.None
		for _, p := range r.priced {
			if p.Beats(best) && p.Cost <= limit && (len(skip) == 0 || !skip[p.Cell]) {
				best = p
			}
		}
		leastFloor := int64(grid.Never)
		for cell, others := range r.others.Bounds() {
			bound := max(r.bounds[cell], grid.Add(others, r.floor[cell]))
			r.bounds[cell] = bound
			if r.out[cell] = bound > limit || !(rank.Priced{Cost: bound, Cell: cell}).Beats(best) || len(skip) > 0 && skip[cell]; !r.out[cell] {
				leastFloor = min(leastFloor, r.floor[cell])
			}
		}
		if leastFloor == grid.Never {
			return best, nil
		}
		next, err := r.others.Cheapest(r.out, min(limit, best.Cost)-leastFloor)
		if err != nil || next == rank.None {
			return best, err
		}
		if _, err := r.Price(next.Cell); err != nil {
			return best, err
		}
	}
	return rank.Least(r.bounds, skip, limit), nil
}

func (r *Ranking) Price(cell int) (int64, error) {
	p, budget := r.pricer, r.budget
	if r.exact || p.searches+2*len(p.carriers) > budget {
		err := r.All()
		return r.bounds[cell], err
	}
	cost, err := r.others.Price(cell)
	if err == nil && cost != grid.Never && p.walk[cell] > 0 {
		best := p.bestRide(cell)
		if best.cost > 0 {
			r.raiseFloor(cell, best.cost)
		}
		cost = grid.Add(cost, min(best.cost, p.walk[cell]))
	}
	p.searches += 2 // for the passes over the cells
	p.task.Stage(0, 0.5).Progress(p.searches, budget)
	r.bounds[cell], r.priced = cost, append(r.priced, rank.Priced{Cost: cost, Cell: cell})
	return cost, cmp.Or(err, p.task.Err())
}

// raiseFloor uses the cost of the ride to one square to bound the ride to every other. By the triangle
// inequality, the two differ by no more than a carrier's round trip between the squares.
func (r *Ranking) raiseFloor(meet int, ride int64) {
	p, t, s := r.pricer, r.pricer.task, &r.pricer.scratch[0]
	s.boarding = grid.Resize(s.boarding, t.Cells)
	roundTrip := s.boarding
	clear(roundTrip)
	for i, g := range task.Until(t, p.carriers) {
		if i > 0 && g.Mover == p.carriers[i-1].Mover {
			continue // the slowest comes first, and takes longest
		}
		f := t.To(g.Mover, t.Point(meet))
		if s.direct = times(s.direct, f, g.Starts[0].Speed); !g.Symmetric() {
			f = t.From(g.Mover, t.Point(meet))
		}
		for cell, there := range s.direct {
			roundTrip[cell] = max(roundTrip[cell], grid.Add(there, grid.Time(f.At(cell), g.Starts[0].Speed)))
		}
	}
	for cell, trip := range roundTrip {
		if ride == grid.Never && trip != grid.Never {
			trip = 0
		}
		r.floor[cell] = max(r.floor[cell], min(p.walk[cell], ride-trip))
	}
}

func (r *Ranking) All() error {
	if r.exact {
		return nil
	}
	if err := r.others.All(); err != nil {
		return err
	}
	r.exact, r.floor, r.out = true, nil, nil
	copy(r.bounds, r.others.Bounds())
	return r.pricer.AddTo(r.bounds)
}
