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

// drawAllowed marks the squares on which a meeting is allowed, if only some are.
func (p *picture) drawAllowed() {
	dottedBox := func(at point, size float64) []mark {
		return []mark{shape{path: box(at, size-4).dotted(4), stroke: ink, width: 1.8}}
	}
	allowed := p.Problem.MeetAt
	for _, i := range p.sample(len(allowed), mostAllowed, "allowed square") {
		if p.shows(allowed[i]) {
			p.mark("allowed", dottedBox, p.centre(allowed[i]), max(p.side(), 16))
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
	place := func(meaning string, sign icon, square muster.Square, size float64) {
		at := p.centre(square)
		if p.occupied[square] {
			at, size = at.plus(point{-0.38, 0.3}.times(p.pieceSize())), size*0.75
		}
		p.mark(meaning, sign, at, size)
	}
	p.key = slices.Insert(p.key, 0, keyEntry{"meeting square", golden})
	ring := func(at point, size float64) []mark {
		return []mark{shape{path: circle(at, size/2), fill: gold, stroke: ink, width: 1.2}}
	}
	for _, at := range p.places() {
		place(placeMeaning, ring, at, max(p.side()*0.3, 6))
	}
	for _, at := range p.Ties {
		if at != p.Solution.Meet && p.shows(at) && !p.tiesArePainted() {
			place(tieMeaning, white, at, max(p.side()*0.42, 11))
		}
	}
	for i, other := range p.runnersUp()[:min(len(p.runnersUp()), mostRanks-1)] {
		rank := func(at point, size float64) []mark { return badge(strconv.Itoa(i+2), at, size*0.85, gold, ink) }
		place(runnerUpMeaning, rank, other.Meet, min(max(p.side()*0.6, 20), 28))
	}
	size := 28.0
	if p.roomy() {
		p.add(shape{path: p.outline(p.Solution.Meet), stroke: ink, width: 2})
		size = 0.5*p.side() + 9
	}
	place("meeting square", golden, p.Solution.Meet, size)
}
