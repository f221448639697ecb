package render

import (
	"image"
	"slices"
	"strings"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
)

const (
	mostTags   = 24
	longestTag = 14 // characters of a name or a class
	tagHeight  = 15
)

var tagFont = font{size: 11}

// drawTags labels each piece that has its square to itself. A tag goes below its piece, or on another side
// if it would otherwise hide a piece, the star or another tag.
func (p *picture) drawTags() {
	if len(p.glyphs) > mostTags {
		return
	}
	size := p.pieceSize()
	least, most := min(p.corner.x-2, 2*margin), p.size.x-margin+2 // x, clear of the rows' labels
	var taken []image.Rectangle
	for _, st := range p.glyphs {
		taken = append(taken, boundsOf(p.centre(st.at), 0.7*size, 0.7*size))
	}
	if p.meets() {
		taken = append(taken, boundsOf(p.centre(p.Solution.Meet), 0.7*size, 0.7*size))
	}
	for _, st := range p.glyphs {
		text := p.tagText(st.first)
		if text == "" || st.pieces > 1 {
			continue
		}
		width := tagFont.width(text) + 10
		across, down := size*0.45+width/2, size*0.4+8
		offsets := []point{{0, down}, {0, -down - 2}, {across, 0}, {-across, 0}, {0, down + tagHeight + 1}}
		if p.onMap() && p.Plan != nil && len(p.Plan.Routes[st.first]) > 0 && p.squareAfter(st.first, 1).Y > st.at.Y {
			offsets[0], offsets[1] = offsets[1], offsets[0] // the route sets off downwards
		}
		var places []point
		for _, offset := range offsets {
			at := p.centre(st.at).plus(offset)
			places = append(places, point{min(max(at.x, least+width/2), most-width/2), at.y})
		}
		at := places[max(0, slices.IndexFunc(places, func(at point) bool {
			return !slices.ContainsFunc(taken, boundsOf(at, width, tagHeight).Overlaps)
		}))]
		taken = append(taken, boundsOf(at, width, tagHeight))
		p.add(pill(at, width, tagHeight, translucent(paper, 0.92)), label{text, at, centred, tagFont, ink})
	}
	if p.tagsHaveCosts() && p.weighted() {
		p.notes = append(p.notes, "By each piece is what its route costs, times its weight.")
	} else if p.tagsHaveCosts() {
		p.notes = append(p.notes, "By each piece is what its route costs.")
	}
}

// tagsHaveCosts reports whether to write the routes' costs. On a chessboard one can count the arrows
// instead.
func (p *picture) tagsHaveCosts() bool {
	return p.routeCosts != nil && (p.Problem.Board.HasTerrain() || p.weighted()) && !p.dotted
}

// tagText returns a piece's name, class, cost and weight, as far as it has them: "scout (horse): 4.2 × 3".
func (p *picture) tagText(i int) string {
	piece := p.Problem.Pieces[i]
	text := plain.Clip(p.name(i), longestTag)
	if piece.Class != 0 {
		text = strings.TrimSpace(text + " (" + plain.Clip(p.className(piece), longestTag) + ")")
	}
	if !p.tagsHaveCosts() {
		return text
	}
	if text != "" {
		text += ": "
	}
	if text += p.journeyCost(p.routeCosts[i]); p.weight(float64(record.WeightOf(piece))) != 1 && p.weighted() {
		text += " × " + withCommas(p.Problem.FormatWeight(record.WeightOf(piece)))
	}
	return text
}

func boundsOf(centre point, width, height float64) image.Rectangle {
	half := point{width / 2, height / 2}
	return image.Rectangle{pixel(centre.minus(half)), pixel(centre.plus(half))}
}
