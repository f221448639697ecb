package render

import "image/color"

// A routeLayer is a set of routes in one style, made up before any is drawn so that
// no route's halo cuts through another.
type routeLayer struct {
	colour color.NRGBA
	width  float64
	dotted bool
	fine   bool

	lines, heads path
}

func (t *routeLayer) headSize() float64 { return 4.5 + 2.4*t.width }

// arrowhead adds one with its tip at a point, and returns where its shaft ends.
func (t *routeLayer) arrowhead(tip, direction point) point {
	size := t.headSize()
	back, wing := tip.minus(direction.times(size)), direction.normal().times(size*0.42)
	notch := back.towards(tip, 0.2)
	t.heads = append(t.heads, polygon(tip, back.plus(wing), notch, back.minus(wing))...)
	return notch
}

func (t *routeLayer) shapes() (halo, body []mark) {
	if len(t.lines) == 0 {
		return nil, nil
	}
	lines, width := t.lines, t.width
	if t.dotted {
		lines, width = lines.dotted(2.2*width), 1.3*width
	}
	if !t.fine {
		glow := translucent(paper, 0.85)
		halo = []mark{shape{path: lines, stroke: glow, width: width + 2}, shape{path: t.heads, stroke: glow, width: 2}}
	}
	return halo, []mark{shape{path: lines, stroke: t.colour, width: width}, shape{path: t.heads, fill: t.colour}}
}
