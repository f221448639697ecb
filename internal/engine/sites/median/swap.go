package median

import (
	"cmp"
	"slices"
)

// greedy chooses the column of greatest gain Count times over, with the pieces paying their prices to
// begin with. A gain can only fall, so few have to be worked out again (Minoux's lazy greedy method).
func (t *Table) greedy(columns []*Column, prices []int64) (chosen []*Column) {
	type offer struct {
		*Column
		gain int64
	}
	paid, offers := slices.Clone(prices), make([]offer, len(columns))
	for i, c := range columns {
		offers[i] = offer{c, c.Gain(paid)}
	}
	for len(chosen) < t.Count && len(offers) > 0 {
		slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(b.gain, a.gain) })
		best := 0
		for i := 0; i == 0 || i < len(offers) && offers[i].gain > offers[best].gain; i++ {
			if offers[i].gain = offers[i].Gain(paid); offers[i].gain > offers[best].gain {
				best = i
			}
		}
		chosen = append(chosen, offers[best].Column)
		offers[best].lower(paid)
		offers = slices.Delete(offers, best, best+1)
	}
	return chosen
}

// A choice is some columns, with what each piece pays for the best two of them.
type choice struct {
	columns []*Column
	pieces  []served
	losses  []int64 // by column: what closing it would cost
	cost    int64
}

type served struct {
	first, second int64
	by            int32 // the column that gives first; meaningless if first is the ceiling
}

func (c *choice) price(ceilings []int64) {
	for i, ceiling := range ceilings {
		c.pieces[i] = served{ceiling, ceiling, 0}
	}
	for j, column := range c.columns {
		for k, piece := range column.Pieces {
			if s, cost := &c.pieces[piece], column.Costs[k]; cost < s.first {
				*s = served{cost, s.first, int32(j)}
			} else {
				s.second = min(s.second, cost)
			}
		}
	}
	clear(c.losses)
	c.cost = 0
	for _, s := range c.pieces {
		c.losses[s.by] += s.second - s.first
		c.cost += s.first
	}
}

// bestSwap returns the best column to close if other is opened, and what that swap saves. It takes one
// pass over other's pieces (Whitaker's method).
func (c *choice) bestSwap(other *Column, losses []int64) (closed int, saving int64) {
	copy(losses, c.losses)
	for k, piece := range other.Pieces {
		s, cost := &c.pieces[piece], other.Costs[k]
		saving += max(0, s.first-cost)
		losses[s.by] -= max(0, s.second-max(cost, s.first))
	}
	least := slices.Min(losses)
	return slices.Index(losses, least), saving - least
}

// improve swaps the columns of a choice for others until no swap saves anything (Teitz and
// Bart). It keeps the result if that is the best yet, even when it is stopped.
func (t *Table) improve(start, others []*Column) {
	start = slices.Clone(start)
	for _, spare := range t.Chosen { // fill up to Count; an extra column never raises the cost
		if len(start) < t.Count && !slices.Contains(start, spare) {
			start = append(start, spare)
		}
	}
	c := choice{columns: start, pieces: make([]served, len(t.Ceilings)), losses: make([]int64, len(start))}
	c.price(t.Ceilings)
	losses := make([]int64, len(start))
	for i, left := 0, len(others); left > 0; i, left = (i+1)%len(others), left-1 {
		work := len(others[i].Pieces) + len(start)
		if closed, saving := c.bestSwap(others[i], losses); saving > 0 {
			c.columns[closed], left, work = others[i], len(others), work+2*len(c.pieces)
			c.price(t.Ceilings)
		}
		if !t.Spend(2 * work) {
			break
		}
	}
	if c.cost < t.Cost {
		t.Chosen, t.Cost = c.columns, c.cost
	}
}
