package table

import (
	"context"
	"slices"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/grid"
)

// cacheBytes is what a cache may carry from one board to the next. It holds all
// the rows of all the sizes that the Rider judge allows.
const cacheBytes = 8 << 20

// A cache makes rows on demand, and keeps them in one arena. A row is identified by its offset there.
type cache struct {
	arena      []uint16
	indexes    map[indexKey]*rowIndex
	indexBytes int
	search     field.Field

	board  grid.Board // the current board
	stride int        // the length of a row, padded to whole blocks with never
	index  *rowIndex  // the index last used
}

type indexKey struct {
	width, height int
	kind          grid.Kind
}

// A rowIndex lists the rows of one kind on one size of board.
type rowIndex struct {
	indexKey
	rows     []uint32   // by speed, then cell; 0 if not yet made
	stencils [][]uint16 // by speed; see stencil
}

// open makes b the current board.
func (c *cache) open(b *grid.Board) {
	if c.indexes == nil || c.bytes() > cacheBytes {
		c.indexes, c.indexBytes, c.index = map[indexKey]*rowIndex{}, 0, new(rowIndex)
		c.arena = append(c.arena[:0], make([]uint16, block)...) // so that no row starts at 0
	}
	c.board, c.stride = *b, (b.Cells()+block-1)/block*block
}

func (c *cache) bytes() int { return 2*len(c.arena) + c.indexBytes }

// overgrown reports whether a single board has needed far more rows than the cache should hold.
func (c *cache) overgrown() bool { return c.bytes() > 3*cacheBytes }

func (c *cache) indexOf(kind grid.Kind) *rowIndex {
	if key := (indexKey{c.board.W, c.board.H, kind}); key != c.index.indexKey {
		if c.index = c.indexes[key]; c.index == nil {
			c.index = &rowIndex{indexKey: key}
			c.indexes[key] = c.index
		}
	}
	return c.index
}

// lookUp finds the row of each piece, handling cached rows inline. It reports false if the cache becomes
// overgrown.
func (c *cache) lookUp(rows []uint32, pieces []grid.Piece) bool {
	width, cells, kind, known := c.board.W, c.board.Cells(), grid.Knight, c.indexOf(grid.Knight).rows
	for i := range pieces {
		piece := &pieces[i]
		slot := int(piece.Speed-1)*cells + int(piece.At.Y)*width + int(piece.At.X)
		if piece.Kind == kind && uint(slot) < uint(len(known)) && known[slot] != 0 {
			rows[i] = known[slot]
			continue
		}
		if rows[i] = c.row(piece, piece.At); c.overgrown() {
			return false
		}
		kind, known = c.index.kind, c.index.rows
	}
	return true
}

// row returns the offset of the row for a piece like this one, standing at that square. It may reallocate
// the arena.
func (c *cache) row(piece *grid.Piece, at grid.Point) uint32 {
	s, cells := c.indexOf(piece.Kind), c.board.Cells()
	if more := int(piece.Speed)*cells - len(s.rows); more > 0 {
		s.rows, c.indexBytes = append(s.rows, make([]uint32, more)...), c.indexBytes+4*more
	}
	start := &s.rows[int(piece.Speed-1)*cells+c.board.Cell(at)]
	if *start == 0 {
		*start = c.reserve()
		c.fill(*start, piece, at)
	}
	return *start
}

// reserve adds a row of zeros to the arena.
func (c *cache) reserve() uint32 {
	if len(c.arena)+c.stride > cap(c.arena) {
		c.arena = slices.Grow(c.arena, len(c.arena)+c.stride)
	}
	c.arena = append(c.arena, make([]uint16, c.stride)...)
	return uint32(len(c.arena) - c.stride)
}

func (c *cache) fill(start uint32, piece *grid.Piece, at grid.Point) {
	b, row := &c.board, c.arena[start:][:c.stride]
	for cell := b.Cells(); cell < len(row); cell++ {
		row[cell] = never
	}
	if !b.HasFormula(piece.Kind) {
		reach, _ := piece.Kind.Reach()
		c.search.SetRegion(field.NewRegion(b.Rect(), reach))
		_ = c.search.From(context.Background(), grid.Mover{Board: b, Kind: piece.Kind}, at) // only its context can fail it
		for cell := range b.Cells() {
			row[cell] = never
			if jumps := c.search.Distance(b.Point(cell)); jumps != grid.Never {
				row[cell] = entry(int32(jumps), piece.Speed)
			}
		}
		return
	}
	stencil, span := c.stencil(piece), 2*b.W-1
	for y := range b.H {
		rowsAway := max(y-int(at.Y), int(at.Y)-y)
		copy(row[y*b.W:(y+1)*b.W], stencil[rowsAway*span+b.W-1-int(at.X):])
	}
	// The edges change only one distance: a knight needs four jumps for the diagonal step at a corner.
	for by := range (grid.Shape{A: 1, B: 1}).Steps {
		if to := at.Add(by); b.Contains(to) {
			row[b.Cell(to)] = entry(b.Distance(piece.Kind, at, to), piece.Speed)
		}
	}
}

// stencil returns the number of moves on an edgeless board for each |dy|, and each dx from 1-W to W-1. A
// row for any square can then be made by copying slices of it.
func (c *cache) stencil(like *grid.Piece) []uint16 {
	s, width := c.indexOf(like.Kind), int32(c.board.W)
	for len(s.stencils) <= int(like.Speed) {
		s.stencils = append(s.stencils, nil)
	}
	if s.stencils[like.Speed] == nil {
		stencil := make([]uint16, 0, 2*c.board.Cells())
		for dy := range int32(c.board.H) {
			for dx := 1 - width; dx < width; dx++ {
				stencil = append(stencil, entry(grid.PlaneDistance(like.Kind, max(dx, -dx), dy), like.Speed))
			}
		}
		s.stencils[like.Speed], c.indexBytes = stencil, c.indexBytes+2*cap(stencil)
	}
	return s.stencils[like.Speed]
}

func entry(jumps, speed int32) uint16 { return uint16(grid.Moves(jumps, speed)) }
