package render

import (
	"fmt"
	"image/color"
	"slices"

	"example.com/muster"
)

const (
	boldRoutes = 20  // more than these are drawn fine, so that the board shows through
	mostRoutes = 256 // more than these are sampled
)

// A trail is a set of routes in one style, made up before any is drawn so that
// no route's halo cuts through another.
type trail struct {
	colour color.NRGBA
	width  float64
	dotted bool
	fine   bool

	lines, heads path
}

func (t *trail) headSize() float64 { return 4.5 + 2.4*t.width }

// arrowhead adds one with its tip at a point, and returns where its shaft ends.
func (t *trail) arrowhead(tip, direction point) point {
	size := t.headSize()
	back, wing := tip.minus(direction.times(size)), direction.normal().times(size*0.42)
	notch := back.towards(tip, 0.2)
	t.heads = append(t.heads, polygon(tip, back.plus(wing), notch, back.minus(wing))...)
	return notch
}

func (t *trail) shapes() (halo, body []mark) {
	if len(t.lines) == 0 {
		return nil, nil
	}
	lines, width := t.lines, t.width
	if t.dotted {
		lines, width = lines.dotted(2.2*width), 1.3*width
	}
	if !t.fine {
		glow := veiled(paper, 0.85)
		halo = []mark{shape{path: lines, stroke: glow, width: width + 2}, shape{path: t.heads, stroke: glow, width: 2}}
	}
	return halo, []mark{shape{path: lines, stroke: t.colour, width: width}, shape{path: t.heads, fill: t.colour}}
}

// drawRoutes draws the plan, with the passenger's walk and the ride set apart.
func (p *picture) drawRoutes(stacks []stack) {
	if p.Plan == nil {
		return
	}
	pieces, passenger := p.Problem.Pieces, p.passenger()
	width := min(max(p.side()/26, 1.5), 2.6)
	own := &trail{colour: ink, width: width}
	walk := &trail{colour: rideColour, width: width * 1.15, dotted: true}
	ride := &trail{colour: rideColour, width: width * 1.8}
	if len(pieces) > boldRoutes {
		own.colour, own.width, own.fine = veiled(ink, 0.6), max(width*0.5, 1), true
	}

	taken := map[muster.Square]bool{p.Meeting.Meet: true}
	for _, st := range stacks {
		taken[st.at] = true
	}
	follow := func(t *trail, start muster.Square, route muster.Route) {
		if p.clear() {
			p.arrows(t, start, route, taken)
		} else {
			p.thread(t, start, route)
		}
	}
	shown := sample(len(pieces), mostRoutes)
	if len(shown) < len(pieces) {
		p.notes = append(p.notes, fmt.Sprintf("A sample of %d of the %s is drawn.", mostRoutes, count(len(pieces), "route")))
	}
	carrier := -1
	if r := p.Plan.Ride; r != nil {
		carrier = r.Carrier
		follow(own, pieces[carrier].At, p.Plan.Routes[carrier][:r.After])
		follow(ride, p.standing(carrier, r.After), p.Plan.Routes[carrier][r.After:])
	}
	if passenger >= 0 {
		follow(walk, pieces[passenger].At, p.Plan.Routes[passenger])
	}
	for _, i := range shown {
		if i != passenger && i != carrier {
			follow(own, pieces[i].At, p.Plan.Routes[i])
		}
	}

	if p.clear() {
		p.drawTrail(own, "move")
	} else {
		p.drawTrail(own, "route")
	}
	if passenger >= 0 {
		p.drawTrail(ride, p.mention(passenger)+" rides")
		p.drawTrail(walk, p.mention(passenger)+" walks")
	}
}

func (p *picture) drawTrail(t *trail, meaning string) {
	halo, body := t.shapes()
	if body == nil {
		return
	}
	p.add(slices.Concat(halo, body)...)
	p.explain(meaning, func(at point, size float64) []mark {
		sample := trail{colour: t.colour, width: min(t.width, 3), dotted: t.dotted}
		reach := point{size * 0.6, 0}
		sample.lines = polyline(at.minus(reach), sample.arrowhead(at.plus(reach), point{1, 0}))
		_, body := sample.shapes()
		return body
	})
}

// arrows adds an arrow a move, with a bead where it touches down between jumps.
// It stops short of the squares that are taken by a piece or the star.
func (p *picture) arrows(t *trail, from muster.Square, route muster.Route, taken map[muster.Square]bool) {
	gap := func(at muster.Square, between bool) float64 {
		switch {
		case between:
			return 0
		case taken[at]:
			return 0.33 * p.side()
		}
		return 0.05 * p.side()
	}
	for _, move := range route {
		for j, to := range move {
			last := j == len(move)-1
			direction := p.centre(to).minus(p.centre(from)).unit()
			tail := p.centre(from).plus(direction.times(gap(from, j > 0)))
			tip := p.centre(to).minus(direction.times(gap(to, !last)))
			if last {
				tip = t.arrowhead(tip, direction)
			} else {
				t.heads = append(t.heads, circle(tip, 1+t.width)...)
			}
			t.lines, from = append(t.lines, polyline(tail, tip)...), to
		}
	}
}

// thread adds a route whose jumps are too small to see as one line, with an
// arrowhead now and then. Its points are a few pixels apart, however many the jumps.
func (p *picture) thread(t *trail, start muster.Square, route muster.Route) {
	const pointGap, headGap = 4, 110
	if len(route) == 0 {
		return
	}
	points := []point{p.centre(start)}
	for _, move := range route {
		for _, to := range move {
			if at := p.centre(to); at.minus(points[len(points)-1]).length() >= pointGap {
				points = append(points, at)
			}
		}
	}
	last := route[len(route)-1]
	t.lines = append(t.lines, polyline(append(points, p.centre(last[len(last)-1]))...)...)

	// Counted from the end, the heads of routes that have merged fall together.
	travelled := headGap * 0.6
	for i := len(points) - 1; i > 0 && !t.fine; i-- {
		if travelled += points[i].minus(points[i-1]).length(); travelled >= headGap {
			travelled = 0
			t.arrowhead(points[i], points[i].minus(points[i-1]).unit())
		}
	}
}
