package plane

import "example.com/muster/internal/grid"

// A box is the squares from min to max, both included. It is never empty.
type box struct{ min, max grid.Point }

func wholeBoard(b *grid.Board) box {
	return box{max: grid.Point{X: int32(b.W - 1), Y: int32(b.H - 1)}}
}

// hull returns the least box that holds the squares.
func hull(squares []grid.Point) box {
	b := box{squares[0], squares[0]}
	for _, q := range squares {
		b.min = grid.Point{X: min(b.min.X, q.X), Y: min(b.min.Y, q.Y)}
		b.max = grid.Point{X: max(b.max.X, q.X), Y: max(b.max.Y, q.Y)}
	}
	return b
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

// heights returns the least and the greatest height of a square along an axis.
func (b box) heights(axis sector) (low, high int32) {
	if axis == alongDifference {
		return b.min.Y - b.max.X, b.max.Y - b.min.X
	}
	return axis.height(b.min), axis.height(b.max)
}

// split cuts a box of several squares into quarters, or into halves if it is
// long, in reading order.
func (b box) split() []box {
	cut := b.centre()
	if 2*b.width() <= b.height() {
		cut.X = b.max.X
	}
	if 2*b.height() <= b.width() {
		cut.Y = b.max.Y
	}
	parts := make([]box, 0, 4)
	for _, y := range [][2]int32{{b.min.Y, cut.Y}, {cut.Y + 1, b.max.Y}} {
		for _, x := range [][2]int32{{b.min.X, cut.X}, {cut.X + 1, b.max.X}} {
			if x[0] <= x[1] && y[0] <= y[1] {
				parts = append(parts, box{grid.Point{X: x[0], Y: y[0]}, grid.Point{X: x[1], Y: y[1]}})
			}
		}
	}
	return parts
}
