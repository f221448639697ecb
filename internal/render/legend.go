package render

import (
	"image/color"
	"slices"

	"example.com/muster"
)

// An icon draws a sign about a point: on the board, and again in the key.
type icon func(at point, size float64) []mark

type keyEntry struct {
	meaning string
	icon    icon
}

// addToKey enters a sign at the end of the key, once.
func (p *picture) addToKey(meaning string, sign icon) { p.addToKeyAt(len(p.key), meaning, sign) }

func (p *picture) addToKeyFirst(meaning string, sign icon) { p.addToKeyAt(0, meaning, sign) }

func (p *picture) addToKeyAt(place int, meaning string, sign icon) {
	if !slices.ContainsFunc(p.key, func(e keyEntry) bool { return e.meaning == meaning }) {
		p.key = slices.Insert(p.key, place, keyEntry{meaning, sign})
	}
}

func swatch(c color.NRGBA) icon {
	return func(at point, size float64) []mark {
		return []mark{shape{path: box(at, size*0.75), fill: c, stroke: grey, width: 0.75}}
	}
}

// drawLegend draws the heat map's scale, and the key to the signs that were used.
func (p *picture) drawLegend() {
	const iconSize, iconRoom, gap, rowHeight = 20, 30, 14, 28
	if p.Costs != nil {
		p.drawScale()
	}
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

func (p *picture) drawScale() {
	const width, height = 200, 12
	least, most := p.Solution.Cost, p.highestCost
	x, middle := margin, p.bottom+height/2
	say := func(text string, c color.NRGBA) {
		p.add(label{text, point{x, middle}, fromLeft, smallFont, c})
		x += float64(int(smallFont.width(text))) + 10
	}
	if p.Problem.Objective == muster.Makespan {
		say("Turns to meet on a square:", grey)
	} else {
		say("Moves to meet on a square:", grey)
	}
	say(number(least), ink)
	x -= 3
	// A short range has a band for each cost, as on the board.
	bands := min(most-least+1, heatLevels)
	for band := range bands {
		left := float64(width * band / bands)
		colour := heatColour(heatLevel(band, 0, bands-1))
		p.add(shape{path: rectangle(point{x + left, p.bottom}, point{width - left, height}), fill: colour, crisp: true})
	}
	p.add(shape{path: rectangle(point{x, p.bottom}, point{width, height}), stroke: grey, width: 0.75})
	x += width + 7
	say(number(most), ink)
	p.bottom += height + 14
}
