package render

import (
	"image/color"

	"example.com/muster"
)

const numberedSquare = 36 // pixels; from this size up a square shows its cost

// drawBoard paints the walls, and on the other squares the reach of the pieces
// at fault, the heat map or the terrain.
func (p *picture) drawBoard() {
	if !p.tiled() && p.terrain == nil && p.Costs == nil && p.reach == nil && !p.Problem.Board.HasWalls() {
		// The board is bare, and may have a million million squares.
		p.add(shape{path: rectangle(p.corner, p.extent()), fill: lightSquare, stroke: wallColour, width: 1})
		return
	}
	p.drawSquares(p.colouring())
}

// colouring returns the colour of each square. It adds to the key the colours that it uses.
func (p *picture) colouring() func(muster.Square) color.NRGBA {
	board, openColour := p.Problem.Board, p.openColouring()
	if p.terrain != nil {
		p.addTerrainToKey(openColour != nil)
	} else if board.HasWalls() {
		p.addToKey("wall", swatch(wallColour))
	}
	return func(at muster.Square) color.NRGBA {
		if p.terrain != nil {
			if style := p.terrain.at(at); style.wall || openColour == nil && !p.isPaintedTie(at) {
				return style.colour
			} else if openColour == nil {
				return gold
			}
		} else if board.IsWall(at) {
			return wallColour
		}
		return openColour(at)
	}
}

// openColouring returns the colour of each square that is no wall, or nil if that is its terrain's.
func (p *picture) openColouring() func(muster.Square) color.NRGBA {
	inKey := false
	addToKeyOnce := func(meaning string, c color.NRGBA) color.NRGBA {
		if !inKey {
			inKey = true
			p.addToKey(meaning, swatch(c))
		}
		return c
	}
	switch {
	case p.heated:
		return func(at muster.Square) color.NRGBA {
			if cost, ok := p.Costs.At(at); ok {
				return p.heat(at, cost)
			}
			return addToKeyOnce("no meeting here", darkSquare)
		}
	case p.reach != nil:
		for i, piece := range p.Solution.Reason.Pieces() {
			p.addToKey("reach of "+p.mention(piece)+" on "+p.squareName(p.Problem.Pieces[piece].At), swatch(reachColours[i]))
		}
		return func(at muster.Square) color.NRGBA {
			reached := 0 // a bit for each piece
			for i, reach := range p.reach {
				if _, ok := reach.At(at); ok {
					reached |= 1 << i
				}
			}
			switch reached {
			case 0:
				return lightSquare
			case 3:
				return addToKeyOnce("reach of both", reachColours[2])
			}
			return reachColours[reached-1]
		}
	case p.terrain != nil:
		return nil
	}
	return func(at muster.Square) color.NRGBA {
		if p.chess != nil && p.tiled() && (at.X+p.rowNumber(at.Y))%2 == 1 { // a1 is dark
			return darkSquare
		}
		return lightSquare
	}
}

func (p *picture) heat(at muster.Square, cost int64) color.NRGBA {
	if p.isPaintedTie(at) {
		return gold
	}
	return heatColour(heatLevel(cost, p.Solution.Cost, p.highestCost))
}

// drawCosts writes its cost in the corner of each square, on a patch of the
// square's colour, so that routes pass under it. A hex has it near the top.
func (p *picture) drawCosts() {
	if !p.heated || p.side() < numberedSquare {
		return
	}
	f := font{size: min(12, p.side()/4)}
	var marks []mark
	for square := range p.squares() {
		cost, ok := p.Costs.At(square)
		if !ok {
			continue
		}
		text := p.Problem.FormatCost(cost)
		at, width := p.centre(square).minus(p.square.times(0.5)).plus(point{f.size * 0.4, f.size * 0.8}), f.width(text)
		room := p.side() - 8
		if p.layout != muster.SquareLayout {
			at.x, room = p.centre(square).x-width/2, p.side()/2
		}
		if width > room {
			return
		}
		marks = append(marks, shape{path: rectangle(at.minus(point{1, f.size / 2}), point{width + 2, f.size}), fill: p.heat(square, cost)},
			label{text, at, fromLeft, f, translucent(ink, 0.85)})
	}
	p.add(marks...)
}
