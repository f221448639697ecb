// Package assign gives each piece a place of its own: the assignment problem, solved by the
// Hungarian method in its form of shortest augmenting paths (Jonker and Volgenant).
package assign

import (
	"cmp"
	"context"
	"slices"

	"example.com/muster/internal/grid"
)

// An Option is a place that a piece may take, and what that costs it before its weight.
type Option struct {
	Cost   int64
	Place  int32 // a cell
	column int32
}

// MaxTotal is the greatest total that is worked out, so that three such numbers can be added.
const MaxTotal = 1 << 61

// Offer adds an option to the row of one of n pieces. A row needs only its n cheapest options, since the
// other pieces cannot take them all. bar starts at Never, and falls to the cost that a new option must beat.
func Offer(row []Option, o Option, n int, bar *int64) []Option {
	if row = append(row, o); len(row) == 2*n {
		slices.SortFunc(row, byCost)
		row, *bar = row[:n], row[n-1].Cost
	}
	return row
}

// A Table has a row of options for each piece. It keeps its buffers from one use to the next.
type Table struct {
	Rows   [][]Option
	Chosen []Option // by piece

	numbers []int32 // the column of each place; any other cell has a stale one
	columns []column
	settled []int32

	// The columns that a path has reached but not settled. A key is twice the distance, and
	// one more if the column is taken, so that a free column wins a tie.
	open []int32
	keys []uint64
	free int64 // the least distance of a free column, which no path need pass
}

type column struct {
	distance int64  // of the shortest path here so far
	price    int64  // what a piece pays on top, as others want this place too
	via      Option // the last step of that path,
	from     int32  // and whose option that is
	slot     int32  // in open
	owner    int32  // or -1
}

// Number gives each place a column. Every place must be less than cells. Call it after any change to Rows.
func (t *Table) Number(cells int) {
	t.numbers, t.columns, t.Chosen = grid.Resize(t.numbers, cells), t.columns[:0], grid.Resize(t.Chosen, len(t.Rows))
	for _, row := range t.Rows {
		for i, o := range row {
			if known := int(t.numbers[o.Place]); known >= len(t.columns) || t.columns[known].via.Place != o.Place {
				t.numbers[o.Place], t.columns = int32(len(t.columns)), append(t.columns, column{via: o})
			}
			row[i].column = t.numbers[o.Place]
		}
	}
}

// Bottleneck returns the least limit under which Total is no more than that total, or Never
// if there is none. It bisects, but first tries the least limit that leaves a place for each piece.
func (t *Table) Bottleneck(ctx context.Context, weights []int64, total int64) int64 {
	cheapest := slices.Repeat([]int64{grid.Never}, max(len(t.columns), len(t.Rows))) // by column
	for _, row := range t.Rows {
		for _, o := range row {
			cheapest[o.column] = min(cheapest[o.column], o.Cost)
		}
	}
	slices.Sort(cheapest)
	low, high := cheapest[len(t.Rows)-1], int64(grid.Never)
	for limit := low; low < high; {
		if t.Total(ctx, weights, limit) <= total {
			high = slices.MaxFunc(t.Chosen, byCost).Cost
		} else {
			low = limit + 1
		}
		if limit = low + (high-low)/2; high == grid.Never {
			limit = grid.TooLarge
		}
	}
	return high
}

// Total chooses among the options that cost no more than a limit, and returns the least sum of
// weight × cost: Never if some piece is left without a place or the context ends, and
// TooLarge past MaxTotal. Nil weights are all 0. At worst it takes the pieces times the options.
func (t *Table) Total(ctx context.Context, weights []int64, limit int64) (total int64) {
	for c := range t.columns {
		t.columns[c] = column{distance: grid.Never, owner: -1}
	}
	for piece := range t.Rows {
		if total = grid.Add(total, t.augment(int32(piece), weights, limit)); total == grid.Never || piece%16 == 15 && ctx.Err() != nil {
			return grid.Never
		} else if total > MaxTotal {
			return grid.TooLarge
		}
	}
	return total
}

// augment seats one more piece, by Dijkstra's search for the cheapest chain of pieces that each
// give way to the one before. It returns how much that adds to the total.
func (t *Table) augment(piece int32, weights []int64, limit int64) int64 {
	columns, first, nearest := t.columns, piece, &column{}
	t.open, t.keys, t.settled, t.free = t.open[:0], t.keys[:0], t.settled[:0], grid.Never
	for ; piece >= 0; piece = nearest.owner {
		weight, start := int64(0), int64(0)
		if weights != nil {
			weight = weights[piece]
		}
		if piece != first {
			start = nearest.distance - nearest.price - weight*t.Chosen[piece].Cost
		}
		t.relax(piece, start, weight, limit, nearest.distance)
		if nearest = t.settleNearest(); nearest == nil {
			return grid.Never
		} else if nearest.distance > MaxTotal {
			return grid.TooLarge
		}
	}
	added := nearest.distance
	for c := nearest; ; {
		left := t.Chosen[c.from].column
		if c.owner, t.Chosen[c.from] = c.from, c.via; c.from == first {
			break
		}
		c = &columns[left]
	}
	for _, c := range t.settled {
		columns[c].price += added - columns[c].distance
		columns[c].distance = grid.Never
	}
	for _, c := range t.open {
		columns[c].distance = grid.Never
	}
	return added
}

// relax extends a path by each of a piece's options. No path costs less than floor, so a free one there ends it.
func (t *Table) relax(piece int32, start, weight, limit, floor int64) {
	columns, tooDear := t.columns, MaxTotal/max(weight, 1)+1
	for _, o := range t.Rows[piece] {
		c := &columns[o.column]
		distance := start + weight*min(o.Cost, tooDear) + c.price
		if distance >= min(c.distance, t.free) || o.Cost > limit {
			continue
		}
		if c.distance == grid.Never {
			c.slot, t.open, t.keys = int32(len(t.open)), append(t.open, o.column), append(t.keys, 0)
		}
		c.distance, c.via, c.from, t.keys[c.slot] = distance, o, piece, 2*uint64(distance)+uint64(min(c.owner+1, 1))
		if c.owner >= 0 {
			continue
		} else if t.free = distance; distance == floor {
			return
		}
	}
}

// settleNearest takes the nearest column out of the open ones.
func (t *Table) settleNearest() *column {
	if len(t.open) == 0 {
		return nil
	}
	slot, last := slices.Index(t.keys, slices.Min(t.keys)), len(t.open)-1
	nearest := t.open[slot]
	t.open[slot], t.keys[slot], t.columns[t.open[last]].slot = t.open[last], t.keys[last], int32(slot)
	t.open, t.keys, t.settled = t.open[:last], t.keys[:last], append(t.settled, nearest)
	return &t.columns[nearest]
}

// KeepCheapest drops the options that are in no best assignment, as the prices of the last Total prove.
func (t *Table) KeepCheapest(weights []int64) {
	for piece, row := range t.Rows {
		paid := func(o Option) int64 { return grid.Add(grid.Times(o.Cost, weights[piece]), t.columns[o.column].price) }
		t.Rows[piece] = slices.DeleteFunc(row, func(o Option) bool { return paid(o) > paid(t.Chosen[piece]) })
	}
}

func byCost(a, b Option) int { return cmp.Compare(a.Cost, b.Cost) }
