package json

import (
	"bytes"
	"encoding/binary"
	"math"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/internal/scan"
)

// A numberQueue holds what cannot be used, or may yet be refused, until a case
// ends. That may be millions of numbers, so most take a byte or two, in chunks
// that never grow. All are pushed before any is popped.
type numberQueue struct {
	full   [][]byte
	recent []byte
	popped int // bytes of the oldest chunk
}

func (q *numberQueue) reset() { *q = numberQueue{recent: q.recent[:0]} }

func (q *numberQueue) push(numbers ...int64) {
	const chunkBytes = 64 << 10
	if len(q.recent) > chunkBytes {
		q.full, q.recent = append(q.full, bytes.Clone(q.recent)), q.recent[:0]
	}
	for _, n := range numbers {
		q.recent = binary.AppendVarint(q.recent, n)
	}
}

func (q *numberQueue) pop() int64 {
	if len(q.full) > 0 && q.popped == len(q.full[0]) {
		q.full[0], q.full, q.popped = nil, q.full[1:], 0
	}
	oldest := q.recent
	if len(q.full) > 0 {
		oldest = q.full[0]
	}
	n, size := binary.Varint(oldest[q.popped:])
	q.popped += size
	return n
}

func (q *numberQueue) pushSquare(s muster.Square) { q.push(int64(s.X), int64(s.Y)) }

func (q *numberQueue) popSquare() muster.Square {
	return muster.Square{X: int(q.pop()), Y: int(q.pop())}
}

// A placeQueue holds squares that wait for their board, and where they were written.
type placeQueue struct {
	numbers      numberQueue
	len          int      // pushed
	last, popped scan.Pos // the latest in and out; the queue holds differences
}

func (q *placeQueue) reset() {
	q.numbers.reset()
	q.len, q.last, q.popped = 0, scan.Pos{}, scan.Pos{}
}

func (q *placeQueue) push(p draft.Place, at scan.Pos) {
	q.len++
	q.numbers.push(at.Offset-q.last.Offset, int64(at.Line-q.last.Line), int64(at.Column-q.last.Column), int64(p.Form))
	switch q.last = at; p.Form {
	case draft.ByIndex:
		q.numbers.pushSquare(p.Square)
	case draft.ByPoint:
		q.numbers.push(int64(math.Float64bits(p.X)), int64(math.Float64bits(p.Y)))
	case draft.ByName:
		q.numbers.push(int64(len(p.Name)))
		for i := range len(p.Name) {
			q.numbers.push(int64(p.Name[i]) - 'a') // letters and digits then take a byte
		}
	}
}

func (q *placeQueue) pop() (p draft.Place, at scan.Pos) {
	q.popped.Offset += q.numbers.pop()
	q.popped.Line += int(q.numbers.pop())
	q.popped.Column += int(q.numbers.pop())
	switch p.Form = draft.Form(q.numbers.pop()); p.Form {
	case draft.ByIndex:
		p.Square = q.numbers.popSquare()
	case draft.ByPoint:
		p.X, p.Y = math.Float64frombits(uint64(q.numbers.pop())), math.Float64frombits(uint64(q.numbers.pop()))
	case draft.ByName:
		name := make([]byte, q.numbers.pop())
		for i := range name {
			name[i] = byte(q.numbers.pop() + 'a')
		}
		p.Name = string(name)
	}
	return p, q.popped
}
