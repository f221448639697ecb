package json

import (
	"bytes"
	"encoding/binary"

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
	numbers numberQueue
	len     int // pushed
}

func (q *placeQueue) reset() {
	q.numbers.reset()
	q.len = 0
}

func (q *placeQueue) push(p draft.Place, at scan.Pos) {
	q.len++
	q.numbers.push(at.Offset, int64(at.Line), int64(at.Column))
	if !p.Named {
		q.numbers.push(-1) // in place of a name's length
		q.numbers.pushSquare(p.Square)
		return
	}
	q.numbers.push(int64(len(p.Name)))
	for i := range len(p.Name) {
		q.numbers.push(int64(p.Name[i]) - 'a') // letters and digits then take a byte
	}
}

func (q *placeQueue) pop() (draft.Place, scan.Pos) {
	at := scan.Pos{Offset: q.numbers.pop(), Line: int(q.numbers.pop()), Column: int(q.numbers.pop())}
	length := q.numbers.pop()
	if length < 0 {
		return draft.Place{Square: q.numbers.popSquare()}, at
	}
	name := make([]byte, length)
	for i := range name {
		name[i] = byte(q.numbers.pop() + 'a')
	}
	return draft.Place{Name: string(name), Named: true}, at
}
