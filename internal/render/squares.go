package render

import (
	"image"
	"image/color"

	"example.com/muster"
)

const tiledSquare = 8 // pixels; a board of smaller squares is one raster

// drawSquares paints each square of the board in its colour.
func (p *sheet) drawSquares(colourAt func(muster.Square) color.NRGBA) {
	if p.tiled() {
		p.drawTiles(colourAt)
	} else {
		p.add(raster{p.rasterize(colourAt), p.corner, p.extent()})
	}
	if p.layout == muster.SquareLayout || !p.tiled() {
		p.add(shape{path: rectangle(p.corner, p.extent()), stroke: wallColour, width: 1})
	}
}

func (p *sheet) tiled() bool { return p.side() >= tiledSquare }

// drawTiles draws the squares as a shape for each colour, and their edges.
func (p *sheet) drawTiles(colourAt func(muster.Square) color.NRGBA) {
	edge, hexes := translucent(ink, 0.12), p.layout != muster.SquareLayout
	var tiles []shape
	index := map[color.NRGBA]int{}
	for at := range p.squares() {
		c := colourAt(at)
		if _, seen := index[c]; !seen {
			index[c], tiles = len(tiles), append(tiles, shape{fill: c, crisp: !hexes})
		}
		tiles[index[c]].path = append(tiles[index[c]].path, p.outline(at)...)
	}
	for _, tile := range tiles {
		if hexes {
			tile.stroke, tile.width = gradient([]color.NRGBA{tile.fill, ink}, 0.15), 1
		}
		p.add(tile)
	}
	if hexes {
		return
	}
	var edges path
	for x := 1; x < p.window.Dx(); x++ {
		top := p.corner.plus(point{p.square.x * float64(x), 0})
		edges = append(edges, polyline(top, top.plus(point{0, p.extent().y}))...)
	}
	for y := 1; y < p.window.Dy(); y++ {
		start := p.corner.plus(point{0, p.square.y * float64(y)})
		edges = append(edges, polyline(start, start.plus(point{p.extent().x, 0}))...)
	}
	p.addShape(shape{path: edges, stroke: edge, width: 1})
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
