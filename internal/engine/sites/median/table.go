// Package median solves the p-median problem on a table: choose K columns so that the total is least when
// each piece pays for its cheapest column. It knows nothing of boards.
//
// Swaps find good choices, and Lagrangian relaxation proves how good they are. Give each piece any price,
// and let a column's gain be the sum of max(0, price - cost) over its pieces. Then no choice costs less
// than the sum of the prices minus the K greatest gains. Floating point is used only to look for good
// prices. Prices and gains are whole numbers, so the bound is always true.
package median

import (
	"slices"

	"example.com/muster/internal/grid"
)

// MaxTotal limits the sum of a table's ceilings, which keeps every sum within 64 bits.
const MaxTotal = 1 << 61

// A Column is a possible site. It lists the pieces that it could help, and the cost of each.
type Column struct {
	Cell   int
	Pieces []int32
	Costs  []int64

	// Share is the column's fraction of a site in the linear relaxation, as estimated so far.
	Share float64
}

// Gain returns what the column saves the pieces, if they would otherwise pay those prices.
func (c *Column) Gain(prices []int64) (gain int64) {
	costs := c.Costs[:len(c.Pieces)]
	for k, piece := range c.Pieces {
		gain += max(0, prices[piece]-costs[k])
	}
	return gain
}

// A Table is a problem, and what is known of its answer.
type Table struct {
	Count    int     // how many columns may be chosen
	Ceilings []int64 // by piece: what it pays if no chosen column costs it less
	Columns  []*Column

	// Enough returns the bound that would prove a cost good enough.
	Enough func(cost int64) int64

	// Spend is told of work as it is done, in entries read. Once it returns false, it always must. The work
	// then stops early, with bounds that are still true.
	Spend func(entries int) (more bool)

	Prices []int64   // by piece, from 0 to its ceiling: the best found
	Chosen []*Column // the best choice found
	Cost   int64     // of Chosen
}

// Choose makes Count columns the best choice found, whatever they cost.
func (t *Table) Choose(columns []*Column) {
	paid := slices.Clone(t.Ceilings)
	for _, c := range columns {
		c.lower(paid)
	}
	t.Chosen, t.Cost = columns, Sum(paid)
}

// lower reduces what each piece pays to its cost at c, where that is less.
func (c *Column) lower(paid []int64) {
	for k, piece := range c.Pieces {
		paid[piece] = min(paid[piece], c.Costs[k])
	}
}

// Sum adds costs, saturating at grid.TooLarge.
func Sum(costs []int64) (sum int64) {
	for _, cost := range costs {
		sum = grid.Add(sum, cost)
	}
	return sum
}

// Greatest returns the sum of the count greatest gains, and the least of them. Any that are missing count as
// 0. It overwrites the list.
func Greatest(count int, gains []int64) (sum, least int64) {
	if count == 0 {
		return 0, MaxTotal
	}
	kept := gains[:0]
	for i, gain := range gains {
		if gain > least {
			kept = append(kept, gain)
		}
		if len(kept) > 2*count+16 || len(kept) >= count && i == len(gains)-1 {
			slices.Sort(kept)
			kept = slices.Delete(kept, 0, len(kept)-count)
			least = kept[0]
		}
	}
	return Sum(kept), least
}
