package record

// blockLen is how many items of a List are allocated at a time.
const blockLen = 1 << 10

// A List is a slice that grows without copying. Growing a large slice by append would allocate five times
// its size, and take most of the time spent reading.
type List[T any] struct {
	blocks [][]T // all but the last that is in use are full
	len    int
}

func (l *List[T]) Len() int { return l.len }

func (l *List[T]) At(i int) *T { return &l.blocks[uint(i)/blockLen][uint(i)%blockLen] }

func (l *List[T]) Add(item T) {
	block := l.len / blockLen
	if block == len(l.blocks) { // the first grows by append, as most lists are short
		l.blocks = append(l.blocks, make([]T, 0, min(l.len, blockLen)))
	}
	l.blocks[block] = append(l.blocks[block][:l.len%blockLen], item)
	l.len++
}

// Get returns an item, or the zero value past the end.
func (l *List[T]) Get(i int) (item T) {
	if i < l.len {
		item = *l.At(i)
	}
	return item
}

// Put appends zero values up to index i, which is past the end, and then the item.
func (l *List[T]) Put(i int, item T) {
	for zero := *new(T); l.len < i; {
		l.Add(zero)
	}
	l.Add(item)
}

// Reset empties the list, and keeps only its first block for the next use.
func (l *List[T]) Reset() {
	kept := min(len(l.blocks), 1)
	clear(l.blocks[kept:])
	l.blocks, l.len = l.blocks[:kept], 0
}
