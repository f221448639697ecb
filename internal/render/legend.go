package render

import (
	"fmt"
	"image/color"
	"slices"
)

// An icon draws a sign about a point: on the board, and again in the key.
type icon func(at point, size float64) []mark

type keyEntry struct {
	meaning string
	icon    icon
}

// addToKey enters a sign at the end of the key, once.
func (p *sheet) addToKey(meaning string, sign icon) { p.addToKeyAt(len(p.key), meaning, sign) }

func (p *sheet) addToKeyFirst(meaning string, sign icon) { p.addToKeyAt(0, meaning, sign) }

func (p *sheet) addToKeyAt(place int, meaning string, sign icon) {
	if !slices.ContainsFunc(p.key, func(e keyEntry) bool { return e.meaning == meaning }) {
		p.key = slices.Insert(p.key, place, keyEntry{meaning, sign})
	}
}

func swatch(c color.NRGBA) icon {
	return func(at point, size float64) []mark {
		return []mark{shape{path: box(at, size*0.75), fill: c, stroke: grey, width: 0.75}}
	}
}

// addTerrainToKey adds the terrains, or only those that are walls.
func (p *sheet) addTerrainToKey(onlyWalls bool) {
	for _, style := range p.terrain.named() {
		if style.wall || !onlyWalls {
			p.addToKey(p.terrain.meaning(style), swatch(style.colour))
		}
	}
}

// drawKey lists the signs that were used.
func (p *sheet) drawKey() {
	const iconSize, iconRoom, gap, rowHeight = 20, 30, 14, 28
	x := margin
	for _, entry := range p.key {
		width := iconRoom + smallFont.width(entry.meaning)
		if x > margin && x+width > p.size.x-margin {
			x, p.bottom = margin, p.bottom+rowHeight
		}
		middle := p.bottom + iconSize/2
		p.add(entry.icon(point{x + iconRoom/2 - 3, middle}, iconSize)...)
		p.add(label{entry.meaning, point{x + iconRoom - 1, middle}, fromLeft, smallFont, ink})
		x += width + gap
	}
	if len(p.key) > 0 {
		p.bottom += rowHeight + 8
	}
}

func (p *picture) drawHeatScale() {
	least, most := p.Solution.Cost, p.highestCost
	title := "Cost of meeting on a square:"
	if p.countsMoves() && p.makespanFirst() {
		title = "Turns to meet on a square:"
	} else if p.countsMoves() && !p.weighted() {
		title = "Moves to meet on a square:"
	}
	// A short range has a band for each cost, as on the board.
	colours := make([]color.NRGBA, min(most-least, heatLevels-1)+1)
	for band := range colours {
		colours[band] = heatColour(heatLevel(int64(band), 0, int64(len(colours)-1)))
	}
	p.drawScale(title, p.cost(least), p.cost(most), colours)
}

// drawTerrainScale draws the bands of cost, if the terrain has any. They are of
// about equal area and not of equal range, so the middle is labelled too.
func (p *sheet) drawTerrainScale() {
	bands := p.terrain.bands
	if bands == nil {
		return
	}
	var colours []color.NRGBA
	for _, style := range p.terrain.styles[:len(bands)-1] {
		colours = append(colours, style.colour)
	}
	middle := p.drawScale(capitalised(p.terrain.bandsMeaning())+":", fmt.Sprint(bands[0]), fmt.Sprint(bands[len(colours)]), colours)
	p.add(label{fmt.Sprint(bands[len(colours)/2]), point{middle, p.bottom - 4}, centred, smallFont, ink})
	p.bottom += 12
}

// drawScale draws a bar of colours between two labels, and returns the x of its middle.
func (p *sheet) drawScale(title, least, most string, colours []color.NRGBA) float64 {
	const width, height = 200, 12
	x, middle := margin, p.bottom+height/2
	say := func(text string, c color.NRGBA) {
		p.add(label{text, point{x, middle}, fromLeft, smallFont, c})
		x += float64(int(smallFont.width(text))) + 10
	}
	say(title, grey)
	say(least, ink)
	x -= 3
	for band, colour := range colours {
		start := float64(width * band / len(colours))
		p.add(shape{path: rectangle(point{x + start, p.bottom}, point{width - start, height}), fill: colour, crisp: true})
	}
	p.add(shape{path: rectangle(point{x, p.bottom}, point{width, height}), stroke: grey, width: 0.75})
	centre := x + width/2
	x += width + 7
	say(most, ink)
	p.bottom += height + 14
	return centre
}
