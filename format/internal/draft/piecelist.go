package draft

import (
	"slices"

	"example.com/muster"
)

// blockPieces is how many pieces a PieceList holds at full size.
const blockPieces = 1 << 14

// A PieceList collects the pieces of a case. A crowd is packed into blocks and
// unpacked once at the end: a slice that grew by copying would take five times
// the memory, and most of the time.
type PieceList struct {
	blocks []block
	kinds  []muster.Kind  // what packedPiece.kind indexes
	recent []muster.Piece // after the blocks; zero from its length to its capacity
	names  []string       // of the recent pieces, up to the last that has one
	named  bool           // some piece has a name
}

type block struct {
	pieces []packedPiece
	names  []string // up to the last piece that has one
}

type packedPiece struct {
	x, y, kind, weight int32
	speed              uint8
	class              muster.Class
	passenger          bool
}

func (l *PieceList) reset() {
	clear(l.recent)
	l.recent, l.names, l.blocks, l.kinds = l.recent[:0], l.names[:0], nil, nil
	l.named = false
}

// Len returns the number of pieces.
func (l *PieceList) Len() int { return len(l.blocks)*blockPieces + len(l.recent) }

func (l *PieceList) add(p muster.Piece) {
	if len(l.recent) == blockPieces {
		l.pack()
	}
	l.recent = append(l.recent, p)
}

// Fill lets fill write a small case straight into the empty list, unchecked. It gets size
// zero pieces, and returns how many to keep, having written to one more at most. If size
// is more than a block, it is not called.
func (l *PieceList) Fill(size int, fill func([]muster.Piece) int) {
	if size <= blockPieces {
		pieces := slices.Grow(l.recent, size)[:size]
		n := fill(pieces)
		pieces[n], l.recent = muster.Piece{}, pieces[:n]
	}
}

func (l *PieceList) pack() {
	packed := make([]packedPiece, blockPieces)
	indices := map[muster.Kind]int32{}
	index := int32(0)
	for i, p := range l.recent {
		if i == 0 || p.Kind != l.kinds[index] {
			var known bool
			if index, known = indices[p.Kind]; !known {
				index = int32(len(l.kinds))
				indices[p.Kind], l.kinds = index, append(l.kinds, p.Kind)
			}
		}
		packed[i] = packedPiece{int32(p.At.X), int32(p.At.Y), index, p.Weight, uint8(p.Speed), p.Class, p.Passenger}
	}
	clear(l.recent)
	l.blocks = append(l.blocks, block{packed, slices.Clone(l.names)})
	l.recent, l.names = l.recent[:0], l.names[:0]
}

// NameLast names the piece that was added last.
func (l *PieceList) NameLast(name string) {
	if name != "" {
		l.padNames()
		l.names[len(l.names)-1], l.named = name, true
	}
}

func (l *PieceList) padNames() {
	l.names = append(l.names, make([]string, len(l.recent)-len(l.names))...)
}

// All returns the pieces, and their names if any has one. Nothing may be added after it.
func (l *PieceList) All() (pieces []muster.Piece, names []string) {
	if len(l.blocks) > 0 {
		l.unpack()
	}
	if l.named {
		l.padNames()
		names = l.names
	}
	return slices.Clip(l.recent), names
}

// unpack makes all the pieces recent.
func (l *PieceList) unpack() {
	pieces, blocked := make([]muster.Piece, l.Len()), len(l.blocks)*blockPieces
	for b, block := range l.blocks {
		for i, packed := range block.pieces {
			p := &pieces[b*blockPieces+i]
			p.At.X, p.At.Y = int(packed.x), int(packed.y)
			p.Kind, p.Speed, p.Passenger = l.kinds[packed.kind], int(packed.speed), packed.passenger
			p.Weight, p.Class = packed.weight, packed.class
		}
	}
	copy(pieces[blocked:], l.recent)
	if l.named {
		names := make([]string, len(pieces))
		for b, block := range l.blocks {
			copy(names[b*blockPieces:], block.names)
		}
		copy(names[blocked:], l.names)
		l.names = names
	}
	l.recent, l.blocks = pieces, nil
}
