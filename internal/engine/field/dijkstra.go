package field

import (
	"context"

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
		if len(f.order) < f.Cells/16 {
			f.order = append(f.order, *list...)
		}
		for cells := *list; len(cells) > 0; {
			part := cells[:min(len(cells), 64)]
			cells = cells[len(part):]
			if work += f.settle(part); work >= stopCheck {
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

// improve raises a label, and queues its cell unless that is in the right bucket already.
func (f *Field) improve(cell int32, label int64) {
	old, shift := f.wide[cell], f.buckets.shift&63
	if label <= old {
		return
	}
	f.wide[cell] = label
	if bucket := (f.top - label) >> shift; old == 0 || bucket != (f.top-old)>>shift {
		f.buckets.push(bucket, cell)
	}
}

// settle tries the jumps from cells of the current bucket, and returns about how many.
func (f *Field) settle(cells []int32) (work int) {
	labels, straight, diagonal := f.wide, f.units[0], f.units[1]
	near, far := f.shares(f.inward)
	for _, cell := range cells {
		label := labels[cell]
		if (f.top-label)>>(f.buckets.shift&63) != f.buckets.current {
			continue // it has since moved to an earlier bucket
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
