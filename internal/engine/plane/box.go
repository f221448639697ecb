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
		b = b.including(q)
	}
	return b
}

func (b box) including(q grid.Point) box {
	return box{grid.Point{X: min(b.min.X, q.X), Y: min(b.min.Y, q.Y)}, grid.Point{X: max(b.max.X, q.X), Y: max(b.max.Y, q.Y)}}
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

// projections returns the range of the box's squares along a sector's normal.
func (b box) projections(s sector) (low, high int32) {
	across, down := normals[s].X*(b.width()-1), normals[s].Y*(b.height()-1)
	return s.project(b.min) + min(across, 0) + min(down, 0), s.project(b.min) + max(across, 0) + max(down, 0)
}

// split halves the box's width, its height or both, and returns the parts in
// reading order.
func (b box) split(width, height bool) []box {
	cut := b.max
	if width {
		cut.X = b.centre().X
	}
	if height {
		cut.Y = b.centre().Y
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

// around returns the squares of the box that are within radius of one of them.
func (b box) around(q grid.Point, radius int32) box {
	return box{
		grid.Point{X: max(b.min.X, q.X-radius), Y: max(b.min.Y, q.Y-radius)},
		grid.Point{X: min(b.max.X, q.X+radius), Y: min(b.max.Y, q.Y+radius)},
	}
}
