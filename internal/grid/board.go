package grid

import "math"

// A Layout says which squares are neighbours.
type Layout uint8

// The layouts. On hexes, either every other row is shifted right by half a hex (R), or every other column
// is shifted down (Q).
const (
	Squares Layout = iota
	OddR
	EvenR
	OddQ
	EvenQ
)

// A Board is a rectangle of squares or hexes. The data that it points to never changes, so two boards that
// are == have the same squares.
type Board struct {
	W, H    int
	Layout  Layout
	Terrain *Terrain // nil if every jump costs 1
	squares *squares // nil on an open board, which may be too large to list them
}

// The limits on a board that keeps a number for every square.
const (
	MaxSquares = 8192 * 8192
	MaxSide    = 65536
)

// CanSearch reports whether a board of that size is within those limits.
func CanSearch(width, height int) bool {
	return max(width, height) <= MaxSide && int64(width)*int64(height) <= MaxSquares
}

// squares holds a board in chunks, so that a changed board can share most of them.
type squares struct {
	chunks []*chunk // in reading order; a nil chunk has neither walls nor terrain
	across int      // chunks in a row
	walls  int      // squares that are walls to every class
}

// ChunkSide is the width and height of a chunk, chosen so that a row of its walls is one word.
const ChunkSide = 64

type chunk struct {
	walls   [ChunkSide]uint64 // a bit for each square that is a wall to every class
	entries []uint16          // for each square, which entry of prices it has
	prices  []price           // an entry is a price for each class
}

func (b *Board) Cells() int { return b.W * b.H }

func (b *Board) OpenCells() int {
	if b.squares == nil {
		return b.Cells()
	}
	return b.Cells() - b.squares.walls
}

func (b *Board) Cell(p Point) int { return int(p.Y)*b.W + int(p.X) }

func (b *Board) Point(cell int) Point { return Point{int32(cell % b.W), int32(cell / b.W)} }

func (b *Board) Rect() Rect { return Rect{Max: Point{int32(b.W), int32(b.H)}} }

func (b *Board) Contains(p Point) bool { return uint(p.X) < uint(b.W) && uint(p.Y) < uint(b.H) }

func (b *Board) HasWalls() bool { return b.squares != nil && b.squares.walls > 0 }

// Uniform reports whether every square is alike. Tables and distance formulas need such a board.
func (b *Board) Uniform() bool { return b.Layout == Squares && b.Terrain == nil && !b.HasWalls() }

func (b *Board) Wall(p Point) bool {
	c := b.chunkAt(p)
	return c != nil && c.walls[p.Y%ChunkSide]>>(p.X&(ChunkSide-1))&1 != 0
}

// Cost returns what a square of the board costs a class, as it was given. A wall's is infinite.
func (b *Board) Cost(p Point, class uint8) float64 {
	switch {
	case b.Terrain != nil:
		return b.price(p, class).cost
	case b.Wall(p):
		return wallCost
	}
	return 1
}

func (b *Board) price(p Point, class uint8) *price {
	c := b.chunkAt(p)
	return &c.prices[int(c.entries[offsetInChunk(p)])*b.Terrain.Classes+int(class)]
}

// Units returns what a jump pays for landing on an open square. Under Terrain.Mean it pays that for both
// the square it leaves and the one it lands on.
func (b *Board) Units(p Point, class uint8, l Length) int64 {
	if b.Terrain == nil {
		return 1
	}
	price := b.price(p, class)
	if price.units[l] == math.MaxInt32 {
		return b.Terrain.round(price, l)
	}
	return int64(price.units[l])
}

// ReadUnits fills a list with the Units of the squares from p rightwards, which must be on the board. It
// writes 0 for a wall, and MaxInt32 for any number too large to fit.
func (b *Board) ReadUnits(p Point, class uint8, l Length, units []int32) {
	for len(units) > 0 {
		c, run := b.chunkAt(p), min(len(units), ChunkSide-int(p.X%ChunkSide))
		if b.Terrain == nil {
			open := b.OpenRun(p, class)
			for i := range run {
				units[i] = int32(open >> i & 1)
			}
		} else {
			prices, classes := c.prices[class:], b.Terrain.Classes
			for i, entry := range c.entries[offsetInChunk(p):][:run] {
				units[i] = prices[int(entry)*classes].units[l]
			}
		}
		p.X, units = p.X+int32(run), units[run:]
	}
}

// OpenRun returns a bit for each of the 64 squares from p rightwards, set where a
// class may stand. p must be on the board.
func (b *Board) OpenRun(p Point, class uint8) (open uint64) {
	length := min(64, b.W-int(p.X))
	if b.Terrain != nil && b.Terrain.Classes > 1 {
		for i := range int32(length) {
			if b.Cost(Point{p.X + i, p.Y}, class) != wallCost {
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
