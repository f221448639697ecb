package grid

// A Layout says which squares are neighbours.
type Layout uint8

// The layouts. Of hexes, the odd or even rows are shifted right by half, or the
// odd or even columns down.
const (
	Squares Layout = iota
	OddR
	EvenR
	OddQ
	EvenQ
)

// A Board is a rectangle of squares or hexes. What it points to never changes, so
// boards that are == are the same in every square.
type Board struct {
	W, H    int
	Layout  Layout
	Terrain *Terrain // nil if every jump costs 1
	squares *squares // nil on an open board, which may be too large to list them
}

// squares holds a board in chunks, so that a changed board can share most of them.
type squares struct {
	chunks []*chunk // in reading order; nil is open and has no terrain
	across int      // chunks in a row
	walls  int      // squares that are walls to every class
}

// ChunkSide is the width and height of a chunk: a row of its walls is one word.
const ChunkSide = 64

type chunk struct {
	walls   [ChunkSide]uint64 // to every class
	entries []uint16          // for each square, which entry of prices it has
	prices  []Price           // an entry is a price for each class
}

// Cells returns the number of squares, walls included.
func (b *Board) Cells() int { return b.W * b.H }

// OpenCells returns the number of squares that are not walls.
func (b *Board) OpenCells() int {
	if b.squares == nil {
		return b.Cells()
	}
	return b.Cells() - b.squares.walls
}

// Cell returns the index of p in reading order.
func (b *Board) Cell(p Point) int { return int(p.Y)*b.W + int(p.X) }

// Point is the inverse of Cell.
func (b *Board) Point(cell int) Point { return Point{int32(cell % b.W), int32(cell / b.W)} }

// Rect returns the whole board.
func (b *Board) Rect() Rect { return Rect{Max: Point{int32(b.W), int32(b.H)}} }

// Contains reports whether p is on the board.
func (b *Board) Contains(p Point) bool { return uint(p.X) < uint(b.W) && uint(p.Y) < uint(b.H) }

// HasWalls reports whether any square is a wall to every class.
func (b *Board) HasWalls() bool { return b.squares != nil && b.squares.walls > 0 }

// Uniform reports whether every square is alike, so that the distance between two
// depends only on where they are. Tables and formulas hold on no other board.
func (b *Board) Uniform() bool { return b.Layout == Squares && b.Terrain == nil && !b.HasWalls() }

// Wall reports whether a square of the board is a wall to every class.
func (b *Board) Wall(p Point) bool {
	c := b.chunkAt(p)
	return c != nil && c.walls[p.Y%ChunkSide]>>(p.X&(ChunkSide-1))&1 != 0
}

// Price returns what a square of the board costs a class.
func (b *Board) Price(p Point, class uint8) Price {
	switch {
	case b.Terrain != nil:
		c := b.chunkAt(p)
		return c.prices[int(c.entries[offsetInChunk(p)])*b.Terrain.Classes+int(class)]
	case b.Wall(p):
		return wall
	}
	return Price{1, 1, 1}
}

// ReadPrices fills two lists of one length with the prices in units of the squares
// from p rightwards, which are on the board. The lists may be the same one if
// diagonals cost no more.
func (b *Board) ReadPrices(p Point, class uint8, straight, diagonal []int32) {
	for len(straight) > 0 {
		c, run := b.chunkAt(p), min(len(straight), ChunkSide-int(p.X%ChunkSide))
		if b.Terrain == nil {
			open := b.OpenRun(p, class)
			for i := range run {
				straight[i], diagonal[i] = int32(open&1), int32(open&1)
				open >>= 1
			}
		} else {
			prices, classes := c.prices[class:], b.Terrain.Classes
			for i, entry := range c.entries[offsetInChunk(p):][:run] {
				price := &prices[int(entry)*classes]
				straight[i], diagonal[i] = price.Straight, price.Diagonal
			}
		}
		p.X, straight, diagonal = p.X+int32(run), straight[run:], diagonal[run:]
	}
}

// OpenRun returns a bit for each of the 64 squares from p rightwards, set where a
// class may stand. p must be on the board.
func (b *Board) OpenRun(p Point, class uint8) (open uint64) {
	length := min(64, b.W-int(p.X))
	if b.Terrain != nil && b.Terrain.Classes > 1 {
		for i := range int32(length) {
			if b.Price(Point{p.X + i, p.Y}, class).Straight != 0 {
				open |= 1 << i
			}
		}
		return open
	}
	open = 1<<length - 1
	for x := p.X &^ (ChunkSide - 1); x < p.X+int32(length); x += ChunkSide {
		if c := b.chunkAt(Point{x, p.Y}); c != nil && x <= p.X {
			open &^= c.walls[p.Y%ChunkSide] >> (p.X - x)
		} else if c != nil {
			open &^= c.walls[p.Y%ChunkSide] << (x - p.X)
		}
	}
	return open
}

func (b *Board) chunkAt(p Point) *chunk {
	if b.squares == nil {
		return nil
	}
	return b.squares.chunks[b.squares.index(p)]
}

func (s *squares) index(p Point) int {
	return int(uint32(p.Y)/ChunkSide)*s.across + int(uint32(p.X)/ChunkSide)
}

func offsetInChunk(p Point) int { return int(p.Y&(ChunkSide-1))*ChunkSide + int(p.X&(ChunkSide-1)) }
