package field

import (
	"math/bits"

	"example.com/muster/internal/grid"
)

// buckets is Dial's priority queue: a ring of lists, each for one small range of
// distances. Items too far ahead for the ring wait in a binary heap.
type buckets struct {
	current int64 // the bucket now being emptied
	shift   uint  // from a distance to its bucket
	ring    [][]item
	later   []waiting
}

const maxRing = 1024

// An item is a cell or a tile. A cell has the low bits of the label that it was queued for.
type item struct{ index, label int32 }

type waiting struct {
	bucket int64
	item   item
}

// reset empties the queue, for buckets no wider than width and for items that
// mostly lie up to ahead beyond the current one.
func (b *buckets) reset(width, ahead int64) {
	b.current, b.shift = 0, uint(bits.Len64(uint64(width))-1)
	size := min(maxRing, 1<<bits.Len64(uint64(ahead>>b.shift+1)))
	if size > cap(b.ring) {
		b.ring = append(b.ring[:cap(b.ring)], make([][]item, size-cap(b.ring))...)
	}
	b.ring, b.later = b.ring[:size], b.later[:0]
	for i := range b.ring {
		b.ring[i] = b.ring[i][:0]
	}
}

// push adds an item to a bucket that is not before the current one.
func (b *buckets) push(bucket int64, it item) {
	if bucket-b.current >= int64(len(b.ring)) {
		b.postpone(waiting{bucket, it})
		return
	}
	slot := uint(bucket) & uint(len(b.ring)-1)
	b.ring[slot] = append(b.ring[slot], it)
}

// next turns to the first bucket with items and returns its list, or nil. The
// caller must empty the list, which may grow meanwhile.
func (b *buckets) next() *[]item {
	mask, first := uint(len(b.ring)-1), int64(grid.Never)
	if len(b.later) > 0 {
		first = b.later[0].bucket
	}
	for bucket := b.current; bucket < min(first, b.current+int64(len(b.ring))); bucket++ {
		if len(b.ring[uint(bucket)&mask]) > 0 {
			first = bucket
		}
	}
	if first == grid.Never {
		return nil
	}
	for b.current = first; len(b.later) > 0 && b.later[0].bucket == first; {
		b.push(first, b.resume())
	}
	return &b.ring[uint(first)&mask]
}

// done empties the current bucket.
func (b *buckets) done() {
	slot := uint(b.current) & uint(len(b.ring)-1)
	b.ring[slot] = b.ring[slot][:0]
}

func (b *buckets) postpone(w waiting) {
	b.later = append(b.later, w)
	i := len(b.later) - 1
	for ; i > 0 && b.later[(i-1)/2].bucket > w.bucket; i = (i - 1) / 2 {
		b.later[i] = b.later[(i-1)/2]
	}
	b.later[i] = w
}

// resume takes the first item from the heap.
func (b *buckets) resume() item {
	first, n := b.later[0].item, len(b.later)-1
	last, i := b.later[n], 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if b.later[child+1].bucket < b.later[child].bucket {
			child++
		}
		if b.later[child].bucket >= last.bucket {
			break
		}
		b.later[i] = b.later[child]
	}
	b.later[i], b.later = last, b.later[:n]
	return first
}
