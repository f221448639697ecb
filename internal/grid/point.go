// Package grid defines the types that all the engines use: points, boards, kinds, a checked problem, and
// the Mover, which alone knows the rules of a jump. It imports no other package of Muster.
package grid

// A Point is a square, or the offset between two squares.
type Point struct{ X, Y int32 }

func (p Point) Add(d Point) Point { return Point{p.X + d.X, p.Y + d.Y} }

// Before reports whether p comes before q in reading order.
func (p Point) Before(q Point) bool { return p.Y < q.Y || p.Y == q.Y && p.X < q.X }

// A Rect is the squares from Min up to Max, which is left out. The zero Rect is empty.
type Rect struct{ Min, Max Point }

func RectOf(p Point) Rect { return Rect{p, Point{p.X + 1, p.Y + 1}} }

func (r Rect) Width() int { return int(r.Max.X - r.Min.X) }

func (r Rect) Height() int { return int(r.Max.Y - r.Min.Y) }

func (r Rect) Area() int64 { return int64(r.Width()) * int64(r.Height()) }

func (r Rect) Contains(p Point) bool {
	return uint32(p.X-r.Min.X) < uint32(r.Max.X-r.Min.X) && uint32(p.Y-r.Min.Y) < uint32(r.Max.Y-r.Min.Y)
}

// Union returns the smallest rectangle that holds both r and s. Only r may be empty.
func (r Rect) Union(s Rect) Rect {
	if r.Min == r.Max {
		return s
	}
	return Rect{Point{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)}, Point{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)}}
}

// Grow returns r with a margin all round, as far as that lies within limits.
func (r Rect) Grow(margin int64, limits Rect) Rect {
	m := int32(min(margin, 1<<30))
	return Rect{
		Point{max(r.Min.X-m, limits.Min.X), max(r.Min.Y-m, limits.Min.Y)},
		Point{min(r.Max.X+m, limits.Max.X), min(r.Max.Y+m, limits.Max.Y)},
	}
}
