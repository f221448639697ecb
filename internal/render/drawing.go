package render

import (
	"image"
	"image/color"
	"math"
	"strings"
	"unicode"

	"example.com/muster/internal/slice"
)

// A drawing is a picture as a list of marks on white paper, back to front. It is laid out
// once, and SVG and PNG are two ways to write it down.
type drawing struct {
	size  point
	title string
	marks []mark
}

func (d *drawing) add(marks ...mark) { d.marks = append(d.marks, marks...) }

// A mark is a shape, a stamp, a label or a raster.
type mark interface {
	writeSVG(*svgWriter)
	paint(*painter)
}

// A shape is a path that is filled, and then stroked with a round pen. The zero colour is none.
type shape struct {
	path         path
	fill, stroke color.NRGBA
	width        float64
}

// A stamp is a copy of some shapes, scaled about the origin and then shifted. An SVG holds each set of shapes once.
type stamp struct {
	name   string // of the set
	shapes []shape
	scale  float64
	shift  point
}

// A raster is an image stretched over a rectangle.
type raster struct {
	image        *image.RGBA
	corner, size point
}

// A label is a line of text, with the middle of its capitals level with at.
type label struct {
	text   string
	at     point
	anchor float64 // the fraction of its width that lies to the left of at
	font
	colour color.NRGBA
}

const fromLeft, centred, toRight = 0, 0.5, 1

// baseline returns the height on which the letters stand. Capitals are 0.72 of a font's size.
func (l label) baseline() float64 { return l.at.y + 0.36*l.size }

// A font is a size and weight of the Go typeface, which is built in.
type font struct {
	size float64
	bold bool
}

// width estimates the width of a text. It does not measure our typeface, since an SVG may be shown in any,
// and the WebAssembly build is smaller without it.
func (f font) width(text string) (width float64) {
	for _, r := range text {
		switch {
		case strings.ContainsRune(" ,.:;!()[]fijlrt\u00a0", r):
			width += 0.31
		case unicode.IsUpper(r) || strings.ContainsRune("mw", r) || r > unicode.MaxLatin1:
			width += 0.75
		default:
			width += 0.56
		}
	}
	if f.bold {
		width *= 1.05
	}
	return width * f.size
}

// pill returns a bar with round ends, which is a disc if it is no wider than it is high.
func pill(centre point, width, height float64, c color.NRGBA) shape {
	half := point{max(0, width-height) / 2, 0}
	return shape{path: path{{centre.minus(half), centre.plus(half)}}, stroke: c, width: height}
}

// badge returns short bold text on a pill.
func badge(text string, at point, height float64, ground, figure color.NRGBA) []mark {
	f := font{size: height * 0.72, bold: true}
	width := f.width(text) + height*0.5
	return []mark{pill(at, width+1, height+1, figure), pill(at, width-1, height-1, ground), label{text, at, centred, f, figure}}
}

// A point is a place or an offset in a drawing, in CSS pixels, y down.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) scaled(q point) point  { return point{p.x * q.x, p.y * q.y} }
func (p point) length() float64       { return math.Hypot(p.x, p.y) }
func (p point) unit() point           { return p.times(1 / p.length()) }
func (p point) normal() point         { return point{-p.y, p.x} }

// towards returns the point at that fraction of the way from p to q.
func (p point) towards(q point, share float64) point { return p.plus(q.minus(p).times(share)) }

// A path is a list of lines, each through its points. A line of one point is a dot.
type path [][]point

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

// placed returns p scaled about the origin and then shifted.
func (p path) placed(scale float64, shift point) path {
	return slice.Map(p, func(line []point) []point {
		return slice.Map(line, func(at point) point { return at.times(scale).plus(shift) })
	})
}

// dotted returns dots along p, that far apart.
func (p path) dotted(spacing float64) (dots path) {
	for _, points := range p {
		ahead := 0.0
		for i, to := range points[1:] {
			length := to.minus(points[i]).length()
			for ; ahead < length; ahead += spacing {
				dots = append(dots, []point{points[i].towards(to, ahead/length)})
			}
			ahead -= length
		}
	}
	return dots
}
