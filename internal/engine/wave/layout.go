// Package wave is breadth-first search for short leapers with a bit for each
// square, so that one instruction moves up to 512 squares of the frontier.
//
// A plane holds a bit for each square. The board is cut into strips 32 columns
// wide, each stored from top to bottom, a little-endian uint32 a row. So moving
// squares up or down is a load at another address, and moving them sideways is a
// shift. Sixteen rows of a strip are a tile, and only tiles on the frontier are
// visited. A number for each square is a list of planes, one a binary digit.
package wave

import (
	"encoding/binary"
	"math/bits"

	"example.com/muster/internal/grid"
)

const (
	tileColumns, tileRows = 32, 16
	rowBytes              = tileColumns / 8
	tileBytes             = tileRows * rowBytes
)

// Fits reports whether a kind only leaps, and never past the next tile.
func Fits(kind grid.Kind) bool {
	reach, slides := kind.Reach()
	return !slides && reach <= tileRows
}

// A Layout is a part of a board cut into tiles, with a margin of empty ones all round.
type Layout struct {
	rect        grid.Rect
	stripTiles  int      // from a tile to the one on its right
	open        []byte   // the plane of squares that are not walls
	openSquares int      // its bits
	tiles       []uint32 // those with an open square
	tileSet     []uint32 // the same, a bit each
}

// Reset lays out a rectangle. It asks for the open squares 32 at a time, counting
// from the rectangle's corner.
func (l *Layout) Reset(r grid.Rect, openRun func(x, y int) uint32) {
	l.rect, l.stripTiles, l.openSquares, l.tiles = r, (r.Height()+tileRows-1)/tileRows+1, 0, l.tiles[:0]
	tiles := ((r.Width()+tileColumns-1)/tileColumns+2)*l.stripTiles + 1
	l.open, l.tileSet = grid.Resize(l.open, tiles*tileBytes), grid.Resize(l.tileSet, tiles/32+2)
	clear(l.open)
	clear(l.tileSet)
	for x := 0; x < r.Width(); x += tileColumns {
		for y := range r.Height() {
			row, offset := openRun(x, y), l.offset(x, y)
			binary.LittleEndian.PutUint32(l.open[offset:], row)
			l.openSquares += bits.OnesCount32(row)
			if tile := uint32(offset / tileBytes); row != 0 && l.tileSet[tile/32]>>(tile%32)&1 == 0 {
				l.tileSet[tile/32] |= 1 << (tile % 32)
				l.tiles = append(l.tiles, tile)
			}
		}
	}
}

// offset returns which byte of a plane holds a square; its bit there is x mod 8.
func (l *Layout) offset(x, y int) int {
	return (x/tileColumns+1)*l.stripTiles*tileBytes + tileBytes + y*rowBytes + x%tileColumns/8
}

// A tile is viewed as eight words of two rows each.
type tile [tileBytes]byte

const tileWords = tileBytes / 8

func tileAt(plane []byte, offset int) *tile { return (*tile)(plane[offset : offset+tileBytes]) }
func (t *tile) word(i int) uint64           { return binary.LittleEndian.Uint64(t[8*(i&7):]) }
func (t *tile) setWord(i int, word uint64)  { binary.LittleEndian.PutUint64(t[8*(i&7):], word) }

// words is a tile as numbers.
type words [tileWords]uint64

func (w *words) any() uint64 { return w[0] | w[1] | w[2] | w[3] | w[4] | w[5] | w[6] | w[7] }
