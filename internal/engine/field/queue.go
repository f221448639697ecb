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

// breadthFirst serves any leaper whose jumps all cost 1, in time linear in the
// squares reached.
func (f *Field) breadthFirst(ctx context.Context, q *Query) (err error) {
	f.loadState()
	f.begin(false, math.MaxInt32)
	f.order = grid.Resize(f.order, f.Cells)
	head, tail, work, sources := 0, 0, 0, q.Sources
	for level := int64(0); err == nil && (head < tail || len(sources) > 0); level++ {
		if head == tail {
			level = sources[0].Distance
		}
		if level > q.Bound {
			break
		}
		for ; len(sources) > 0 && sources[0].Distance == level; sources = sources[1:] {
			if cell := f.Cell(sources[0].At); f.state[cell] == unseen {
				f.state[cell], f.order[tail] = seen, int32(cell)
				tail++
			}
		}
		for end := tail; head < end && err == nil; {
			part := f.order[head:min(end, head+1024)]
			head, tail = head+len(part), f.advance(part, tail, int32(f.top-level))
			if work += len(part) * len(f.leaps[0]); work >= stopCheck {
				work, err = 0, ctx.Err()
			}
		}
	}
	for _, cell := range f.order[:tail] {
		f.state[cell] = unseen
	}
	f.noteReached(f.order[:head])
	return err
}

// advance labels some cells, queues their new neighbours, and returns the new tail.
func (f *Field) advance(cells []int32, tail int, label int32) int {
	state, order, labels, leaps := f.state, f.order, f.narrow, f.leaps[0]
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

func (g *graph) loadState() {
	if g.ready.state {
		return
	}
	g.ready.state, g.state = true, grid.Resize(g.state, g.Cells)
	clear(g.state)
	for first, word := range g.openWords {
		for ; word != 0; word &= word - 1 {
			g.state[first+bits.TrailingZeros64(word)] = unseen
		}
	}
}
