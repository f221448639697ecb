package plane

import (
	"slices"

	"example.com/muster/internal/grid"
)

// A box is the squares from min to max, both included. It is never empty.
type box struct{ min, max grid.Point }

func boxOf(left, top, right, bottom int32) box {
	return box{grid.Point{X: left, Y: top}, grid.Point{X: right, Y: bottom}}
}

// nonEmpty returns those of some parts that are boxes.
func nonEmpty(parts ...box) []box {
	return slices.DeleteFunc(parts, func(b box) bool { return b.width() <= 0 || b.height() <= 0 })
}

func wholeBoard(b *grid.Board) box { return boxOf(0, 0, int32(b.W-1), int32(b.H-1)) }

// hull returns the least box that holds the squares.
func hull(squares []grid.Point) box {
	b := box{squares[0], squares[0]}
	for _, q := range squares {
		b = b.including(q)
	}
	return b
}

func (b box) including(q grid.Point) box {
	return boxOf(min(b.min.X, q.X), min(b.min.Y, q.Y), max(b.max.X, q.X), max(b.max.Y, q.Y))
}

func (b box) width() int32  { return b.max.X - b.min.X + 1 }
func (b box) height() int32 { return b.max.Y - b.min.Y + 1 }
func (b box) side() int32   { return max(b.width(), b.height()) }
func (b box) area() int64   { return int64(b.width()) * int64(b.height()) }

func (b box) centre() grid.Point {
	return grid.Point{X: (b.min.X + b.max.X) / 2, Y: (b.min.Y + b.max.Y) / 2}
}

// near reports whether p is at most margin squares outside the box.
func (b box) near(p grid.Point, margin int32) bool {
	return max(b.min.X-p.X, p.X-b.max.X, b.min.Y-p.Y, p.Y-b.max.Y) <= margin
}

// farthest returns the greatest projection of the box's squares on a sector's normal.
func (b box) farthest(s sector) int32 {
	return s.project(b.min) + max(normals[s].X*(b.width()-1), 0) + max(normals[s].Y*(b.height()-1), 0)
}

// places returns the range of the box's squares along an axis.
func (b box) places(axis sector) (first, last int32) {
	return axis.place(-b.farthest(axis + axes)), axis.place(b.farthest(axis))
}

// around returns the squares of the box that are within radius of one of them.
func (b box) around(q grid.Point, radius int32) box {
	return boxOf(max(b.min.X, q.X-radius), max(b.min.Y, q.Y-radius), min(b.max.X, q.X+radius), min(b.max.Y, q.Y+radius))
}

// split cuts the box after a square's column and row, and returns the parts in reading order.
func (b box) split(q grid.Point) []box {
	return nonEmpty(box{b.min, q}, boxOf(q.X+1, b.min.Y, b.max.X, q.Y), boxOf(b.min.X, q.Y+1, q.X, b.max.Y), boxOf(q.X+1, q.Y+1, b.max.X, b.max.Y))
}

// without returns the squares of the box that a shift leads to from outside it.
func (b box) without(shift grid.Point) []box {
	top, bottom := b.min.Y+max(shift.Y, 0), b.max.Y+min(shift.Y, 0)
	return nonEmpty(
		boxOf(b.min.X, b.min.Y, b.max.X, top-1), boxOf(b.min.X, bottom+1, b.max.X, b.max.Y),
		boxOf(b.min.X, top, b.min.X+shift.X-1, bottom), boxOf(b.max.X+shift.X+1, top, b.max.X, bottom),
	)
}
