// Package grid is the engines' vocabulary: points, walls, kinds, and a problem
// that has already been checked. It imports nothing of Muster's.
package grid

import "math/bits"

// A Point is a square, or the offset between two squares.
type Point struct{ X, Y int32 }

// Add returns p moved by the offset d.
func (p Point) Add(d Point) Point { return Point{p.X + d.X, p.Y + d.Y} }

// Before reports whether p comes before q in reading order.
func (p Point) Before(q Point) bool { return p.Y < q.Y || p.Y == q.Y && p.X < q.X }

// A Board is a rectangle of squares, some of them walls. A cell is a square's
// index in reading order.
type Board struct {
	W, H  int
	walls []uint64 // a bit a cell; nil on an open board, which may be too large for that
}

// Cells returns the number of squares, walls included.
func (b *Board) Cells() int { return b.W * b.H }

// OpenCells counts the squares that are not walls.
func (b *Board) OpenCells() int {
	open := b.Cells()
	for _, word := range b.walls {
		open -= bits.OnesCount64(word)
	}
	return open
}

// Cell returns the index of p in reading order.
func (b *Board) Cell(p Point) int { return int(p.Y)*b.W + int(p.X) }

// Point is the inverse of Cell.
func (b *Board) Point(cell int) Point { return Point{int32(cell % b.W), int32(cell / b.W)} }

// Contains reports whether p is on the board.
func (b *Board) Contains(p Point) bool { return uint(p.X) < uint(b.W) && uint(p.Y) < uint(b.H) }

// HasWalls reports whether any square is a wall.
func (b *Board) HasWalls() bool { return b.walls != nil }

// Wall reports whether a cell is a wall.
func (b *Board) Wall(cell int) bool { return b.walls != nil && b.walls[cell>>6]>>(cell&63)&1 != 0 }

// Open reports whether a piece may stand on p.
func (b *Board) Open(p Point) bool { return b.Contains(p) && !b.Wall(b.Cell(p)) }

// OpenRun returns a bit for each of the 32 squares from p rightwards, set where
// a piece may stand. p must be on the board.
func (b *Board) OpenRun(p Point) uint32 {
	onBoard := uint64(1)<<min(32, b.W-int(p.X)) - 1
	if b.walls == nil {
		return uint32(onBoard)
	}
	word, shift := b.Cell(p)>>6, b.Cell(p)&63
	return uint32(onBoard &^ (b.walls[word]>>shift | b.walls[word+1]<<(64-shift)))
}

// CutsCorner reports whether step, taken from p, is a diagonal step to an
// adjacent square with a wall beside it.
func (b *Board) CutsCorner(p, step Point) bool {
	return step.X*step.X == 1 && step.Y*step.Y == 1 &&
		!(b.Open(Point{p.X + step.X, p.Y}) && b.Open(Point{p.X, p.Y + step.Y}))
}

// AddWall makes a cell a wall. It is for use before the board is shared.
func (b *Board) AddWall(cell int) {
	if b.walls == nil {
		b.walls = make([]uint64, b.Cells()/64+2) // OpenRun reads a word past the last
	}
	b.walls[cell>>6] |= 1 << (cell & 63)
}
