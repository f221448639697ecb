package render

import (
	"image/color"
	"slices"

	"example.com/muster"
)

const (
	boldRoutes = 20  // more than these are drawn fine, so that the board shows through
	mostRoutes = 256 // more than these are sampled
)

// A layer is a set of routes in one style. All its routes are collected before any is drawn, so that
// no route's halo cuts through another.
type layer struct {
	meaning      string
	colour       color.NRGBA
	width        float64
	dotted, fine bool

	lines, heads path
	drawn        map[jump]bool // so that what routes have in common is drawn once
}

// A jump is a straight part of a route.
type jump struct {
	from, to    muster.Square
	first, last bool // of its move
}

// isNew reports whether the layer does not have a jump yet, and notes that it now has.
func (l *layer) isNew(j jump) bool {
	had := l.drawn[j]
	l.drawn[j] = true
	return !had
}

// addArrow adds a line with a head at its tip.
func (l *layer) addArrow(tail, tip point) {
	back := tail.minus(tip).unit().times(4.5 + 2.4*l.width)
	wing, notch := back.normal().times(0.42), tip.plus(back.times(0.8))
	l.heads = append(l.heads, polygon(tip, tip.plus(back).minus(wing), notch, tip.plus(back).plus(wing))...)
	l.lines = append(l.lines, []point{tail, notch})
}

// shapes draws the layer in a colour, and wider by so many pixels.
func (l *layer) shapes(c color.NRGBA, wider float64) []mark {
	lines, width := l.lines, l.width
	if l.dotted {
		lines, width = lines.dotted(2.2*width), 1.3*width
	}
	return []mark{shape{path: lines, stroke: c, width: width + wider}, shape{path: l.heads, fill: c, stroke: c, width: wider}}
}

// drawRoutes draws the plan, with the passenger's walk and the ride set apart.
func (p *picture) drawRoutes() {
	if p.Plan == nil {
		return
	}
	pieces, routes, width := p.Problem.Pieces, p.Plan.Routes, min(max(p.side()/26, 1.5), 2.6)
	arrows := p.roomy() && p.CountsMoves() && !p.isReport()
	add := either(arrows, p.addArrows, p.addLine)
	own := &layer{meaning: either(arrows, "move", "route"), colour: ink, width: width, drawn: map[jump]bool{}}
	walk := &layer{colour: rideColour, width: width * 1.15, dotted: true, drawn: map[jump]bool{}}
	ride := &layer{colour: rideColour, width: width * 1.8, drawn: map[jump]bool{}}
	if len(pieces) > boldRoutes {
		own.colour, own.width, own.fine = translucent(ink, 0.6), max(width*0.5, 1), true
	}
	if p.terrain.varies {
		own.colour, own.width = terrainRouteColour, own.width+0.6
	}
	carrier := -1
	if i := p.passenger; i >= 0 {
		walk.meaning, ride.meaning = p.mention(i)+" walks", p.mention(i)+" rides"
		add(walk, pieces[i].At, routes[i])
	}
	if r := p.Plan.Ride; r != nil {
		carrier = r.Carrier
		add(own, pieces[carrier].At, routes[carrier][:r.After])
		add(ride, p.boarding(), routes[carrier][r.After:])
	}
	for _, i := range p.sample(len(pieces), mostRoutes, "routes") {
		if i != p.passenger && i != carrier {
			add(own, pieces[i].At, routes[i])
		}
	}
	p.drawLayer(own)
	p.drawLayer(walk)
	p.drawLayer(ride)
}

func (p *picture) drawLayer(l *layer) {
	if l.lines == nil {
		return
	} else if !l.fine {
		p.add(l.shapes(translucent(paper, 0.85), 2)...) // a halo
	}
	p.add(l.shapes(l.colour, 0)...)
	p.addToKey(l.meaning, func(at point) []mark {
		short, end := layer{width: min(l.width, 3), dotted: l.dotted}, point{0.6 * iconSize, 0}
		if l.heads != nil {
			short.addArrow(at.minus(end), at.plus(end))
		} else {
			short.lines = path{{at.minus(end), at.plus(end)}}
		}
		return short.shapes(l.colour, 0)
	})
}

// addArrows adds an arrow for each move, with a dot wherever the piece lands between jumps. Arrows keep to the
// right, so that two that go opposite ways both show.
func (p *picture) addArrows(l *layer, from muster.Square, route muster.Route) {
	for _, move := range route {
		for i, to := range move {
			j := jump{from, to, i == 0, i == len(move)-1}
			if from = to; !l.isNew(j) {
				continue
			}
			direction := p.centre(j.to).minus(p.centre(j.from)).unit()
			aside := direction.normal().times(l.width/2 + p.side()/48)
			tail, tip := p.centre(j.from).plus(aside), p.centre(j.to).plus(aside)
			if j.first {
				tail = tail.plus(direction.times(p.clearance(j.from)))
			}
			if j.last {
				l.addArrow(tail, tip.minus(direction.times(p.clearance(j.to))))
			} else {
				l.lines, l.heads = append(l.lines, []point{tail, tip}), append(l.heads, circle(tip, 1+l.width)...)
			}
		}
	}
}

// clearance is how far from a square's centre an arrow starts or ends.
func (p *picture) clearance(at muster.Square) float64 {
	if p.occupied[at] || at == p.Solution.Meet {
		return 0.33 * p.side()
	} else if slices.Contains(p.Ties, at) {
		return 0.2 * p.side()
	}
	return 0.05 * p.side()
}

// addLine adds a route as one line, for when its jumps are too small to see or their number does not matter.
// It skips squares that are very close together.
func (p *picture) addLine(l *layer, start muster.Square, route muster.Route) {
	const gap = 5 // pixels
	squares := squaresOf(start, route)
	from, joined := squares[len(squares)-1], false
	for i, to := range slices.Backward(squares) { // so that routes which merge get the same jumps
		if to == from || i > 0 && p.centre(to).minus(p.centre(from)).length() <= gap {
			continue
		}
		isNew := l.isNew(jump{from: from, to: to})
		if last := len(l.lines) - 1; isNew && joined {
			l.lines[last] = append(l.lines[last], p.centre(to))
		} else if isNew {
			l.lines = append(l.lines, []point{p.centre(from), p.centre(to)})
		}
		from, joined = to, isNew
	}
}
