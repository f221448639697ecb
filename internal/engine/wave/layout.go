// Package wave is a breadth-first search for short leapers. It keeps a bit for each square, so one
// instruction can move up to 512 squares of the frontier.
//
// A plane is a bitmap of the board, cut into strips 32 columns wide. Each strip is stored from top to
// bottom, with a little-endian uint32 for each row. Moving squares up or down is then a load from another
// address, and moving them sideways is a shift. Sixteen rows of a strip form a panel, and only the panels
// on the frontier are visited. Numbers are bit-sliced: each binary digit has its own plane.
package wave

import (
	"encoding/binary"
	"math/bits"

	"example.com/muster/internal/grid"
)

const (
	panelColumns, panelRows = 32, 16
	rowBytes                = panelColumns / 8
	panelBytes              = panelRows * rowBytes
)

// Fits reports whether a kind only leaps, and never past the next panel.
func Fits(kind grid.Kind) bool {
	reach, slides := kind.Reach()
	return !slides && reach <= panelRows
}

// A Layout is a part of a board cut into panels, with a margin of empty ones all round.
type Layout struct {
	rect        grid.Rect
	stripPanels int      // from a panel to the one on its right
	open        []byte   // the plane of squares that are not walls
	openSquares int      // how many bits of open are set
	panels      []uint32 // the panels that have an open square
	panelSet    []uint32 // the same panels, as a bit set
}

// Reset lays out a rectangle. It asks for the open squares 32 at a time, counting
// from the rectangle's corner.
func (l *Layout) Reset(r grid.Rect, openRun func(x, y int) uint32) {
	l.rect, l.stripPanels, l.openSquares, l.panels = r, (r.Height()+panelRows-1)/panelRows+1, 0, l.panels[:0]
	panels := ((r.Width()+panelColumns-1)/panelColumns+2)*l.stripPanels + 1
	l.open, l.panelSet = grid.Resize(l.open, panels*panelBytes), grid.Resize(l.panelSet, panels/32+2)
	clear(l.open)
	clear(l.panelSet)
	for x := 0; x < r.Width(); x += panelColumns {
		for y := range r.Height() {
			row, offset := openRun(x, y), l.offset(x, y)
			binary.LittleEndian.PutUint32(l.open[offset:], row)
			l.openSquares += bits.OnesCount32(row)
			if panel := uint32(offset / panelBytes); row != 0 && l.panelSet[panel/32]>>(panel%32)&1 == 0 {
				l.panelSet[panel/32] |= 1 << (panel % 32)
				l.panels = append(l.panels, panel)
			}
		}
	}
}

// offset returns which byte of a plane holds a square; its bit there is x mod 8.
func (l *Layout) offset(x, y int) int {
	return (x/panelColumns+1)*l.stripPanels*panelBytes + panelBytes + y*rowBytes + x%panelColumns/8
}

// A panel is viewed as eight words of two rows each.
type panel [panelBytes]byte

const panelWords = panelBytes / 8

func panelAt(plane []byte, offset int) *panel { return (*panel)(plane[offset : offset+panelBytes]) }
func (t *panel) word(i int) uint64            { return binary.LittleEndian.Uint64(t[8*(i&7):]) }
func (t *panel) setWord(i int, word uint64)   { binary.LittleEndian.PutUint64(t[8*(i&7):], word) }

// words is a panel as numbers.
type words [panelWords]uint64

func (w *words) any() uint64 { return w[0] | w[1] | w[2] | w[3] | w[4] | w[5] | w[6] | w[7] }
