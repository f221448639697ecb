package render

import (
	"image"
	"image/color"

	"example.com/muster"
)

const outlinedSquare = 8 // pixels; a board of smaller squares is one raster

// A shade is a colour for squares, and what it means. The key lists those that were used and have a meaning.
type shade struct {
	colour  color.NRGBA
	meaning string
	used    bool
}

// drawSquares paints each square of the board in its shade: a terrain's, or one of the others.
func (p *sheet) drawSquares(shadeAt func(muster.Square) *shade, others ...*shade) {
	colourAt := func(at muster.Square) color.NRGBA {
		s := shadeAt(at)
		s.used = true
		return s.colour
	}
	if p.outlined() {
		p.drawOutlined(colourAt)
	} else {
		p.add(raster{p.rasterize(colourAt), p.corner, p.extent()})
	}
	if p.layout == muster.SquareLayout || !p.outlined() {
		p.add(shape{path: rectangle(p.corner, p.extent()), stroke: wallColour, width: 1})
	}
	for _, style := range p.terrain.styles {
		others = append(others, &style.shade)
	}
	for _, s := range others {
		if s.used && s.meaning != "" {
			p.addToKey(s.meaning, swatch(s.colour))
		}
	}
}

func (p *sheet) outlined() bool { return p.side() >= outlinedSquare }

// drawOutlined draws the squares as one shape for each colour, with darker edges.
func (p *sheet) drawOutlined(colourAt func(muster.Square) color.NRGBA) {
	shapes := map[color.NRGBA]*shape{}
	for at := range squaresIn(p.window) {
		c := colourAt(at)
		if shapes[c] == nil {
			shapes[c] = &shape{fill: c, stroke: gradient([]color.NRGBA{c, ink}, 0.12), width: 1}
			p.add(shapes[c])
		}
		shapes[c].path = append(shapes[c].path, p.outline(at)...)
	}
}

// rasterize gives each patch of squares a pixel of their mean colour.
func (p *sheet) rasterize(colourAt func(muster.Square) color.NRGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, ceilDiv(p.window.Dx(), p.patch), ceilDiv(p.window.Dy(), p.patch)))
	for pixel := range squaresIn(img.Rect) {
		patch := image.Rect(0, 0, p.patch, p.patch).Add(p.window.Min.Add(image.Pt(pixel.X, pixel.Y).Mul(p.patch)))
		var r, g, b, n int
		for at := range squaresIn(patch.Intersect(p.window)) {
			c := colourAt(at)
			r, g, b, n = r+int(c.R), g+int(c.G), b+int(c.B), n+1
		}
		img.SetRGBA(pixel.X, pixel.Y, color.RGBA{uint8(r / n), uint8(g / n), uint8(b / n), 0xff})
	}
	return img
}
