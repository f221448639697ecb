package format

import (
	"bytes"
	"encoding/binary"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

// A placeQueue holds squares that have come before their board, with where they
// were written. There may be millions, so it packs each into a dozen bytes or so,
// in chunks that are never copied.
type placeQueue struct {
	full   [][]byte
	recent []byte
	len    int
}

func (q *placeQueue) reset() { *q = placeQueue{recent: q.recent[:0]} }

func (q *placeQueue) add(p place, at scan.Pos) {
	const chunkBytes = 64 << 10
	if len(q.recent) > chunkBytes {
		q.full, q.recent = append(q.full, bytes.Clone(q.recent)), q.recent[:0]
	}
	nameLength := -1
	if p.named {
		nameLength = len(p.name)
	}
	q.recent = binary.AppendVarint(q.recent, at.Offset)
	for _, n := range [...]int{at.Line, at.Column, p.square.X, p.square.Y, nameLength} {
		q.recent = binary.AppendVarint(q.recent, int64(n))
	}
	q.recent = append(q.recent, p.name...)
	q.len++
}

// all yields what was added, in order.
func (q *placeQueue) all(yield func(place, scan.Pos) bool) {
	var chunk []byte
	next := func() int64 {
		n, size := binary.Varint(chunk)
		chunk = chunk[size:]
		return n
	}
	for i := range len(q.full) + 1 {
		if chunk = q.recent; i < len(q.full) {
			chunk = q.full[i]
		}
		for len(chunk) > 0 {
			at := scan.Pos{Offset: next(), Line: int(next()), Column: int(next())}
			p := place{square: muster.Square{X: int(next()), Y: int(next())}}
			if length := next(); length >= 0 {
				p.name, p.named, chunk = string(chunk[:length]), true, chunk[length:]
			}
			if !yield(p, at) {
				return
			}
		}
	}
}
