package render

import (
	"image"
	"image/color"
)

// A drawing is a picture as a list of marks, back to front. It is laid out
// once, and SVG and PNG are two ways to write it down.
type drawing struct {
	size  point
	title string
	marks []mark
}

// density is how many pixels of a PNG span a pixel of the drawing.
const density = 2

// A mark is a shape, a stamp, a label or a raster.
type mark interface {
	writeSVG(*svgWriter)
	paint(*painter)
}

// A shape is a path that is filled and then stroked, with round ends and joins.
// The zero colour is none.
type shape struct {
	path   path
	fill   color.NRGBA
	stroke color.NRGBA
	width  float64
	crisp  bool // has only edges along the axes, and must meet its neighbours without a seam
}

// A stamp is a copy of a symbol, scaled about the origin and then shifted.
type stamp struct {
	symbol *symbol
	scale  float64
	shift  point
}

type symbol struct {
	shapes []shape
	letter label // over the shapes; it may have no text
}

// A label is a line of text, with the middle of its capitals level with at.
type label struct {
	text   string
	at     point
	anchor anchor
	font
	colour color.NRGBA
}

// An anchor is the share of a label's width that lies left of its point.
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

func (d *drawing) add(marks ...mark) { d.marks = append(d.marks, marks...) }

// addShape leaves out a shape that has nothing to it.
func (d *drawing) addShape(s shape) {
	if len(s.path) > 0 {
		d.add(s)
	}
}
