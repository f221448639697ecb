package render

import (
	"image"
	"image/color"
	"strings"
	"unicode"
)

// A drawing is a picture as a list of marks, back to front. It is laid out
// once, and SVG and PNG are two ways to write it down.
type drawing struct {
	size  point
	title string
	marks []mark
}

func (d *drawing) add(marks ...mark) { d.marks = append(d.marks, marks...) }

// density is how many pixels of a PNG span a pixel of the drawing.
const density = 2

// A mark is a shape, a stamp, a label or a raster.
type mark interface {
	writeSVG(*svgWriter)
	paint(*painter)
}

// A shape is a path that is filled, and then stroked with a round pen. The zero colour is none.
type shape struct {
	path   path
	fill   color.NRGBA
	stroke color.NRGBA
	width  float64
}

// pill returns a bar with round ends.
func pill(centre point, width, height float64, c color.NRGBA) shape {
	half := point{max(0, width-height) / 2, 0}
	return shape{path: line(centre.minus(half), centre.plus(half)), stroke: c, width: height}
}

// A stamp is a copy of some shapes, scaled about the origin and then shifted. An SVG holds each set of shapes once.
type stamp struct {
	shapes *[]shape
	scale  float64
	shift  point
}

// A label is a line of text, with the middle of its capitals level with at.
type label struct {
	text   string
	at     point
	anchor anchor
	font
	colour color.NRGBA
}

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
		width *= 1.06
	}
	return width * f.size
}

// baseline returns the height on which the letters stand. Capitals are 0.72 of a font's size.
func (l label) baseline() float64 { return l.at.y + 0.36*l.size }

// An anchor is the fraction of a label's width that lies to the left of its point.
type anchor float64

const (
	fromLeft anchor = 0
	centred  anchor = 0.5
	toRight  anchor = 1
)

// A raster is an image stretched over a rectangle.
type raster struct {
	image        *image.RGBA
	corner, size point
}
