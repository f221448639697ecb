package field

import (
	"context"
	"slices"

	"example.com/muster/internal/grid"
)

// dijkstra is the kernel that serves every mover. A bucket is no wider than the cheapest
// jump, so nothing in it can improve anything else there, and its cells may be taken in
// any order.
type dijkstra struct {
	*graph
	*labels
	ends    ends
	buckets buckets
	settled []int32    // the cells settled so far, kept only while they are few
	scanned [][4]int32 // see slideFrom
}

func (*dijkstra) supports(_ *graph, q *Query) bool {
	return q.Mover.NeedsOnly(grid.Leaps | grid.Slides | grid.Corners | grid.Prices | grid.Hexes | grid.Turns)
}

func (d *dijkstra) search(ctx context.Context, g *graph, q *Query, out *labels) error {
	g.loadPrices()
	out.begin(&g.Region, true, grid.Add(q.Bound, 1))
	d.graph, d.labels, d.ends, d.settled = g, out, g.endsPaid(q.Inward), d.settled[:0]
	least, _ := q.Mover.Board.JumpCosts()
	d.buckets.reset(least)
	if len(g.rays) > 0 {
		d.scanned = grid.Resize(d.scanned, g.Cells)
		clear(d.scanned)
	}
	for _, s := range q.Sources {
		d.improve(int32(g.Cell(s.At)), d.top-s.Distance)
	}
	work := 0
	for bucket := d.buckets.take(); bucket != nil; bucket = d.buckets.take() {
		for i := 0; i < len(bucket) && len(d.settled) < fewCells(&g.Region); i++ {
			d.settled = append(d.settled, bucket[i].index)
		}
		for items := range slices.Chunk(bucket, 64) {
			if work += d.settle(items, q.Ceiling); work >= stopCheck {
				if work = 0; ctx.Err() != nil {
					return ctx.Err()
				}
			}
		}
	}
	out.noteReached(&g.Region, d.settled)
	return nil
}

// improve raises a label if it can, and queues its cell.
func (d *dijkstra) improve(cell int32, label int64) {
	if label > d.wide[cell] {
		d.wide[cell] = label
		d.buckets.push(item{d.top - label, cell})
	}
}

// settle tries the jumps from cells of the current bucket, and returns about how many.
func (d *dijkstra) settle(items []item, ceiling []int64) (work int) {
	g, labels := d.graph, d.wide
	for _, it := range items {
		cell, label := it.index, labels[it.index]
		if d.top-label != it.distance {
			continue // it has been queued again since
		}
		if ceiling != nil && it.distance >= ceiling[cell] {
			continue
		}
		leaps := g.leapsFrom(cell)
		for i := range leaps {
			s := &leaps[i]
			if next := cell + s.offset; labels[next] < label && g.allows(cell, s) {
				d.improve(next, d.after(label, g.cost(cell, next, s.Length, d.ends)))
			}
		}
		if work += len(leaps); len(g.rays) > 0 {
			work += d.slideFrom(cell)
		}
	}
	return work
}

// after returns a label one jump on, which is not positive if that is out of reach.
func (d *dijkstra) after(label, cost int64) int64 {
	if d.mover.Points == 0 {
		return label - cost
	}
	return d.top - d.mover.Extend(d.top-label, cost)
}

// slideFrom relaxes the slides along each line through a cell. d.scanned records which cell last did so
// for each line, and a cell that cannot improve on that one skips the line. So a line is rarely scanned
// twice.
func (d *dijkstra) slideFrom(cell int32) (work int) {
	g, labels, prices, scanned, far := d.graph, d.wide, d.prices[grid.Width], d.scanned, d.ends.far
	label, leave := labels[cell], d.units(cell, grid.Width)&d.ends.near
	for i := range len(d.rays) / 2 {
		if rival := d.scanned[cell][i]; rival != 0 {
			lead, saving := label-d.wide[rival], d.units(rival, grid.Width)&d.ends.near-leave
			if lead+saving <= 0 && (d.mover.Points == 0 || lead <= 0 && saving <= 0) {
				continue
			}
		}
		// A shape's four steps are at right angles in turn, so steps i and i+2 make up one line.
		for _, s := range [...]*step{&d.rays[i/2*4+i%2], &d.rays[i/2*4+i%2+2]} {
			for at := cell; g.allows(at, s); work++ {
				at += s.offset
				units := int64(prices[at])
				if scanned[at][i] = cell; units == dearPrice {
					units = g.askUnits(at, grid.Width)
				}
				if cost := leave + units&far; label-cost > labels[at] { // under turns a jump may take more, but never less
					d.improve(at, d.after(label, cost))
				}
			}
		}
	}
	return work + len(d.rays)
}
