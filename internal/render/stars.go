package render

import "example.com/muster"

const (
	mostAllowed = 400 // more are sampled
	mostStars   = 16  // among squares too small for them
)

// tiesArePainted reports whether the ties are too many for stars, and are painted gold instead.
func (p *picture) tiesArePainted() bool { return !p.roomy() && len(p.Ties) > mostStars }

// drawAllowed frames the squares on which a meeting is allowed, if only some are.
func (p *picture) drawAllowed() {
	frame := func(at point, size float64) []mark {
		return []mark{shape{path: box(at, size-4).dotted(4), stroke: ink, width: 1.8}}
	}
	allowed := p.Problem.MeetAt
	for _, i := range p.sample(len(allowed), mostAllowed, "allowed square") {
		p.add(frame(p.centre(allowed[i]), max(p.side(), 16))...)
		p.addToKey("allowed", frame)
	}
}

// drawStars gives the meeting square a gold star, and each of the best squares a white one.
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
			if at != p.Solution.Meet {
				place(white, at, max(p.side()*0.42, 11))
				p.addToKeyFirst(tieMeaning, white)
			}
		}
	}
	size := 28.0
	if p.roomy() {
		p.add(shape{path: box(p.centre(p.Solution.Meet), p.side()), stroke: ink, width: 2})
		size = 0.5*p.side() + 9
	}
	place(golden, p.Solution.Meet, size)
	p.addToKeyFirst("meeting square", golden)
}
