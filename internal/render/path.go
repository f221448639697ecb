package render

import (
	"fmt"
	"math"
	"strings"
)

// A point is a place or an offset in a drawing, in CSS pixels, y down.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) length() float64       { return math.Hypot(p.x, p.y) }
func (p point) unit() point           { return p.times(1 / p.length()) }
func (p point) normal() point         { return point{-p.y, p.x} }

// towards returns the point at that fraction of the way from p to q.
func (p point) towards(q point, share float64) point { return p.plus(q.minus(p).times(share)) }

// A path is a list of lines, each through its points. A line of one point is a dot.
type path [][]point

func line(points ...point) path { return path{points} }

func polygon(points ...point) path { return path{append(points, points[0])} }

func rectangle(corner, size point) path {
	far := corner.plus(size)
	return polygon(corner, point{far.x, corner.y}, far, point{corner.x, far.y})
}

// box returns a square of that side about a centre.
func box(centre point, side float64) path {
	return rectangle(centre.minus(point{side / 2, side / 2}), point{side, side})
}

// regular returns a polygon about a centre, whose corners take the radii in turn.
func regular(centre point, corners int, radii ...float64) path {
	points := make([]point, corners)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		points[i] = centre.plus(point{sin, -cos}.times(radii[i%len(radii)]))
	}
	return polygon(points...)
}

func circle(centre point, radius float64) path { return regular(centre, 12+int(radius), radius) }

func star(centre point, radius float64) path { return regular(centre, 10, radius, 0.45*radius) }

// parsePath reads a glyph's SVG path data, and cuts its curves into straight parts.
// The data has only the verbs M, L, C and Z, and a space after every verb and number.
func parsePath(data string) path {
	const curveParts = 8
	var p path
	words := strings.NewReader(data)
	next := func() (at point) {
		fmt.Fscan(words, &at.x, &at.y)
		return at
	}
	for verb := ""; words.Len() > 0; {
		if fmt.Fscan(words, &verb); verb == "M" {
			p = append(p, nil)
		}
		switch points := &p[len(p)-1]; verb {
		case "M", "L":
			*points = append(*points, next())
		case "Z":
			*points = append(*points, (*points)[0])
		case "C":
			a, b, c, d := (*points)[len(*points)-1], next(), next(), next()
			for i := range curveParts { // by de Casteljau's rule
				t := float64(i+1) / curveParts
				ab, bc, cd := a.towards(b, t), b.towards(c, t), c.towards(d, t)
				*points = append(*points, ab.towards(bc, t).towards(bc.towards(cd, t), t))
			}
		}
	}
	return p
}

// placed returns p scaled about the origin and then shifted.
func (p path) placed(scale float64, shift point) path {
	placed := make(path, len(p))
	for i, points := range p {
		for _, at := range points {
			placed[i] = append(placed[i], at.times(scale).plus(shift))
		}
	}
	return placed
}

// dotted returns dots along p, that far apart.
func (p path) dotted(spacing float64) (dots path) {
	for _, points := range p {
		ahead := 0.0
		for i, to := range points[1:] {
			length := to.minus(points[i]).length()
			for ; ahead < length; ahead += spacing {
				dots = append(dots, line(points[i].towards(to, ahead/length))...)
			}
			ahead -= length
		}
	}
	return dots
}
