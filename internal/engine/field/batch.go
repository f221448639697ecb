package field

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"example.com/muster/internal/grid"
)

// A batch searches from up to 64 sliding pieces at once, with a bit for each piece. A line is scanned once
// for all the pieces that reach it on the same move. Pieces that start close together reach it on nearly
// the same move, so it is scanned only a few times.
type batch struct {
	cells []batchCell
	lines []line // line 0 stands for every line that is one square long
	found []int32
	woken []int32
	made  version
}

type batchCell struct {
	seen, fresh uint64 // the sliders that have come here, and those that just have
	lines       [4]int32
}

// A line is a longest run of squares that one slide could cross.
type line struct {
	done, waiting         uint64 // the sliders that have reached it, and those yet to cross it
	first, offset, length int32
}

// BatchBytes is the most that a field takes for each square when it searches in batches.
const BatchBytes = 128

// Batches cuts a group's starts into batches for AddBatch, or returns nil if it has none.
func Batches(g *grid.Group) (batches [][]grid.Start) {
	const worthwhile = 16
	size := 64
	if takesLanes(g) {
		size = laneCount * vectorsPerCell()
	} else if g.Squares < worthwhile || !OnlySlides(&g.Mover) {
		return nil
	}
	starts := slices.SortedFunc(slices.Values(g.Starts), func(a, b grid.Start) int { return cmp.Compare(a.Speed.Float(), b.Speed.Float()) })
	for len(starts) > 0 {
		n := 1
		for n < len(starts) && starts[n].Speed == starts[0].Speed {
			n++
		}
		batches, starts = appendNeighbours(batches, starts[:n], size), starts[n:]
	}
	return batches
}

// appendNeighbours cuts starts into batches of neighbours, as a k-d tree does: across the longer side, again and again.
func appendNeighbours(batches [][]grid.Start, starts []grid.Start, size int) [][]grid.Start {
	if len(starts) <= size {
		return append(batches, starts)
	}
	box := grid.RectOf(starts[0].At)
	for _, s := range starts {
		box = box.Union(grid.RectOf(s.At))
	}
	order := func(a, b grid.Start) int { return int(a.At.X - b.At.X) }
	if box.Height() > box.Width() {
		order = func(a, b grid.Start) int { return int(a.At.Y - b.At.Y) }
	}
	slices.SortFunc(starts, order)
	half := (len(starts) + size - 1) / size / 2 * size
	return appendNeighbours(appendNeighbours(batches, starts[:half], size), starts[half:], size)
}

// OnlySlides reports whether a mover only slides, and every jump costs 1.
func OnlySlides(m *grid.Mover) bool { return m.NeedsOnly(grid.Slides | grid.Corners) }

// AddBatch is like Add, for one of a group's Batches. No route may leave the region.
func (f *Field) AddBatch(ctx context.Context, p *grid.Problem, m grid.Mover, starts []grid.Start, t *Totals) error {
	if !OnlySlides(&m) {
		return f.addLanes(ctx, p, m, starts, t)
	}
	f.load(m)
	f.batch.load(&f.graph)
	f.Ran |= Slides
	b, found := &f.batch, 0
	for i := range b.lines {
		b.lines[i].done, b.lines[i].waiting = 0, 0
	}
	b.lines[0].done = math.MaxUint64
	var weights [64]uint64 // the sliders whose weight has each binary digit
	digits := 0
	for i, s := range starts {
		cell := f.Cell(s.At)
		b.cells[cell].seen, b.cells[cell].fresh, b.found[found] = 1<<i, 1<<i, int32(cell)
		found, digits = found+1, max(digits, bits.Len64(uint64(s.Weight)))
		for digit := range digits {
			weights[digit] |= uint64(s.Weight) >> digit & 1 << i
		}
	}
	for jumps := int64(0); found > 0; jumps++ {
		if err := ctx.Err(); err != nil {
			b.made = 0 // the cells are not clear
			return err
		}
		moves := grid.Time(jumps, starts[0].Speed)
		for _, cell := range b.found[:found] {
			weight, fresh := int64(0), b.wake(cell)
			for digit, sliders := range weights[:digits] {
				weight += int64(bits.OnesCount64(fresh&sliders)) << (digit & 63)
			}
			if p.Makespan {
				t.Costs[cell] = max(t.Costs[cell], moves)
			} else {
				t.Costs[cell] = grid.Add(t.Costs[cell], grid.Times(moves, weight))
			}
		}
		found = b.cross()
	}
	f.markWalls(t)
	for first, end := range f.OpenRuns {
		for cell := first; cell < end; cell++ {
			if b.cells[cell].seen != 1<<len(starts)-1 {
				t.Costs[cell] = grid.Never
			}
			b.cells[cell].seen = 0
		}
	}
	return nil
}

// wake passes the sliders that have just reached a cell on to the lines through it, and returns them.
func (b *batch) wake(cell int32) uint64 {
	c := &b.cells[cell]
	fresh := c.fresh
	c.fresh = 0
	for _, index := range &c.lines {
		if l := &b.lines[index]; fresh&^l.done != 0 {
			if l.waiting == 0 {
				b.woken = append(b.woken, index)
			}
			l.waiting, l.done = l.waiting|fresh&^l.done, l.done|fresh
		}
	}
	return fresh
}

// cross moves the waiting sliders along their lines. It lists in found the cells that some slider reaches
// for the first time, and returns how many there are.
func (b *batch) cross() (count int) {
	cells, found := b.cells, b.found
	for _, index := range b.woken {
		l := &b.lines[index]
		sliders, cell, offset := l.waiting, l.first, l.offset
		for range l.length {
			c := &cells[cell]
			arriving := sliders &^ c.seen
			found[count] = cell
			count += int((arriving | -arriving) &^ (c.fresh | -c.fresh) >> 63)
			c.seen, c.fresh, cell = c.seen|arriving, c.fresh|arriving, cell+offset
		}
		l.waiting = 0
	}
	b.woken = b.woken[:0]
	return count
}

func (b *batch) load(g *graph) {
	if !b.made.update(g.movement) {
		return
	}
	g.loadPrices()
	b.cells, b.found = grid.Resize(b.cells, g.Cells), grid.Resize(b.found, g.Cells)
	b.lines, b.woken = append(b.lines[:0], line{}), b.woken[:0]
	clear(b.cells)
	forwards := slices.DeleteFunc(slices.Clone(g.rays), func(s step) bool { return s.offset < 0 })
	for first, end := range g.OpenRuns {
		for cell := int32(first); cell < int32(end); cell++ {
			for axis := range forwards {
				s, index := &forwards[axis], &b.cells[cell].lines[axis]
				if g.isWall(cell) || !g.allows(cell, s) {
					continue
				}
				if *index == 0 {
					*index, b.lines = int32(len(b.lines)), append(b.lines, line{first: cell, offset: s.offset, length: 1})
				}
				b.cells[cell+s.offset].lines[axis] = *index
				b.lines[*index].length++
			}
		}
	}
}
