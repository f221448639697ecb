package field

import (
	"context"
	"errors"
	"math"
	"slices"

	"example.com/muster/internal/grid"
)

// A tile is 8×8 squares, a row to a vector register. Tiles overlap by one row or column, so
// every step lies wholly within some tile. The kernel relaxes all of a tile's steps until no
// label changes. A label that changed on the tile's edge is also a neighbour's, which is then
// queued by that label. The order only saves work: whatever it is, the search ends when no
// step can improve a label.
const tileSide, tileStride = 8, 7

type tiles struct {
	across  int     // in a row of pending, which has a margin of one all round
	pending []int32 // for each tile, its best changed label, or 0 if it is not queued
	rules   [2]tileRule
	result  tileResult
}

// A tileRule is a mover in the form that the kernel reads.
type tileRule struct {
	// For a square in an even row of the tile and in an odd one, and for each diagonal
	// step, blocked if the mover lacks it. The steps are in reading order.
	lacks [2][4][tileSide]int32

	near, far int32 // see shares
	guard     int32 // blocked if corners must be open
	free      int32 // 1 if neither lacks nor guard stops anything
}

// blocked, ORed into the cost of a step, makes that more than any label.
const blocked = math.MaxInt32

// A tileResult holds the labels that changed, and 0 for the others.
type tileResult struct {
	edges   [2][tileSide]int32 // the top row and the bottom
	columns [tileSide]int32    // the best in each
	lowest  [tileSide]uint32   // one less than the least label so far, by column
}

// errTooFar means that a distance may have passed what a narrow label holds.
var errTooFar = errors.New("the distances are too long for tiles")

// relaxTiles serves kings, wazirs and hexes.
func (f *Field) relaxTiles(ctx context.Context, q *Query) error {
	f.loadUnits()
	f.loadTiles()
	f.begin(false, min(q.Bound, math.MaxInt32-1)+1)
	t := &f.tiles
	for i := range t.rules {
		t.rules[i].near, t.rules[i].far = f.shares(q.Inward)
	}
	for i := range t.result.lowest {
		t.result.lowest[i] = math.MaxUint32
	}
	least, most := q.Mover.Board.JumpCosts()
	f.buckets.reset(4*least, 2*tileSide*most)
	f.ready.tiles = false // until pending is empty again
	for _, s := range q.Sources {
		label, x, y := int32(max(0, f.top-s.Distance)), s.At.X-f.Min.X+tileStride, s.At.Y-f.Min.Y+tileStride
		f.narrow[f.Cell(s.At)] = max(label, f.narrow[f.Cell(s.At)])
		for corner := range int32(4) {
			f.wake((x-corner%2)/tileStride, (y-corner/2)/tileStride, label)
		}
	}
	reached, visits := grid.Rect{}, 0
	for list := f.buckets.next(); list != nil; list = f.buckets.next() {
		for i := 0; i < len(*list); i++ {
			x, y := (*list)[i].tile()
			pending := &t.pending[int(y)*t.across+int(x)]
			if *pending == 0 || f.bucketOf(*pending) > f.buckets.current {
				continue
			}
			*pending = 0
			nextX, nextY := (*list)[min(i+1, len(*list)-1)].tile()
			reached = reached.Union(f.relaxTile(x, y, tileStride*(int(nextY-y)*f.stride+int(nextX-x))))
			if visits++; visits%(stopCheck/512) == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
		}
		f.buckets.done()
	}
	f.ready.tiles, f.reached = true, reached.Grow(0, f.Rect)
	if q.Bound >= f.top && int64(slices.Min(t.result.lowest[:])) < most {
		return errTooFar
	}
	return nil
}

func (it item) tile() (x, y int32) { return it.index & 0xffff, it.index >> 16 }

// relaxTile returns the tile's squares.
func (f *Field) relaxTile(x, y int32, ahead int) grid.Rect {
	corner := f.Min.Add(grid.Point{X: (x - 1) * tileStride, Y: (y - 1) * tileStride})
	cell, r := f.Cell(corner), &f.tiles.result
	relax(&f.narrow[cell], &f.units[0][cell], &f.units[1][cell], f.stride, ahead, &f.tiles.rules[f.mover.Board.Parity(corner)], r)
	f.wake(x-1, y, r.columns[0])
	f.wake(x+1, y, r.columns[tileSide-1])
	for i, edge := range &r.edges {
		if best := max(edge[0], edge[1], edge[2], edge[3], edge[4], edge[5], edge[6], edge[7]); best > 0 {
			beside := y + 2*int32(i) - 1
			f.wake(x, beside, best)
			f.wake(x-1, beside, edge[0])
			f.wake(x+1, beside, edge[tileSide-1])
		}
	}
	return grid.Rect{Min: corner, Max: corner.Add(grid.Point{X: tileSide, Y: tileSide})}
}

func (f *Field) wake(x, y, label int32) {
	if pending := &f.tiles.pending[int(y)*f.tiles.across+int(x)]; label > *pending {
		f.requeue(pending, y<<16|x, label)
	}
}

func (f *Field) requeue(pending *int32, tile, label int32) {
	if bucket := f.bucketOf(label); *pending == 0 || bucket < f.bucketOf(*pending) {
		f.buckets.push(bucket, item{index: tile})
	}
	*pending = label
}

func (f *Field) bucketOf(label int32) int64 {
	return max((f.top-int64(label))>>(f.buckets.shift&63), f.buckets.current)
}

func (f *Field) loadTiles() {
	t := &f.tiles
	if !f.ready.tiles {
		count := func(squares int) int { return max(1, (squares+tileStride-2)/tileStride) + 2 }
		across, down := count(f.Width()), count(f.Height())
		t.across, t.pending = across, grid.Resize(t.pending, across*down)
		for i := range t.pending {
			t.pending[i] = math.MaxInt32 // so that the margin is never queued
		}
		for y := 1; y < down-1; y++ {
			clear(t.pending[y*across+1:][:across-2])
		}
	}
	if f.ready.tileRules {
		return
	}
	f.ready.tileRules = true
	for parity := range int32(len(t.rules)) {
		rule := &t.rules[parity]
		if rule.guard, rule.free = 0, 0; f.mover.Kind == grid.King && f.mover.NoCornerCutting {
			rule.guard = blocked
		} else if f.mover.Kind == grid.King {
			rule.free = 1
		}
		for i := range int32(2 * 4 * tileSide) {
			y, way, x := i/tileSide/4, i/tileSide%4, i%tileSide
			leaps := f.leaps[f.mover.Board.Parity(grid.Point{X: x + parity, Y: y + parity})]
			rule.lacks[y][way][x] = blocked
			if slices.ContainsFunc(leaps, func(s step) bool { return s.Point == grid.Point{X: way%2*2 - 1, Y: way/2*2 - 1} }) {
				rule.lacks[y][way][x] = 0
			}
		}
	}
}
