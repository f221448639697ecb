package sites

import (
	"slices"

	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// A demand is the pieces that a new site could help, and what they pay. Pieces that share a
// square, a mover and a speed are one piece here.
type demand struct {
	*task.Task
	Question
	pieces []grid.Start
	before []int64 // by piece: its time to the nearest existing site
	weight int64   // the total weight of the pieces
	crowds []crowd

	// parts is how many parts a unit of cost is divided into, so that prices can be finer than costs.
	parts int64
}

// A crowd is the pieces of one mover, in reading order.
type crowd struct {
	grid.Mover
	first, end int
}

func newDemand(t *task.Task, q Question) *demand {
	d := &demand{Task: t, Question: q, parts: 1}
	for _, g := range task.Until(t, t.Groups) {
		f, c := t.Search(0, inward(g.Mover, q.Existing...)), crowd{Mover: g.Mover, first: len(d.pieces)}
		d.pieces, d.before = slices.Grow(d.pieces, len(g.Starts)), slices.Grow(d.before, len(g.Starts))
		for _, s := range g.Starts {
			if time := timeOf(f, &s); time > 0 && (!q.Coverage || time > q.Within) {
				d.pieces, d.before, d.weight = append(d.pieces, s), append(d.before, time), d.weight+s.Weight
			}
		}
		if c.end = len(d.pieces); c.end > c.first {
			d.crowds = append(d.crowds, c)
		}
	}
	return d
}

// cost returns what a piece pays for a journey that takes some time.
func (d *demand) cost(piece int, time int64) int64 {
	weight := d.pieces[piece].Weight * d.parts
	switch {
	case !d.Coverage:
		return grid.Times(time, weight)
	case time > d.Within:
		return weight
	}
	return 0
}

// most returns what a piece pays without any new site.
func (d *demand) most(piece int) int64 { return d.cost(piece, d.before[piece]) }

// radius returns the longest time for which a piece pays less than price, which must be positive.
func (d *demand) radius(piece int, price int64) int64 {
	if d.Coverage {
		return d.Within
	}
	return (price - 1) / (d.pieces[piece].Weight * d.parts)
}

// reach returns how far a piece goes in the time that radius gives.
func (d *demand) reach(piece int, price int64) int64 {
	return d.pieces[piece].Speed.Reach(d.radius(piece, price))
}

// times returns each piece's time to the nearest of some squares and the existing sites.
// It takes a search for each crowd.
func (d *demand) times(t *task.Task, goals []grid.Point) []int64 {
	times := slices.Clone(d.before)
	each(t, d.crowds, func(worker int, c crowd) {
		f := t.Search(worker, inward(c.Mover, goals...))
		for i := c.first; i < c.end; i++ {
			times[i] = min(times[i], timeOf(f, &d.pieces[i]))
		}
	})
	return times
}

// each shares a list out among the workers. Like a search, it stops short if the context ends.
func each[T any](t *task.Task, list []T, do func(worker int, item T)) {
	_ = t.Each(len(list), func(worker, i int) error {
		do(worker, list[i])
		return nil
	})
}
