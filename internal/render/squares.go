package render

import (
	"image"
	"image/color"
	"slices"
	"strconv"

	"example.com/muster"
)

const (
	tiledSquare    = 8  // pixels; a board of smaller squares is one raster
	numberedSquare = 36 // from this size up a square shows its cost
)

// drawSquares paints the board: its walls, and the heat map or the blamed pieces' reach.
func (p *picture) drawSquares() {
	colourAt, bare := p.colouring()
	switch {
	case p.side() >= tiledSquare:
		p.drawTiles(colourAt)
	case bare: // perhaps of a million million squares
		p.add(shape{path: rectangle(p.corner, p.extent()), fill: lightSquare})
	default:
		p.add(raster{p.rasterize(colourAt), p.corner, p.extent()})
	}
	p.add(shape{path: rectangle(p.corner, p.extent()), stroke: wallColour, width: 1})
}

// colouring returns the colour of each square, and whether all are bare floor.
// It enters in the key what it comes to use.
func (p *picture) colouring() (colourAt func(muster.Square) color.NRGBA, bare bool) {
	if p.board.HasWalls() {
		p.addToKey("wall", swatch(wallColour))
	}
	for i, piece := range p.Solution.Reason.Pieces()[:len(p.reach)] {
		p.addToKey("reach of "+p.mention(piece)+" on "+p.board.Name(p.Problem.Pieces[piece].At), swatch(reachColours[i]))
	}
	inKey := false
	addToKeyOnce := func(meaning string, c color.NRGBA) color.NRGBA {
		if !inKey {
			inKey = true
			p.addToKey(meaning, swatch(c))
		}
		return c
	}
	return func(at muster.Square) color.NRGBA {
		if p.board.IsWall(at) {
			return wallColour
		}
		if p.Costs != nil {
			if cost, ok := p.Costs.At(at); ok {
				return p.heat(cost)
			}
			return addToKeyOnce("no meeting here", darkSquare)
		}
		reached := 0
		for i, reach := range p.reach {
			if _, ok := reach.At(at); ok {
				reached |= 1 << i
			}
		}
		switch {
		case reached == 3:
			return addToKeyOnce("reach of both", reachColours[2])
		case reached > 0:
			return reachColours[reached-1]
		case p.reach == nil && p.side() >= tiledSquare && (at.X+p.board.Height()-at.Y)%2 == 1: // a1 is dark
			return darkSquare
		}
		return lightSquare
	}, p.Costs == nil && p.reach == nil && !p.board.HasWalls()
}

// drawTiles draws the squares as a shape for each colour, and their edges.
func (p *picture) drawTiles(colourAt func(muster.Square) color.NRGBA) {
	var tiles []shape
	for y := range p.board.Height() {
		for x := range p.board.Width() {
			at := muster.Square{X: x, Y: y}
			c := colourAt(at)
			i := slices.IndexFunc(tiles, func(s shape) bool { return s.fill == c })
			if i < 0 {
				i, tiles = len(tiles), append(tiles, shape{fill: c, crisp: true})
			}
			tiles[i].path = append(tiles[i].path, rectangle(p.topLeft(at), p.square)...)
		}
	}
	for _, tile := range tiles {
		p.add(tile)
	}
	var edges path
	for x := 1; x < p.board.Width(); x++ {
		edges = append(edges, polyline(p.topLeft(muster.Square{X: x}), p.topLeft(muster.Square{X: x, Y: p.board.Height()}))...)
	}
	for y := 1; y < p.board.Height(); y++ {
		edges = append(edges, polyline(p.topLeft(muster.Square{Y: y}), p.topLeft(muster.Square{X: p.board.Width(), Y: y}))...)
	}
	p.addShape(shape{path: edges, stroke: translucent(ink, 0.12), width: 1})
}

func (p *picture) heat(cost int64) color.NRGBA {
	if cost == p.Solution.Cost && p.tiesArePainted() {
		return gold
	}
	return heatColour(heatLevel(cost, p.Solution.Cost, p.highestCost))
}

// drawCosts writes its cost in the corner of each square, on a chip of the
// square's colour, so that routes pass under it.
func (p *picture) drawCosts() {
	f := font{size: min(12, p.side()/4)}
	if p.Costs == nil || p.side() < numberedSquare || f.width(strconv.FormatInt(p.highestCost, 10)) > p.side()-8 {
		return
	}
	for y := range p.board.Height() {
		for x := range p.board.Width() {
			square := muster.Square{X: x, Y: y}
			if cost, ok := p.Costs.At(square); ok {
				text := strconv.FormatInt(cost, 10)
				at, width := p.topLeft(square).plus(point{f.size * 0.4, f.size * 0.8}), f.width(text)
				p.add(shape{path: rectangle(at.minus(point{1, f.size / 2}), point{width + 2, f.size}), fill: p.heat(cost)},
					label{text, at, fromLeft, f, translucent(ink, 0.85)})
			}
		}
	}
}

// rasterize gives each patch of squares a pixel of their mean colour.
func (p *picture) rasterize(colourAt func(muster.Square) color.NRGBA) *image.RGBA {
	width, height := p.board.Width(), p.board.Height()
	img := image.NewRGBA(image.Rect(0, 0, ceilDiv(width, p.patch), ceilDiv(height, p.patch)))
	for row := range img.Rect.Dy() {
		for column := range img.Rect.Dx() {
			var r, g, b, n int
			for y := row * p.patch; y < min((row+1)*p.patch, height); y++ {
				for x := column * p.patch; x < min((column+1)*p.patch, width); x++ {
					c := colourAt(muster.Square{X: x, Y: y})
					r, g, b, n = r+int(c.R), g+int(c.G), b+int(c.B), n+1
				}
			}
			img.SetRGBA(column, row, color.RGBA{uint8(r / n), uint8(g / n), uint8(b / n), 0xff})
		}
	}
	return img
}
