// Package rank picks the best squares by one objective, and can break ties by a second. Each solving
// method supplies a Ranking, and this package does the rest.
package rank

import (
	"context"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/grid"
)

// A Ranking finds the costs of cells under one objective. It keeps a lower bound for each cell, and works
// out exact costs only when it must.
type Ranking interface {
	// Bounds returns a lower bound on each cell's cost. Calling the other methods may raise the bounds.
	Bounds() []int64

	// Cheapest returns the cheapest cell that is not skipped and costs at most limit, or None. Ties go to
	// the first in reading order. An empty list skips nothing.
	Cheapest(skip []bool, limit int64) (Priced, error)

	// Price returns the cost of a cell, and makes that its bound.
	Price(cell int) (int64, error)

	// All makes every bound exact.
	All() error
}

// Priced is a cell and its cost, or a bound on that.
type Priced struct {
	Cost int64
	Cell int
}

// None is what every real cost beats.
var None = Priced{Cost: grid.Never}

// Beats reports whether p is cheaper than q, or as cheap and first in reading order.
func (p Priced) Beats(q Priced) bool { return p.Cost < q.Cost || p.Cost == q.Cost && p.Cell < q.Cell }

// Least is Cheapest for a list of costs.
func Least(costs []int64, skip []bool, limit int64) Priced {
	best, toBeat := None, min(limit, grid.TooLarge)+1
	for cell, cost := range costs {
		if cost < toBeat && (len(skip) == 0 || !skip[cell]) {
			best, toBeat = Priced{cost, cell}, cost
		}
	}
	return best
}

// Exact is the ranking that has the cost of every cell.
type Exact struct{ Costs []int64 }

func (e *Exact) Bounds() []int64               { return e.Costs }
func (e *Exact) Price(cell int) (int64, error) { return e.Costs[cell], nil }
func (e *Exact) All() error                    { return nil }
func (e *Exact) Cheapest(skip []bool, limit int64) (Priced, error) {
	return Least(e.Costs, skip, limit), nil
}

// A Goal asks for the best Count squares, each at least Apart from the earlier ones in x or in y. If
// TieBreak is set, the second objective decides between squares of equal cost.
type Goal struct {
	Count, Apart int
	TieBreak     bool
}

// One asks for the best square alone.
var One = Goal{Count: 1, Apart: 1}

// A Choice is a square, with its costs under the objectives.
type Choice struct {
	grid.Answer
	Then int64
}

// A Picker keeps its buffers from one problem to the next.
type Picker struct {
	Choices      []Choice
	taken, worse []bool
}

// Pick fills Choices. Each choice takes a few passes over the cells, on top of the rankings' own work.
func (p *Picker) Pick(ctx context.Context, region *field.Region, goal Goal, first, second Ranking) error {
	p.Choices, p.taken = p.Choices[:0], p.taken[:0]
	if goal != One {
		p.taken = grid.Resize(p.taken, region.Cells)
		clear(p.taken)
	}
	for {
		best, err := first.Cheapest(p.taken, grid.Never)
		if err != nil || best == None {
			return err
		}
		then := Priced{Cell: best.Cell}
		if goal.TieBreak {
			if then, err = p.breakTie(best.Cost, first, second); err != nil {
				return err
			}
		}
		at := region.Point(then.Cell)
		if p.Choices = append(p.Choices, Choice{grid.Answer{Cost: best.Cost, At: at}, then.Cost}); len(p.Choices) == goal.Count {
			return nil
		}
		for from, to := range region.Rows(grid.RectOf(at).Grow(int64(goal.Apart-1), region.Rect)) {
			for cell := from; cell < to; cell++ {
				p.taken[cell] = true
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
}

// breakTie returns the best cell by the second ranking among those that cost least by the first. It tries
// the cells whose bound is low enough, best first, until one turns out to have that least cost.
func (p *Picker) breakTie(least int64, first, second Ranking) (Priced, error) {
	p.worse = grid.Resize(p.worse, len(p.taken))
	for {
		for cell, bound := range first.Bounds() {
			p.worse[cell] = p.taken[cell] || bound > least
		}
		best, err := second.Cheapest(p.worse, grid.Never)
		if err != nil {
			return None, err
		}
		if cost, err := first.Price(best.Cell); err != nil || cost == least {
			return best, err
		}
	}
}
