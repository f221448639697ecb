package render

import (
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
func (p *sheet) addToKey(meaning string, sign icon) {
	if !slices.ContainsFunc(p.key, func(e keyEntry) bool { return e.meaning == meaning }) {
		p.key = append(p.key, keyEntry{meaning, sign})
	}
}

// mark draws a sign, and enters it in the key.
func (p *sheet) mark(meaning string, sign icon, at point, size float64) {
	p.add(sign(at, size)...)
	p.addToKey(meaning, sign)
}

func swatch(c color.NRGBA) icon {
	return func(at point, size float64) []mark {
		return []mark{shape{path: box(at, size*0.75), fill: c, stroke: grey, width: 0.75}}
	}
}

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
