package contest

import (
	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/internal/scan"
)

// readPlainRows is readRows for what the judge sends: a small board of empty squares
// and riders, without separators, all in the window. If the text is anything
// else, it reports false and has changed nothing.
func readPlainRows(d *draft.Draft, width, height int) (ok bool) {
	if int64(width)*int64(height) >= int64(d.Options.MaxPieces) {
		return false
	}
	d.Pieces.Fill(width*height+1, func(pieces []muster.Piece) (n int) {
		text, read, fits := d.Window(), 0, true
		for y := 0; y < height && fits; y++ {
			for read < len(text) && scan.IsSpace(int(text[read])) {
				read++
			}
			row := text[read:]
			if fits = len(row) > width && scan.IsSpace(int(row[width])); fits {
				n, fits = scatterRiders(pieces, n, row[:width], y)
				read += width + 1
			}
		}
		if ok = fits; !ok {
			clear(pieces[:n+1])
			return 0
		}
		d.Skip(read - 1) // the space after the last row is left
		return n
	})
	return ok
}

// scatterRiders writes every square of a row into pieces[n], and moves on only
// after a rider: on a random board, a branch there would often be mispredicted.
// Inlined, its loop would be short of registers.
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

// riderCodes, less 1, is twice the speed plus 1 for a rider, 0 for an empty
// square, and -1 for anything else.
var riderCodes = [256]uint8{'.': 1, '0': 1, '1': 4, '2': 6, '3': 8, '4': 10, '5': 12, '6': 14, '7': 16, '8': 18, '9': 20}
