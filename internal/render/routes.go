package render

import (
	"slices"

	"example.com/muster"
)

const (
	boldRoutes = 20  // more than these are drawn fine, so that the board shows through
	mostRoutes = 256 // more than these are sampled
)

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
	if p.terrain != nil && p.terrain.varies() {
		own.colour, own.width = terrainRouteColour, own.width+0.6
	}
	if legs := p.legs(own, walk, ride); p.roomy() && p.countsMoves() {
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
	halo, body := t.shapes()
	if body == nil {
		return
	}
	p.add(slices.Concat(halo, body)...)
	p.addToKey(meaning, func(at point, size float64) []mark {
		short := routeLayer{colour: t.colour, width: min(t.width, 3), dotted: t.dotted}
		reach := point{size * 0.6, 0}
		short.lines = polyline(at.minus(reach), short.arrowhead(at.plus(reach), point{1, 0}))
		_, body := short.shapes()
		return body
	})
}

// A jump is one step of a leg.
type jump struct {
	layer       *routeLayer
	from, to    muster.Square
	first, last bool // of its move
}

// addArrows adds an arrow a move, with a dot where it touches down between jumps.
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
		t.lines = append(t.lines, polyline(tail, tip)...)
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

// addLines adds each leg as one line with an arrowhead now and then, for when its
// jumps are too small to see or their number does not matter. Where routes have merged the line is drawn once.
func (p *picture) addLines(legs []leg) {
	const headGap = 110
	type segment struct {
		layer    *routeLayer
		from, to point
	}
	drawn := map[segment]bool{}
	for _, l := range legs {
		t, points, travelled, joined := l.layer, p.waypoints(l), headGap*0.6, false
		for i := 1; i < len(points); i++ {
			s := segment{t, points[i], points[i-1]}
			travelled += s.to.minus(s.from).length()
			if travelled >= headGap {
				if travelled = 0; !drawn[s] && !t.fine {
					direction := s.to.minus(s.from).unit()
					t.arrowhead(s.from.towards(s.to, 0.5).plus(direction.times(t.headSize()/2)), direction)
				}
			}
			if !drawn[s] && !joined {
				t.lines = append(t.lines, step{'M', []point{s.to}})
			}
			if joined = !drawn[s]; joined {
				drawn[s], t.lines = true, append(t.lines, step{'L', []point{s.from}})
			}
		}
	}
}

// waypoints traces a leg in points some pixels apart, however many its jumps.
// They run from its end, so that legs which merge get the same ones.
func (p *picture) waypoints(l leg) []point {
	const gap = 5
	var points []point
	add := func(at point, least float64) {
		if points == nil || at.minus(points[len(points)-1]).length() > least {
			points = append(points, at)
		}
	}
	for _, move := range slices.Backward(l.route) {
		for _, to := range slices.Backward(move) {
			add(p.centre(to), gap)
		}
	}
	add(p.centre(l.start), 0)
	return points
}
