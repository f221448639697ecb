package contest

import (
	"slices"

	"example.com/muster"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/scan"
)

// maxPlainSquares limits the boards of readPlainRows, which needs room for a piece on every square.
const maxPlainSquares = 1 << 12

// readPlainRows is a fast path for what the judge sends: a small board of empty squares and riders,
// without separators. Such pieces need no checks, so it builds them directly and skips the records. For
// any other text it reports false and leaves the cursor where it was.
func (p *riderParser) readPlainRows(in *syntax.Input, width, height int) bool {
	squares := int64(width) * int64(height)
	if !in.AllowRiders || squares > maxPlainSquares || squares >= int64(in.MaxPieces) {
		return false
	}
	if len(p.knights) <= int(squares) {
		p.knights = slices.Repeat([]muster.Piece{{Kind: muster.Knight}}, int(squares)+1)
		p.pieces = slices.Clone(p.knights)
	}
	copy(p.pieces[:p.used], p.knights) // the caller may have changed the last case's
	n, read := 0, 0
	for y := range height {
		for scan.IsSpace(in.Peek(read)) && read < scan.MaxHeadLine {
			read++
		}
		fits := scan.IsSpace(in.Peek(read + width))
		if fits {
			n, fits = scatterRiders(p.pieces, n, in.Window()[read:][:width], y)
		}
		if read += width; !fits {
			return false
		}
	}
	in.Skip(read)
	in.Riders, p.used = p.pieces[:n:n], n
	return true
}

// scatterRiders adds a row's riders to pieces. It writes every square to pieces[n], and advances n only
// after a rider, which avoids a branch that would often be mispredicted. If it were inlined, its loop
// would run out of registers.
//
//go:noinline
func scatterRiders(pieces []muster.Piece, n int, row []byte, y int) (_ int, ok bool) {
	seen := 0
	for x, c := range row {
		code := int(riderCodes[c]) - 1
		piece := &pieces[n]
		piece.At.X, piece.At.Y, piece.Speed = x, y, code>>1
		n += code & 1
		seen |= code
	}
	return n, seen >= 0
}

// riderCodes[c] - 1 is 0 for an empty square, twice the speed plus 1 for a rider, and -1 for anything
// else.
var riderCodes = [256]uint8{'.': 1, '0': 1, '1': 4, '2': 6, '3': 8, '4': 10, '5': 12, '6': 14, '7': 16, '8': 18, '9': 20}
