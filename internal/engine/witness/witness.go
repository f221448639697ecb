// Package witness finds the least makespan of a crowd from the few pieces that decide it.
//
// The makespan of some of the pieces is a lower bound on the makespan of all. So take the square with the
// lowest bound, and search inward to it to find the last piece to arrive. If that piece is no later than
// the bound, the square is the answer. Otherwise the piece is a witness against the square, and is added
// to the pieces that make the bound.
package witness

import (
	"cmp"

	"example.com/muster/internal/engine/rank"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// roundSearches is about what a round's passes over the board cost, in searches.
const roundSearches = 6

// Worthwhile reports whether this method is likely to need fewer searches for a group than a sweep would.
func Worthwhile(g *grid.Group, allowed int) bool {
	if g.Unit() {
		return g.Squares >= 64
	}
	return g.Squares >= 24 || allowed > 0 && g.Squares > 2*allowed
}

// A Ranking is a rank.Ranking for the makespan.
type Ranking struct {
	task          *task.Task
	crowds        []grid.Group // empty once they are swept
	bounds        []int64
	spent, budget int
	sweep         func(costs []int64) error
}

// New returns the ranking of some crowds, given the makespan of all the other pieces at each cell. After
// budget searches it stops looking for witnesses, and calls sweep to price the crowds everywhere.
func New(t *task.Task, crowds []grid.Group, others []int64, budget int, sweep func(costs []int64) error) *Ranking {
	return &Ranking{task: t, crowds: crowds, bounds: others, budget: budget, sweep: sweep}
}

func (r *Ranking) Bounds() []int64 { return r.bounds }

func (r *Ranking) Cheapest(skip []bool, limit int64) (rank.Priced, error) {
	for {
		best := rank.Least(r.bounds, skip, limit)
		if best == rank.None {
			return best, nil
		}
		if cost, err := r.Price(best.Cell); err != nil || cost == best.Cost {
			return best, err
		}
	}
}

func (r *Ranking) Price(cell int) (int64, error) {
	if r.spent += 2*len(r.crowds) + roundSearches; r.spent > r.budget {
		err := r.All()
		return r.bounds[cell], err
	}
	t := r.task
	t.Stage(0, 0.5).Progress(r.spent, r.budget)
	var witnesses []grid.Group
	for _, crowd := range task.Until(t, r.crowds) {
		f, last, latest := t.To(crowd.Mover, t.Point(cell)), -1, r.bounds[cell]
		for i, s := range crowd.Starts {
			if time := grid.Time(f.At(t.Cell(s.At)), s.Speed); time > latest {
				last, latest = i, time
			}
		}
		if last >= 0 {
			witnesses = append(witnesses, grid.Group{Mover: crowd.Mover, Starts: crowd.Starts[last : last+1]})
		}
	}
	_, err := t.Stage(0, 0).Sweep(witnesses, r.bounds)
	return r.bounds[cell], cmp.Or(err, t.Err())
}

func (r *Ranking) All() error {
	if len(r.crowds) == 0 {
		return nil
	}
	r.crowds = nil
	return r.sweep(r.bounds)
}
