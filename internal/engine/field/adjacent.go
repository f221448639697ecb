package field

import (
	"context"
	"math"
	"slices"

	"example.com/muster/internal/grid"
)

// A price is a cell's two units side by side, so that one read from memory has both.
type price struct{ straight, diagonal uint32 }

// wallPrice is more than any label. It is paid even where a search pays nothing else for landing.
const wallPrice = 1 << 31

// dijkstraAdjacent is the portable twin of the tiles: dijkstra with narrow labels, for
// kings, wazirs and hexes, and with their steps written out.
func (f *Field) dijkstraAdjacent(ctx context.Context, q *Query) error {
	near, far := f.shares(q.Inward)
	f.loadPrices()
	f.begin(false, min(q.Bound, math.MaxInt32-1)+1)
	least, most := q.Mover.Board.JumpCosts()
	b := &f.buckets
	b.reset(least, most)
	for _, s := range q.Sources {
		if cell, label := int32(f.Cell(s.At)), f.top-s.Distance; label > int64(f.narrow[cell]) {
			f.narrow[cell] = int32(label)
			b.push(s.Distance>>b.shift, item{cell, int32(label)})
		}
	}
	f.order = f.order[:0]
	work := 0
	for list := b.next(); list != nil; list = b.next() {
		f.noteQueued(*list)
		for items := range slices.Chunk(*list, 4096) {
			f.settleAdjacent(items, uint32(near), uint32(far)|wallPrice)
			if work += 8 * len(items); work >= stopCheck {
				if work = 0; ctx.Err() != nil {
					return ctx.Err()
				}
			}
		}
		b.done()
	}
	if f.noteReached(f.order); q.Bound >= f.top && (b.current+1)<<b.shift+most >= f.top {
		return errTooFar
	}
	return nil
}

func (f *Field) settleAdjacent(items []item, near, far uint32) {
	labels, b, stride := f.narrow, &f.buckets, f.stride
	prices := f.prices[:len(labels)]
	everyDiagonal := f.mover.Kind == grid.King && !f.mover.NoCornerCutting
	offer := func(cell int, label int64) {
		if label > int64(labels[cell]) {
			labels[cell] = int32(label)
			b.push((f.top-label)>>(b.shift&63), item{int32(cell), int32(label)})
		}
	}
	for _, it := range items {
		cell := int(it.index)
		if labels[cell] != it.label {
			continue // it has been queued again since
		}
		straight, diagonal := int64(it.label)-int64(prices[cell].straight&near), int64(it.label)-int64(prices[cell].diagonal&near)
		above, below := cell-stride, cell+stride
		offer(cell-1, straight-int64(prices[cell-1].straight&far))
		offer(cell+1, straight-int64(prices[cell+1].straight&far))
		offer(above, straight-int64(prices[above].straight&far))
		offer(below, straight-int64(prices[below].straight&far))
		if everyDiagonal {
			offer(above-1, diagonal-int64(prices[above-1].diagonal&far))
			offer(above+1, diagonal-int64(prices[above+1].diagonal&far))
			offer(below-1, diagonal-int64(prices[below-1].diagonal&far))
			offer(below+1, diagonal-int64(prices[below+1].diagonal&far))
			continue
		}
		leaps := f.leapsFrom(it.index)
		for i := range leaps {
			if s := &leaps[i]; s.X*s.Y != 0 {
				next := cell + int(s.offset)
				if label := diagonal - int64(prices[next].diagonal&far); label > int64(labels[next]) && !s.cutsCorner(f.units[0], it.index) {
					offer(next, label)
				}
			}
		}
	}
}

func (g *graph) loadPrices() {
	if g.ready.prices {
		return
	}
	g.loadUnits()
	g.ready.prices, g.prices = true, grid.Resize(g.prices, g.Cells)
	for cell, straight := range g.units[0] {
		wall := uint32(straight-1) & wallPrice
		g.prices[cell] = price{uint32(straight) | wall, uint32(g.units[1][cell]) | wall}
	}
}
