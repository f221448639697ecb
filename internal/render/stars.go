package render

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/muster"
)

const (
	mostAllowed = 400 // more are sampled
	mostStars   = 16  // among squares too small for them
	mostRanks   = 20  // of the best squares, that are numbered
)

// tiesArePainted reports whether the ties are too many for stars, and are painted gold instead.
func (p *picture) tiesArePainted() bool { return !p.roomy() && len(p.Ties) > mostStars }

func (p *picture) isPaintedTie(at muster.Square) bool {
	if !p.tiesArePainted() {
		return false
	}
	_, tied := slices.BinarySearchFunc(p.Ties, at, func(a, b muster.Square) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return tied
}

// drawAllowed frames the squares on which a meeting is allowed, if only some are.
func (p *picture) drawAllowed() {
	frame := func(at point, size float64) []mark {
		return []mark{shape{path: box(at, size-4).dotted(4), stroke: ink, width: 1.8}}
	}
	allowed := p.Problem.MeetAt
	for _, i := range p.sample(len(allowed), mostAllowed, "allowed square") {
		if p.shows(allowed[i]) {
			p.add(frame(p.centre(allowed[i]), max(p.side(), 16))...)
			p.addToKey("allowed", frame)
		}
	}
}

// drawStars gives the meeting square a gold star, each tie a white one, and each runner-up its rank.
func (p *picture) drawStars() {
	if !p.meets() {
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
	if p.tiesArePainted() {
		p.addToKeyFirst(tieMeaning, swatch(gold))
	} else {
		for _, at := range p.Ties {
			if at != p.Solution.Meet && p.shows(at) {
				place(white, at, max(p.side()*0.42, 11))
				p.addToKeyFirst(tieMeaning, white)
			}
		}
	}
	ranked := func(rank int) icon {
		return func(at point, size float64) []mark { return badge(strconv.Itoa(rank), at, size*0.85, gold, ink) }
	}
	for i, other := range slices.Backward(p.runnersUp()[:min(len(p.runnersUp()), mostRanks-1)]) {
		place(ranked(i+2), other.Meet, min(max(p.side()*0.6, 20), 28))
		p.addToKeyFirst(runnerUpMeaning, ranked(2))
	}
	size := 28.0
	if p.roomy() {
		p.add(shape{path: p.outline(p.Solution.Meet), stroke: ink, width: 2})
		size = 0.5*p.side() + 9
	}
	place(golden, p.Solution.Meet, size)
	p.addToKeyFirst("meeting square", golden)
}
