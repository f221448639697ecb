package render

import (
	"math"

	"example.com/muster"
)

const numberedSquare = 36 // pixels; from this size up a square shows its cost

// shades are those that a picture lays over the open terrain.
type shades struct {
	heat                       [heatLevels]shade
	reach                      [4]shade // a bit for each piece at fault that reaches the square
	tie, noMeeting, darkSquare shade
}

// drawBoard paints the walls, and on the other squares the reach of the pieces
// at fault, the heat map or the terrain.
func (p *picture) drawBoard() {
	if !p.outlined() && len(p.terrain.styles) == 1 && p.Costs == nil && p.reach == nil {
		// The board has no walls or terrain, and may be far too large to draw square by square.
		p.add(shape{path: rectangle(p.corner, p.extent()), fill: lightSquare, stroke: wallColour, width: 1})
		return
	}
	s := &p.shades
	s.tie, s.noMeeting, s.darkSquare = shade{colour: gold, meaning: tieMeaning}, shade{colour: darkSquare, meaning: "no meeting here"}, shade{colour: darkSquare}
	for level := range s.heat {
		s.heat[level].colour = heatColour(level)
	}
	s.reach[0].colour, s.reach[3] = lightSquare, shade{colour: reachColours[2], meaning: "reach of both"}
	for i, piece := range p.Solution.Reason.Pieces() {
		s.reach[1<<i] = shade{colour: reachColours[i], meaning: "reach of " + p.whoAndWhere(piece)}
	}
	p.drawSquares(p.shadeAt, &s.tie, &s.noMeeting, &s.reach[1], &s.reach[2], &s.reach[3])
}

func (p *picture) shadeAt(at muster.Square) *shade {
	terrain := p.terrain.at(at)
	switch {
	case terrain.wall:
	case p.isPaintedTie(at):
		return &p.shades.tie
	case p.heated:
		if cost, ok := p.Costs.At(at); ok {
			return &p.shades.heat[heatLevel(cost, p.Solution.Cost, p.highestCost)]
		}
		return &p.shades.noMeeting
	case p.reach != nil:
		reached := 0
		for i, reach := range p.reach {
			if _, ok := reach.At(at); ok {
				reached |= 1 << i
			}
		}
		return &p.shades.reach[reached]
	case p.chess != nil && p.outlined() && (at.X+p.rowNumber(at.Y))%2 == 1: // a1 is dark
		return &p.shades.darkSquare
	}
	return &terrain.shade
}

// drawCosts writes its cost in the corner of each square, on a patch of the
// square's colour, so that routes pass under it. A hex has it near the top.
func (p *picture) drawCosts() {
	if !p.heated || p.side() < numberedSquare {
		return
	}
	f := font{size: min(12, p.side()/4)}
	var marks []mark
	for square := range squaresIn(p.window) {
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
		marks = append(marks, shape{path: rectangle(at.minus(point{1, f.size / 2}), point{width + 2, f.size}), fill: p.shadeAt(square).colour},
			label{text, at, fromLeft, f, translucent(ink, 0.85)})
	}
	p.add(marks...)
}

// drawHeatScale draws a bar of the heat map's colours between its least and greatest costs.
func (p *picture) drawHeatScale() {
	const width, height = 200, 12
	least, most := p.Solution.Cost, p.highestCost
	title := "Cost of meeting on a square:"
	if p.countsMoves() && p.makespanFirst() {
		title = "Turns to meet on a square:"
	} else if p.countsMoves() && !p.weighted() {
		title = "Moves to meet on a square:"
	}
	corner := point{math.Ceil(margin + smallFont.width(title+p.cost(least)) + 30), p.bottom}
	bands := min(most-least, heatLevels-1) + 1 // a short range gets a band for each cost, as on the board
	for band := range bands {
		start := point{float64(width * band / bands), 0}
		p.add(shape{path: rectangle(corner.plus(start), point{width, height}.minus(start)), fill: heatColour(heatLevel(band, 0, bands-1))})
	}
	p.add(shape{path: rectangle(corner, point{width, height}), stroke: grey, width: 0.75},
		label{title, point{margin, p.bottom + height/2}, fromLeft, smallFont, grey},
		label{p.cost(least), corner.plus(point{-7, height / 2}), toRight, smallFont, ink},
		label{p.cost(most), corner.plus(point{width + 7, height / 2}), fromLeft, smallFont, ink})
	p.bottom += height + 14
}
