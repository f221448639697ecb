// Package landmark finds the least total of a crowd in a few dozen searches, instead of one
// from every piece.
//
// A potential gives each square a height h, such that d(p, v) >= h(p) - h(v) for every piece p
// and square v. Two sorts of search give one. The distance to a landmark, a square that has
// been priced, is tight for the pieces that pass v on their way there (Goldberg and Harrelson's
// ALT). Minus the distance from a team of pieces is tight for those that come to v first, and so
// sees a dear pocket, whose way out a landmark takes for a gain.
//
// The bound is linear in h(p), so a cluster of pieces needs only the sum of those, and takes its
// best potential as one. Once the clusters have chosen for one square, the bound is a weighted
// sum of heights, which is quick to work out for the whole box of squares round it. The boxes
// are taken from the lowest bound up. A square whose own choice of potentials does not rule it
// out is priced, and becomes a landmark.
package landmark

import (
	"container/heap"
	"errors"
	"slices"
	"sync"

	"example.com/muster/internal/engine/rank"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// A Ranking is a rank.Ranking for the total.
type Ranking struct {
	task    *task.Task
	crowds  []*crowd
	others  []int64 // the cost of the pieces in no crowd, or nil if there are none
	bounds  []int64
	claimed []bool // by cell: priced, or about to be
	boxes   []box
	scratch []scratch // by worker
	radius  int64     // later choices are likely to be within this distance of the best square
	budget  float64   // in nanoseconds, as all work here is estimated
	memory  int       // for the potentials, in bytes
	slack   float64   // the fraction taken off a sum, to cover the worst floating-point error
	sweep   func(costs []int64) error
	exact   bool

	mu          sync.Mutex // guards these, and the boxes' least and views
	freed       sync.Cond  // when a box comes back to the queue
	queue       boxQueue
	alive       int64 // boxes that may still win
	held        int   // boxes that workers have out
	priced      []rank.Priced
	best        rank.Priced
	focus       grid.Point // the best square, or at first the middle
	gaps        []int64    // for each landmark, how far its bound was below the best
	skip        []bool
	spent       float64
	sinceSearch float64 // the work spent on bounds since the last search
	spare       [][]float32
	bytes       int // that the potentials take
}

// The views may take memoryPerCell bytes per square, on a board of at least memoryCells squares. One search
// may take usualShare of what is free.
const memoryPerCell, memoryCells, usualShare = 8, 32 << 20, 1.0 / 6

var errOverBudget = errors.New("the bounds are too weak to pay")

// New returns the ranking of some crowds, given the total of all the other pieces at each cell, which it
// overwrites. After the time of budget searches it stops using bounds, and calls sweep to price the crowds everywhere.
func New(t *task.Task, crowds []grid.Group, others []int64, goal rank.Goal, budget int, sweep func(costs []int64) error) *Ranking {
	r := &Ranking{task: t, bounds: others, claimed: make([]bool, t.Cells), sweep: sweep}
	if len(crowds) < len(t.Groups) {
		r.others = slices.Clone(others)
	}
	r.scratch, r.freed.L = make([]scratch, t.Threads), &r.mu
	r.memory, r.slack = memoryPerCell*max(t.Cells, memoryCells), float64(len(t.Pieces)+8*maxViews)*0x1p-50
	r.radius = int64(min(goal.Count-1, 1<<16)) * int64(min(goal.Apart, 1<<16))
	for _, g := range crowds {
		r.crowds = append(r.crowds, &crowd{Group: g, index: len(r.crowds), fastest: fastestRounded(&g)})
		r.budget += sweepTime(&g) * float64(budget) * float64(g.Squares) / float64(task.Searches(crowds))
	}
	return r
}

func (r *Ranking) Bounds() []int64 { return r.bounds }

// othersAt returns what the pieces in no crowd pay to come to a cell, or Never if the cell is ruled out.
func (r *Ranking) othersAt(cell int) int64 {
	switch {
	case r.bounds[cell] == grid.Never:
		return grid.Never
	case r.others == nil:
		return 0
	}
	return r.others[cell]
}

func (r *Ranking) All() error {
	if r.exact {
		return nil
	}
	r.exact, r.crowds = true, nil
	for cell := range r.bounds {
		r.bounds[cell] = r.othersAt(cell)
	}
	return r.sweep(r.bounds)
}

func (r *Ranking) Price(cell int) (int64, error) {
	if r.exact || r.claimed[cell] {
		return r.bounds[cell], nil
	}
	if r.spent > r.budget {
		err := r.All()
		return r.bounds[cell], err
	}
	r.claimed[cell] = true
	err := r.price(0, cell, false)
	return r.bounds[cell], err
}

func (r *Ranking) Cheapest(skip []bool, limit int64) (rank.Priced, error) {
	if !r.exact {
		r.skip, r.best = skip, rank.Priced{Cost: min(limit, grid.TooLarge) + 1}
		err := r.search()
		if err == errOverBudget {
			err = r.All()
		}
		if err != nil {
			return rank.None, err
		}
	}
	// Every cell that is not priced now has a bound too high to win.
	return rank.Least(r.bounds, skip, limit), nil
}

func (r *Ranking) skips(cell int) bool { return len(r.skip) > 0 && r.skip[cell] }

func (r *Ranking) search() error {
	for _, p := range r.priced {
		if p.Beats(r.best) && !r.skips(p.Cell) {
			r.best = p
		}
	}
	if r.boxes == nil {
		if few, ok := r.claimFew(); ok {
			return r.task.Each(len(few), func(worker, i int) error { return r.price(worker, few[i], false) })
		}
		if err := r.prepare(); err != nil {
			return err
		}
	}
	return r.prune()
}

// prune works until no box can win.
func (r *Ranking) prune() error {
	r.queue = r.queue[:0]
	for i := range r.boxes {
		b := &r.boxes[i]
		if b.least = r.leastIn(b); b.least != rank.None {
			r.queue = append(r.queue, b)
		}
	}
	heap.Init(&r.queue)
	return r.task.Each(r.task.Threads, r.work)
}

// claimFew claims all the cells that may win, if they are so few that pricing them is less work than
// bounding.
func (r *Ranking) claimFew() (cells []int, ok bool) {
	for cell, bound := range r.bounds {
		if bound != grid.Never && !r.claimed[cell] && !r.skips(cell) {
			if cells = append(cells, cell); len(r.priced)+len(cells) > fewCandidates {
				return nil, false
			}
		}
	}
	for _, cell := range cells {
		r.claimed[cell] = true
	}
	return cells, true
}

// work raises the bounds of one box after another, and prices the squares that no bound rules out.
func (r *Ranking) work(worker, _ int) error {
	s := &r.scratch[worker]
	for round := 0; round%256 > 0 || r.task.Err() == nil; round++ {
		b, err := r.take(s)
		if b == nil {
			return err
		}
		pivot := b.least.Cell
		spent := r.raise(s, b, pivot)
		if chosen, stalled := r.decide(s, b, r.leastIn(b), spent); chosen {
			if err := r.price(worker, pivot, stalled); err != nil {
				return err
			}
		}
	}
	return r.task.Err()
}

// take returns the box with the lowest bound, and shows the worker its latest views.
// It returns nil when no box can win.
func (r *Ranking) take(s *scratch) (*box, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for ; ; r.freed.Wait() {
		switch {
		case r.spent > r.budget:
			return nil, errOverBudget
		case len(r.queue) > 0 && r.queue[0].least.Beats(r.best):
			s.views, r.held = append(s.views[:0], r.queue[0].views...), r.held+1
			r.queue[0].held = true
			return heap.Pop(&r.queue).(*box), nil
		case r.held == 0:
			return nil, nil
		}
	}
}

// decide claims a box's lowest square if raising has left it the lowest, and otherwise gives the box up. The
// lowest square of all makes the best landmark, but looking for it must not cost more than the search. Near a
// square that is being priced, a second landmark would tell nothing new, so the box waits for that one.
// Landmarks have stalled if the last three did little to lift the lowest bound towards the best cost.
func (r *Ranking) decide(s *scratch, b *box, least rank.Priced, spent float64) (chosen, stalled bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	stays, lowest := least.Cell == b.least.Cell, len(r.queue) == 0 || least.Beats(r.queue[0].least)
	b.least, r.spent, r.sinceSearch = least, r.spent+spent, r.sinceSearch+spent
	if !stays || !least.Beats(r.best) || !lowest && r.sinceSearch <= patience*r.priceTime() {
		r.putBack(b)
		return false, false
	}
	for i := range r.scratch {
		if other := &r.scratch[i]; len(other.waiting) > 0 && squaredGap(other.waiting[0].Min, b.Min) < r.alive*boxSquares/4 {
			other.waiting = append(other.waiting, b)
			return false, false
		}
	}
	r.claimed[least.Cell], r.gaps, r.sinceSearch = true, append(r.gaps, r.best.Cost-least.Cost), 0
	b.least, s.waiting = r.leastIn(b), append(s.waiting, b)
	n := len(r.gaps) - 1
	return true, n >= 3 && r.gaps[n] > r.gaps[n-3]/3*2
}

func (r *Ranking) putBack(b *box) {
	if b.held, r.held = false, r.held-1; b.least != rank.None {
		heap.Push(&r.queue, b)
	}
	r.freed.Broadcast()
}

// price searches to a claimed square, and makes it a landmark if there are boxes. Landmarks stall among dear
// pockets, so then it searches from a team as well.
func (r *Ranking) price(worker, cell int, stalled bool) error {
	t, s, cost := r.task, &r.scratch[worker], r.othersAt(cell)
	for _, c := range r.crowds {
		found := search{crowd: c, origin: t.Point(cell), sign: 1}
		if !c.Board.HasFormula(c.Kind) {
			if found.field = t.Field(worker); found.field.To(t, c.Mover, found.origin) != nil {
				break
			}
		}
		found.measure(&s.starts)
		total := found.total()
		if cost = grid.Add(cost, total); r.boxes == nil || total == grid.Never {
			continue
		}
		if r.keep(s, &found, usualShare); stalled && !c.Unit() && r.searchFrom(worker, found.team(found.outerStarts()), false) != nil {
			break
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	p := rank.Priced{Cost: cost, Cell: cell}
	r.bounds[cell], r.priced, r.spent = cost, append(r.priced, p), r.spent+r.priceTime()
	if p.Beats(r.best) && !r.skips(cell) {
		r.best, r.focus = p, t.Point(cell)
	}
	for _, b := range s.waiting {
		r.putBack(b)
	}
	s.waiting = s.waiting[:0]
	t.Stage(0, 0.5).Progress(len(r.priced), len(r.priced)+64)
	return t.Err()
}
