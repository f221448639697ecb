package tiled

import (
	"cmp"
	"image"
	"math"
	"strings"
)

// maxTests limits the work on a map's shapes: a square against a side is one test.
const maxTests = 1 << 30

// A Shape is an area of the map. The zero value is empty.
type Shape struct {
	figures []figure
	place   transform // into the map's pixels
}

// A figure is the area within some radius of a path, or inside a closed path. So a circle is one point
// with a radius, and a capsule is two.
type figure struct {
	Place
	path   []Point
	radius float64
	line   bool      // it was drawn with no width
	place  transform // into the pixels of its shape
}

func rectangle(size Point) figure {
	return figure{path: []Point{{}, {size.X, 0}, size, {0, size.Y}, {}}, place: scale(1, 1)}
}

// drawing returns the figures that an object draws, and their middle. A point or a text draws nothing.
// Both results are relative to the object's position, before any rotation.
func (r *reader) drawing(e *element) (figures []figure, middle Point) {
	size := e.point("width", "height")
	f, middle := rectangle(size), Point{size.X / 2, size.Y / 2}
	switch polygon, polyline := r.vertices(e, "polygon"), r.vertices(e, "polyline"); {
	case polygon != nil || polyline != nil:
		if f.path, f.line = polyline, len(polygon) < 3; polygon != nil {
			f.path = append(polygon, polygon[0])
		}
		low, high := extent(f.path)
		middle = scale(0.5, 0.5).apply(low.plus(high))
	case e.is("point") || e.is("text") || size == Point{}:
		return nil, middle
	case size.X == 0 || size.Y == 0:
		f.line = true
	case e.is("ellipse"):
		f = figure{path: []Point{{}}, radius: 1, place: scale(middle.X, middle.Y).then(move(middle))}
	case e.is("capsule"):
		f.radius = min(middle.X, middle.Y)
		f.path = []Point{{f.radius, f.radius}, {size.X - f.radius, size.Y - f.radius}}
	}
	f.Place = e.Place
	return []figure{f}, middle
}

// vertices reads a polygon or a polyline: one element in XML, one a vertex in JSON.
func (r *reader) vertices(e *element, tag string) (path []Point) {
	for _, child := range e.all(tag) {
		if child.get("x") != "" {
			path = append(path, child.point("x", "y"))
		}
		for pair := range strings.FieldsSeq(child.get("points")) {
			x, y, _ := strings.Cut(pair, ",")
			path = append(path, Point{child.number("x", x), child.number("y", y)})
		}
	}
	r.afford(len(path))
	return path
}

// extent returns the corners of the least rectangle round some points.
func extent(points []Point) (low, high Point) {
	low, high = points[0], points[0]
	for _, p := range points {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return low, high
}

// Cover visits the squares within bounds whose centres are in a shape or on its edge. A line counts as one
// square wide, so that no step can cross it. A line that runs exactly between two rows or columns covers
// both, and their squares are visited with border set.
func (m *Map) Cover(s Shape, bounds image.Rectangle, visit func(square image.Point, border bool)) {
	for _, f := range s.figures {
		toSteps, border := f.place.then(s.place).then(m.toSteps()), false
		if f.line {
			f, border = m.widen(f, toSteps)
			toSteps = f.place
		}
		low, high := extent(f.path)
		low, high = low.minus(Point{f.radius, f.radius}), high.plus(Point{f.radius, f.radius})
		low, high = extent([]Point{toSteps.apply(low), toSteps.apply(high), toSteps.apply(Point{low.X, high.Y}), toSteps.apply(Point{high.X, low.Y})})
		if toSteps.determinant() == 0 || math.IsNaN(low.dot(high)) {
			continue
		}
		near := image.Rectangle{floor(low.minus(Point{slack, slack})), floor(high).Add(image.Pt(1, 1))}.Intersect(bounds)
		m.tests += (1 + near.Dx()*near.Dy()) * len(f.path)
		cmp.Or(f.Place, m.Place).Limit(m.tests, maxTests, "tests of a square against a shape")
		fromSteps := toSteps.inverse()
		for i := range near.Dx() * near.Dy() {
			if square := near.Min.Add(image.Pt(i%near.Dx(), i/near.Dx())); f.holds(fromSteps.apply(m.steps(square))) {
				visit(square, border)
			}
		}
	}
}

// widen converts a line from pixels to steps, and gives it a radius of half the longest step to a
// neighbour.
func (m *Map) widen(line figure, toSteps transform) (wide figure, border bool) {
	if wide = (figure{Place: line.Place, radius: 0.5, line: true, place: scale(1, 1)}); m.Hexes {
		wide.radius = math.Hypot(0.5, 1) / 2
	}
	along := func(a, b float64) bool { return math.Abs(a-b) < slack && math.Abs(a-math.Round(a)) < slack }
	for i, p := range line.path {
		a, b := toSteps.apply(line.path[max(i-1, 0)]), toSteps.apply(p)
		border = border || !m.Hexes && a != b && (along(a.X, b.X) || along(a.Y, b.Y))
		wide.path = append(wide.path, b)
	}
	return wide, border
}

// holds reports whether p is in the figure. It uses the even-odd rule, as Tiled does.
func (f figure) holds(p Point) (inside bool) {
	for i, b := range f.path {
		a := f.path[max(i-1, 0)]
		side, away := b.minus(a), p.minus(a)
		if (a.Y > p.Y) != (b.Y > p.Y) && away.X < side.X*away.Y/side.Y {
			inside = !inside
		}
		if share := min(away.dot(side)/side.dot(side), 1); share > 0 { // how far along the side its nearest point lies
			away = away.minus(Point{share * side.X, share * side.Y})
		}
		if away.dot(away) <= (f.radius+slack)*(f.radius+slack) {
			return true
		}
	}
	return inside && f.radius == 0
}
