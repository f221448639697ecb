package field

import (
	"math/bits"
	"slices"
)

// buckets is a priority queue for distances that never fall: Denardo and Fox's multi-level buckets. A
// bucket is a small range of distances. A list on the first level holds one bucket, and a list on each
// higher level holds 64 times as many. An item moves down a level when its list comes to the front, so it
// costs only a few steps however far apart the distances are.
type buckets struct {
	current int64 // the bucket last taken
	shift   uint  // from a distance to its bucket
	filled  [levels]uint64
	lists   *[levels][64][]item
	taken   []item
}

const levels, levelBits = 11, 6

// An item is a cell or a block, and the distance that it was queued for.
type item struct {
	distance int64
	index    int32
}

// reset empties the queue, for buckets no wider than width.
func (b *buckets) reset(width int64) {
	if b.lists == nil {
		b.lists = new([levels][64][]item)
	}
	for b.take() != nil {
	}
	b.current, b.shift = 0, uint(bits.Len64(uint64(width))-1)
}

// of returns the bucket for a distance, or the current bucket if that is later.
func (b *buckets) of(distance int64) int64 { return max(distance>>(b.shift&63), b.current) }

func (b *buckets) push(it item) {
	bucket := b.of(it.distance)
	level := uint(bits.Len64(uint64(bucket^b.current)|1)-1) / levelBits
	slot := bucket >> (level * levelBits & 63) & 63
	list := &b.lists[level][slot]
	if len(*list) == cap(*list) { // append would grow a long list by only a quarter, and leave much garbage
		*list = slices.Grow(*list, len(*list))
	}
	*list, b.filled[level] = append(*list, it), b.filled[level]|1<<slot
}

// first returns the first list that has items, or a level past the last.
func (b *buckets) first() (level, slot int) {
	for level < levels && b.filled[level] == 0 {
		level++
	}
	return level, bits.TrailingZeros64(b.filled[level%levels]) & 63
}

// peek returns some items, among which are the nearest.
func (b *buckets) peek() []item {
	level, slot := b.first()
	return b.lists[level%levels][slot]
}

// take empties the first bucket that has items and returns them, or nil if there is none. The items are
// valid until the next call.
func (b *buckets) take() []item {
	for level, slot := b.first(); level < levels; level, slot = b.first() {
		list, low := b.lists[level][slot], level*levelBits
		b.current = (b.current>>low&^63 | int64(slot)) << low
		b.lists[level][slot], b.filled[level] = list[:0], b.filled[level]&^(1<<slot)
		if level == 0 {
			b.taken = append(b.taken[:0], list...)
			return b.taken
		}
		for _, it := range list {
			b.push(it)
		}
	}
	return nil
}
