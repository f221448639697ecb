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

	"example.com/muster/internal/grid"
)

const (
	tileColumns, tileRows = 32, 16
	rowBytes              = tileColumns / 8
	tileBytes             = tileRows * rowBytes
)

// Fits reports whether a kind only leaps, and never past the next tile.
func Fits(kind grid.Kind) bool {
	for shape := range kind.Shapes {
		if shape.Slide || shape.B > tileRows {
			return false
		}
	}
	return true
}

// A Layout is a board cut into tiles, with a margin of empty ones all round. It
// never changes, so searches share it.
type Layout struct {
	guardCorners bool
	stripTiles   int      // from a tile to the one on its right
	open         []byte   // the plane of squares that are not walls
	openSquares  int      // its bits
	tiles        []uint32 // those with an open square
	tileSet      []uint32 // the same, a bit each
}

// NewLayout returns the layout of p's board, under its corner rule.
func NewLayout(p *grid.Problem) *Layout {
	b := p.Board
	l := &Layout{openSquares: b.OpenCells(), guardCorners: p.NoCornerCutting && b.HasWalls(), stripTiles: (b.H+tileRows-1)/tileRows + 1}
	tiles := ((b.W+tileColumns-1)/tileColumns+2)*l.stripTiles + 1
	l.open, l.tileSet = make([]byte, tiles*tileBytes), make([]uint32, tiles/32+2)
	for x := 0; x < b.W; x += tileColumns {
		for y := range b.H {
			at := grid.Point{X: int32(x), Y: int32(y)}
			row, offset := b.OpenRun(at), l.offset(at)
			binary.LittleEndian.PutUint32(l.open[offset:], row)
			if tile := uint32(offset / tileBytes); row != 0 && l.tileSet[tile/32]>>(tile%32)&1 == 0 {
				l.tileSet[tile/32] |= 1 << (tile % 32)
				l.tiles = append(l.tiles, tile)
			}
		}
	}
	return l
}

// offset returns which byte of a plane holds a square; its bit there is X mod 8.
func (l *Layout) offset(p grid.Point) int {
	x, y := uint(p.X), uint(p.Y)
	return int((x/tileColumns+1)*uint(l.stripTiles)*tileBytes + tileBytes + y*rowBytes + x%tileColumns/8)
}

func (l *Layout) newPlane() []byte { return make([]byte, len(l.open)) }

// A tile is viewed as eight words of two rows each.
type tile [tileBytes]byte

const tileWords = tileBytes / 8

func tileAt(plane []byte, offset int) *tile { return (*tile)(plane[offset : offset+tileBytes]) }
func (t *tile) word(i int) uint64           { return binary.LittleEndian.Uint64(t[8*(i&7):]) }
func (t *tile) setWord(i int, word uint64)  { binary.LittleEndian.PutUint64(t[8*(i&7):], word) }

// words is a tile as numbers.
type words [tileWords]uint64

func (w *words) any() uint64 { return w[0] | w[1] | w[2] | w[3] | w[4] | w[5] | w[6] | w[7] }
