package field

import (
	"context"
	"slices"

	"example.com/muster/internal/grid"
)

// dijkstra serves every mover, with labels of 64 bits. A bucket is no wider than the
// cheapest jump, so nothing in it can improve anything else there, and its cells
// may be taken in any order.
func (f *Field) dijkstra(ctx context.Context, q *Query) error {
	f.loadUnits()
	f.begin(true, grid.Add(q.Bound, 1))
	least, most := q.Mover.Board.JumpCosts()
	f.buckets.reset(least, 2*most)
	if len(f.rays) > 0 {
		f.scanned = grid.Resize(f.scanned, f.Cells)
		clear(f.scanned)
	}
	for _, s := range q.Sources {
		f.improve(int32(f.Cell(s.At)), f.top-s.Distance)
	}
	f.order = f.order[:0]
	work := 0
	for list := f.buckets.next(); list != nil; list = f.buckets.next() {
		f.noteQueued(*list)
		for items := range slices.Chunk(*list, 64) {
			if work += f.settle(items); work >= stopCheck {
				if work = 0; ctx.Err() != nil {
					return ctx.Err()
				}
			}
		}
		f.buckets.done()
	}
	f.noteReached(f.order)
	return nil
}

// improve raises a label if it can, and queues its cell.
func (f *Field) improve(cell int32, label int64) {
	if label > f.wide[cell] {
		f.wide[cell] = label
		f.buckets.push((f.top-label)>>(f.buckets.shift&63), item{cell, int32(label)})
	}
}

// settle tries the jumps from cells of the current bucket, and returns about how many.
func (f *Field) settle(items []item) (work int) {
	labels, straight, diagonal := f.wide, f.units[0], f.units[1]
	near, far := f.shares(f.inward)
	for _, it := range items {
		cell, label := it.index, labels[it.index]
		if int32(label) != it.label {
			continue // it has been queued again since
		}
		leaps := f.leapsFrom(cell)
		for i := range leaps {
			s, units := &leaps[i], straight
			if s.price != 0 {
				units = diagonal
			}
			next := cell + s.offset
			price := units[next]
			cost := int64(units[cell]&near) + int64(price&far)
			// Under turns a jump may take more than its cost, but never less.
			if label-cost > labels[next] && price != 0 && !s.cutsCorner(straight, cell) {
				f.improve(next, f.after(label, cost))
			}
		}
		if work += len(leaps); len(f.rays) > 0 {
			work += f.slideFrom(cell, near, far)
		}
	}
	return work
}

// after returns a label one jump on, which is not positive if that is out of reach.
func (f *Field) after(label, cost int64) int64 {
	if f.mover.Points == 0 {
		return label - cost
	}
	return f.top - f.mover.Extend(f.top-label, cost)
}

// slideFrom offers every square on the lines through a cell. Scanned says who
// last did so for each line, and a cell that can offer nothing better skips it. So
// a line is rarely scanned twice.
func (f *Field) slideFrom(cell, near, far int32) (work int) {
	units, label := f.units[0], f.wide[cell]
	leave := int64(units[cell] & near)
	for i := range len(f.rays) / 2 {
		if rival := f.scanned[cell][i]; rival != 0 {
			lead, saving := label-f.wide[rival], int64(units[rival]&near)-leave
			if lead+saving <= 0 && (f.mover.Points == 0 || lead <= 0 && saving <= 0) {
				continue
			}
		}
		// A shape's four steps turn by right angles, so a line is every other one.
		for _, s := range [...]*step{&f.rays[i/2*4+i%2], &f.rays[i/2*4+i%2+2]} {
			for at := cell; units[at+s.offset] != 0 && !s.cutsCorner(units, at); work++ {
				at += s.offset
				f.scanned[at][i] = cell
				f.improve(at, f.after(label, leave+int64(units[at]&far)))
			}
		}
	}
	return work + len(f.rays)
}
