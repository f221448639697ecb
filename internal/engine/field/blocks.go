package field

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/grid"
)

// blocks is the kernel for kings, wazirs and hexes. A block is 8×8 squares. Blocks overlap by one row or
// column, so every step lies wholly within some block. A visit relaxes all of a block's steps until no label
// changes. If a label on the edge changes, the neighbours that share that square are queued. The order of
// the queue affects only the speed: in any order, the search ends when no step can improve a label.
type blocks struct {
	*graph
	*labels
	buckets buckets

	across  int32    // blocks in a row, with a margin of one all round
	around  [8]int32 // from a block to each neighbour, in the order of blockEdges
	pending []int64  // for each block, its best changed label, or 0 if it is not queued
	made    version

	rules      [2]blockRule // by the parity of a block's corner
	changed    [8]int32     // see relaxVectors
	shared     *Shared
	prices     *blockPrices
	dearPrices [grid.Lengths]plane[int64]
	rows       blockRows[int32]
	dearRows   blockRows[int64]
}

const blockSide, blockStride = 8, 7

// blockEdges lists the squares that a block shares with each of its neighbours.
var blockEdges = [8]struct{ x, y, width, height int32 }{
	{0, 0, 1, 1}, {0, 0, 8, 1}, {0, 0, 1, 8}, {7, 0, 1, 1},
	{0, 7, 1, 1}, {0, 7, 8, 1}, {7, 0, 1, 8}, {7, 7, 1, 1},
}

// A blockRule is a mover in the form that the vectors read.
type blockRule struct {
	// lacks says which diagonal steps the mover does not have, as on hexes. It is indexed by the parity of
	// the row, the parity of the column, and 0 for the falling diagonal or 1 for the rising one.
	lacks [2][2][2]int32

	near, far int32 // masks for the prices of a step's ends; a wall is always paid for
	guard     int32 // barred if corners may not be cut
	free      int32 // 1 if neither lacks nor guard stops anything

	planes [grid.Lengths]int32 // which of a block's prices are for each length
}

// barred is added to the cost of a forbidden step. It is greater than any label in the window.
const barred = 1 << 30

// The vector code keeps a label in 32 bits, as its height above a base. The base lies one window below the
// block's best changed label. Labels above the window have been relaxed already, and are clamped to it. If
// a label is near or below the base, or a price is too large, the portable 64-bit code finishes the block.
const (
	window = 1<<30 - 1

	nearBase = 1 << 8 // a flag, above the mask of neighbours
)

// wideTop leaves room in 64 bits to subtract the price of two walls from a label.
const wideTop = 1 << 62

func (*blocks) supports(_ *graph, q *Query) bool {
	return movesByBlocks(&q.Mover) && q.headStart() < wideTop-grid.MaxRoute
}

func movesByBlocks(m *grid.Mover) bool {
	return (m.Kind == grid.King || m.Kind == grid.Wazir) && m.NeedsOnly(grid.Leaps|grid.Corners|grid.Prices|grid.Hexes)
}

func (t *blocks) search(ctx context.Context, g *graph, q *Query, out *labels) error {
	out.begin(&g.Region, true, min(q.Bound, wideTop-1)+1)
	t.prepare(g, out, q)
	for _, s := range q.Sources {
		t.wide[g.Cell(s.At)] = max(t.top-s.Distance, t.wide[g.Cell(s.At)])
		t.wakeRound(s.At, t.top-s.Distance)
	}
	reached := grid.Rect{}
	err := t.drain(ctx, func(block int32, corner grid.Point, next int32) {
		if q.Ceiling == nil || t.below(q.Ceiling, t.Cell(corner)) {
			t.visit(block, corner, next)
		} else {
			t.pending[block] = 0
		}
		reached = reached.Union(grid.Rect{Min: corner, Max: corner.Add(grid.Point{X: blockSide, Y: blockSide})})
	})
	if err == nil {
		out.reached = reached.Grow(0, g.Rect)
	}
	return err
}

// wakeRound queues the blocks that hold a square.
func (t *blocks) wakeRound(at grid.Point, label int64) {
	x, y := at.X-t.Min.X+blockStride, at.Y-t.Min.Y+blockStride
	for corner := range int32(4) {
		t.wake((y-corner/2)/blockStride*t.across+(x-corner%2)/blockStride, label)
	}
}

// drain visits the queued blocks, nearest first, until there are none.
func (t *blocks) drain(ctx context.Context, visit func(block int32, corner grid.Point, next int32)) error {
	visits := 0
	for items := t.buckets.take(); items != nil; items = t.buckets.take() {
		for i, it := range items {
			if !t.due(it) {
				continue
			}
			visit(it.index, t.corner(it.index), t.likelyNext(items[i+1:], it.index))
			if visits++; visits%(stopCheck/512) == 0 && ctx.Err() != nil {
				t.made = 0 // pending is not empty
				return ctx.Err()
			}
		}
	}
	return nil
}

func (t *blocks) corner(block int32) grid.Point {
	x, y := uint32(block)%uint32(t.across), uint32(block)/uint32(t.across)
	return t.Min.Add(grid.Point{X: (int32(x) - 1) * blockStride, Y: (int32(y) - 1) * blockStride})
}

// due reports whether an item is still current: its block is queued, and for that bucket.
func (t *blocks) due(it item) bool {
	label := t.pending[it.index]
	return label != 0 && t.buckets.of(t.top-label) == t.buckets.of(it.distance)
}

// below reports whether any square of a block has been reached below a ceiling.
func (t *blocks) below(ceiling []int64, corner int) bool {
	for first := corner; first < corner+blockSide*t.stride; first += t.stride {
		for x, label := range t.wide[first:][:blockSide] {
			if label != 0 && t.top-label < ceiling[first+x] {
				return true
			}
		}
	}
	return false
}

// likelyNext guesses which block will be visited next, so that its squares can be prefetched.
func (t *blocks) likelyNext(rest []item, block int32) int32 {
	for range 2 {
		for _, it := range rest[:min(len(rest), 8)] {
			if t.due(it) {
				return it.index
			}
		}
		rest = t.buckets.peek()
	}
	return block
}

func (t *blocks) visit(block int32, corner grid.Point, next int32) {
	cell, rule := t.Cell(corner), &t.rules[t.board.Parity(corner)]
	base, prices := max(0, t.pending[block]-window), t.prices.of(block)
	if t.pending[block] = 0; simd.Active != simd.Portable && !t.prices.dear[block] {
		flags := relaxVectors(&t.wide[cell], &t.wide[t.Cell(t.corner(next))], t.stride, &prices[0], &t.prices.of(next)[0], base, rule, &t.changed)
		for edges := uint8(flags); edges != 0; edges &= edges - 1 {
			i := bits.TrailingZeros8(edges) & 7
			t.wake(block+t.around[i], base+int64(t.changed[i]))
		}
		if flags&nearBase == 0 || base == 0 {
			return
		}
	}
	var changed [8]int64
	if t.prices.dear[block] {
		changed = t.dearRows.relax(t.wide[cell:], t.stride, t.prices.askAll(&t.mover, corner, prices, &t.dearPrices), rule)
	} else {
		changed = t.rows.relax(t.wide[cell:], t.stride, prices, rule)
	}
	for i, label := range changed {
		t.wake(block+t.around[i], label)
	}
}

func (t *blocks) wake(block int32, label int64) {
	if old := t.pending[block]; label > old {
		if t.pending[block] = label; old == 0 || t.buckets.of(t.top-label) < t.buckets.of(t.top-old) {
			t.buckets.push(item{t.top - label, block})
		}
	}
}

func (t *blocks) prepare(g *graph, out *labels, q *Query) {
	t.graph, t.labels = g, out
	least, _ := q.Mover.Board.JumpCosts()
	t.buckets.reset(4 * least)
	if t.made.update(t.movement) {
		t.layOut()
	}
	paid := t.endsPaid(q.Inward)
	for i := range t.rules {
		t.rules[i].near, t.rules[i].far = int32(paid.near)&(dearUnits-1), int32(paid.far)&(dearUnits-1)|barred
	}
}

func (t *blocks) layOut() {
	count := func(squares int) int { return max(1, (squares+blockStride-2)/blockStride) + 2 }
	across, down := count(t.Width()), count(t.Height())
	t.across, t.pending = int32(across), grid.Resize(t.pending, across*down)
	for i := range t.pending {
		t.pending[i] = math.MaxInt64 // so that the margin is never queued
	}
	for y := 1; y < down-1; y++ {
		clear(t.pending[y*across+1:][:across-2])
	}
	if t.shared == nil {
		t.shared = new(Shared)
	}
	t.prices = t.shared.exchange(t.prices, t.graph)
	t.prices.loaded.Do(func() { t.prices.load(t.graph, across, down) })
	for i, e := range blockEdges {
		t.around[i] = (2*e.y+e.height-blockSide)/blockStride*t.across + (2*e.x+e.width-blockSide)/blockStride
	}
	for parity := range int32(len(t.rules)) {
		rule := blockRule{planes: t.prices.planes}
		if t.mover.Kind == grid.King && t.mover.NoCornerCutting {
			rule.guard = barred
		} else if t.mover.Kind == grid.King {
			rule.free = 1
		}
		for i := range int32(8) {
			y, x, rising := i/4, i/2%2, i%2
			leaps := t.leaps[t.mover.Board.Parity(grid.Point{X: x + rising + parity, Y: y + parity})]
			if !slices.ContainsFunc(leaps, func(s step) bool { return s.Point == grid.Point{X: 1 - 2*rising, Y: 1} }) {
				rule.lacks[y][x][rising] = barred
			}
		}
		t.rules[parity] = rule
	}
}
