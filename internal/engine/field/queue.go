package field

import (
	"context"
	"math"
	"math/bits"

	"example.com/muster/internal/grid"
)

// The states of a cell.
const (
	wall = iota
	unseen
	seen
)

// queue is the kernel for any leaper whose jumps all cost 1: breadth-first search, in time
// linear in the squares reached.
type queue struct {
	state []uint8 // by cell
	order []int32 // the cells reached
	made  version
}

func (*queue) supports(_ *graph, q *Query) bool { return q.countsJumps(grid.Leaps | grid.Corners) }

func (b *queue) search(ctx context.Context, g *graph, q *Query, out *labels) (err error) {
	b.load(g)
	out.begin(&g.Region, false, math.MaxInt32)
	head, tail, work, sources := 0, 0, 0, q.Sources
	for level := int64(0); err == nil && (head < tail || len(sources) > 0); level++ {
		if head == tail {
			level = sources[0].Distance
		}
		if level > q.Bound {
			break
		}
		for ; len(sources) > 0 && sources[0].Distance == level; sources = sources[1:] {
			if cell := g.Cell(sources[0].At); b.state[cell] == unseen {
				b.state[cell], b.order[tail] = seen, int32(cell)
				tail++
			}
		}
		for end := tail; head < end && err == nil; {
			part := b.order[head:min(end, head+1024)]
			head, tail = head+len(part), b.advance(part, tail, g.leaps[0], out.narrow, int32(out.top-level))
			if work += len(part) * len(g.leaps[0]); work >= stopCheck {
				work, err = 0, ctx.Err()
			}
		}
	}
	for _, cell := range b.order[:tail] {
		b.state[cell] = unseen
	}
	out.noteReached(&g.Region, b.order[:head])
	return err
}

// advance labels some cells, queues their new neighbours, and returns the new tail.
func (b *queue) advance(cells []int32, tail int, leaps []step, labels []int32, label int32) int {
	state, order := b.state, b.order
	for _, cell := range cells {
		labels[cell] = label
		for i := range leaps {
			s := &leaps[i]
			if next := cell + s.offset; state[next] == unseen && (s.beside[0] == 0 || state[cell+s.beside[0]] != wall && state[cell+s.beside[1]] != wall) {
				state[next], order[tail] = seen, next
				tail++
			}
		}
	}
	return tail
}

func (b *queue) load(g *graph) {
	if !b.made.update(g.ground) {
		return
	}
	b.state, b.order = grid.Resize(b.state, g.Cells), grid.Resize(b.order, g.Cells)
	clear(b.state)
	for first, word := range g.openWords {
		for ; word != 0; word &= word - 1 {
			b.state[first+bits.TrailingZeros64(word)] = unseen
		}
	}
}
