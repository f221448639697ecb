package render

import (
	"fmt"

	"example.com/muster"
)

const mostMarked = 400 // ties or allowed squares; more are sampled

// drawAllowed frames the squares on which a meeting is allowed, if only some are.
func (p *picture) drawAllowed() {
	frame := func(at point, size float64) []mark {
		return []mark{shape{path: box(at, size-4).dotted(4), stroke: ink, width: 1.8}}
	}
	for _, at := range p.marked(p.Problem.MeetAt, "allowed") {
		p.add(frame(p.centre(at), max(p.side(), 16))...)
		p.explain("allowed", frame)
	}
}

// drawStars gives the meeting square a gold star, and each of the best squares a white one.
func (p *picture) drawStars() {
	if !p.Meets() {
		return
	}
	white := func(at point, size float64) []mark {
		return []mark{shape{path: star(at, size/2), fill: paper, stroke: ink, width: 1.2}}
	}
	golden := func(at point, size float64) []mark {
		return []mark{shape{path: star(at, size/2), fill: gold, stroke: ink, width: max(1.2, size/26)}}
	}
	place := func(sign icon, square muster.Square, size float64) {
		at := p.centre(square)
		if p.occupied[square] {
			at, size = at.plus(point{-0.38, 0.3}.times(p.pieceSize())), size*0.75
		}
		p.add(sign(at, size)...)
	}
	ties := p.marked(p.Ties, p.tieMeaning())
	for _, at := range ties {
		place(white, at, max(p.side()*0.42, 11))
	}
	if len(ties) > 0 {
		p.explainFirst(p.tieMeaning(), white)
	}
	size := 28.0
	if p.clear() {
		p.add(shape{path: box(p.centre(p.Meeting.Meet), p.side()), stroke: ink, width: 2})
		size = 0.5*p.side() + 9
	}
	place(golden, p.Meeting.Meet, size)
	p.explainFirst("meeting square", golden)
}

// marked returns which of the squares to mark: not the meeting square, nor too many.
func (p *picture) marked(squares []muster.Square, meaning string) []muster.Square {
	var marked []muster.Square
	for _, i := range sample(len(squares), mostMarked) {
		if !p.Meets() || squares[i] != p.Meeting.Meet {
			marked = append(marked, squares[i])
		}
	}
	if len(squares) > mostMarked {
		p.notes = append(p.notes, fmt.Sprintf("A sample of the %s squares that are %s is marked.", number(len(squares)), meaning))
	}
	return marked
}
