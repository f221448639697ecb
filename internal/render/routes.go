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

// A routeLayer is a set of routes in one style. All its routes are collected before any is drawn, so that
// no route's halo cuts through another.
type routeLayer struct {
	colour color.NRGBA
	width  float64
	dotted bool
	fine   bool

	lines, heads path
}

// arrowhead adds one with its tip at a point, and returns where its shaft ends.
func (t *routeLayer) arrowhead(tip, direction point) point {
	size := 4.5 + 2.4*t.width
	back, wing := tip.minus(direction.times(size)), direction.normal().times(size*0.42)
	notch := back.towards(tip, 0.2)
	t.heads = append(t.heads, polygon(tip, back.plus(wing), notch, back.minus(wing))...)
	return notch
}

// extend adds a straight line, as part of the last one if it starts where that ends.
func (t *routeLayer) extend(from, to point) {
	if last := len(t.lines) - 1; last >= 0 && t.lines[last][len(t.lines[last])-1] == from {
		t.lines[last] = append(t.lines[last], to)
	} else {
		t.lines = append(t.lines, line(from, to)...)
	}
}

// shapes draws the layer in a colour, and wider by so many pixels.
func (t *routeLayer) shapes(c color.NRGBA, wider float64) []mark {
	lines, width := t.lines, t.width
	if t.dotted {
		lines, width = lines.dotted(2.2*width), 1.3*width
	}
	return []mark{shape{path: lines, stroke: c, width: width + wider}, shape{path: t.heads, fill: c, stroke: c, width: wider}}
}

// A leg is a route, or a part of one, and the layer that it belongs to.
type leg struct {
	layer *routeLayer
	start muster.Square
	route muster.Route
}

// drawRoutes draws the plan, with the passenger's walk and the ride set apart.
func (p *picture) drawRoutes() {
	if p.Plan == nil {
		return
	}
	width := min(max(p.side()/26, 1.5), 2.6)
	own := &routeLayer{colour: ink, width: width}
	walk := &routeLayer{colour: rideColour, width: width * 1.15, dotted: true}
	ride := &routeLayer{colour: rideColour, width: width * 1.8}
	if len(p.Problem.Pieces) > boldRoutes {
		own.colour, own.width, own.fine = translucent(ink, 0.6), max(width*0.5, 1), true
	}
	if p.terrain.varies() {
		own.colour, own.width = terrainRouteColour, own.width+0.6
	}
	if legs := p.legs(own, walk, ride); p.roomy() && p.countsMoves() && !p.isReport() {
		p.addArrows(legs)
		p.drawLayer(own, "move")
	} else {
		p.addLines(legs)
		p.drawLayer(own, "route")
	}
	if i := p.passenger(); i >= 0 {
		p.drawLayer(walk, p.mention(i)+" walks")
		p.drawLayer(ride, p.mention(i)+" rides")
	}
}

// legs sorts the routes that are to be drawn into the three layers.
func (p *picture) legs(own, walk, ride *routeLayer) []leg {
	var legs []leg
	pieces, routes, passenger, carrier := p.Problem.Pieces, p.Plan.Routes, p.passenger(), -1
	if passenger >= 0 {
		legs = append(legs, leg{walk, pieces[passenger].At, routes[passenger]})
	}
	if r := p.Plan.Ride; r != nil {
		carrier = r.Carrier
		legs = append(legs,
			leg{own, pieces[carrier].At, routes[carrier][:r.After]},
			leg{ride, p.squareAfter(carrier, r.After), routes[carrier][r.After:]})
	}
	for _, i := range p.sample(len(pieces), mostRoutes, "route") {
		if i != passenger && i != carrier {
			legs = append(legs, leg{own, pieces[i].At, routes[i]})
		}
	}
	return legs
}

func (p *picture) drawLayer(t *routeLayer, meaning string) {
	if t.lines == nil {
		return
	}
	if !t.fine {
		p.add(t.shapes(translucent(paper, 0.85), 2)...) // a halo
	}
	p.add(t.shapes(t.colour, 0)...)
	p.addToKey(meaning, func(at point, size float64) []mark {
		short := routeLayer{width: min(t.width, 3), dotted: t.dotted}
		end := point{size * 0.6, 0}
		if short.lines = line(at.minus(end), at.plus(end)); t.heads != nil {
			short.lines[0][1] = short.arrowhead(at.plus(end), point{1, 0})
		}
		return short.shapes(t.colour, 0)
	})
}

// A jump is one step of a leg.
type jump struct {
	layer       *routeLayer
	from, to    muster.Square
	first, last bool // of its move
}

// addArrows adds an arrow for each move, with a dot wherever the piece lands between jumps.
func (p *picture) addArrows(legs []leg) {
	var jumps []jump
	seen, used := map[jump]bool{}, map[[2]muster.Square]bool{}
	for _, l := range legs {
		from := l.start
		for _, move := range l.route {
			for i, to := range move {
				if j := (jump{l.layer, from, to, i == 0, i == len(move)-1}); !seen[j] {
					seen[j], used[[2]muster.Square{from, to}], jumps = true, true, append(jumps, j)
				}
				from = to
			}
		}
	}
	for _, j := range jumps {
		t, tail, tip := j.layer, p.centre(j.from), p.centre(j.to)
		direction := tip.minus(tail).unit()
		if used[[2]muster.Square{j.to, j.from}] { // two-way traffic keeps to the right
			aside := direction.normal().times(t.width/2 + p.side()/24)
			tail, tip = tail.plus(aside), tip.plus(aside)
		}
		if j.first {
			tail = tail.plus(direction.times(p.clearance(j.from)))
		}
		if j.last {
			tip = t.arrowhead(tip.minus(direction.times(p.clearance(j.to))), direction)
		} else {
			t.heads = append(t.heads, circle(tip, 1+t.width)...)
		}
		t.lines = append(t.lines, line(tail, tip)...)
	}
}

// clearance is how far from a square's centre an arrow starts or ends.
func (p *picture) clearance(at muster.Square) float64 {
	if p.occupied[at] || at == p.Solution.Meet {
		return 0.33 * p.side()
	}
	if slices.Contains(p.Ties, at) {
		return 0.2 * p.side()
	}
	return 0.05 * p.side()
}

// addLines adds each leg as one line, for when its jumps are too small to see or their number does not
// matter. It skips squares that are very close together, and draws only once the parts that routes have in
// common.
func (p *picture) addLines(legs []leg) {
	const gap = 5 // pixels
	type step struct {
		layer    *routeLayer
		from, to point
	}
	drawn := map[step]bool{}
	for _, l := range legs {
		squares := squaresOf(l.start, l.route)
		from := p.centre(squares[len(squares)-1])
		for i, at := range slices.Backward(squares) { // so that legs which merge get the same steps
			s := step{l.layer, from, p.centre(at)}
			if s.to == from || i > 0 && s.to.minus(from).length() <= gap {
				continue
			}
			if !drawn[s] {
				drawn[s] = true
				l.layer.extend(from, s.to)
			}
			from = s.to
		}
	}
}
