package render

import (
	"math"
	"strconv"
	"strings"
)

// A point is a place or an offset in a drawing, in CSS pixels, y down.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) length() float64       { return math.Hypot(p.x, p.y) }
func (p point) unit() point           { return p.times(1 / p.length()) }
func (p point) normal() point         { return point{-p.y, p.x} }
func (p point) cross(q point) float64 { return p.x*q.y - p.y*q.x }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }

// towards returns the point that share of the way to q.
func (p point) towards(q point, share float64) point { return p.plus(q.minus(p).times(share)) }

// A path is a list of steps as in SVG, of the four absolute verbs M, L, C and Z.
type path []step

type step struct {
	verb   byte
	points []point
}

// parsePath reads a glyph's path data, which has a space after every verb and number.
func parsePath(data string) path {
	var p path
	for fields := strings.Fields(data); len(fields) > 0; {
		x, err := strconv.ParseFloat(fields[0], 64)
		if err != nil {
			p, fields = append(p, step{verb: fields[0][0]}), fields[1:]
			continue
		}
		y, _ := strconv.ParseFloat(fields[1], 64)
		last := &p[len(p)-1]
		last.points, fields = append(last.points, point{x, y}), fields[2:]
	}
	return p
}

func polyline(points ...point) path {
	p := make(path, len(points))
	for i := range points {
		p[i] = step{'L', points[i : i+1]}
	}
	p[0].verb = 'M'
	return p
}

func polygon(points ...point) path { return append(polyline(points...), step{verb: 'Z'}) }

func rectangle(corner, size point) path {
	far := corner.plus(size)
	return polygon(corner, point{far.x, corner.y}, far, point{corner.x, far.y})
}

// box returns a square of that side about a centre.
func box(centre point, side float64) path {
	return rectangle(centre.minus(point{side / 2, side / 2}), point{side, side})
}

// pill returns a rectangle about a centre whose left and right ends are half circles.
func pill(centre point, width, height float64) path {
	const kappa = 0.5523 // the handles with which a cubic best follows a quarter circle
	radius, flat := height/2, max(0, width-height)/2
	var p path
	for i, out := range []point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
		hub := centre.plus(point{flat * float64(1-i/2*2), 0})
		from, to := out.times(radius), out.normal().times(radius)
		if i == 0 || i == 2 && flat > 0 {
			p = append(p, step{'L', []point{hub.plus(from)}})
		}
		p = append(p, step{'C', []point{hub.plus(from).plus(to.times(kappa)), hub.plus(to).plus(from.times(kappa)), hub.plus(to)}})
	}
	p[0].verb = 'M'
	return append(p, step{verb: 'Z'})
}

func circle(centre point, radius float64) path { return pill(centre, 2*radius, 2*radius) }

func star(centre point, radius float64) path {
	corners := make([]point, 10)
	for i := range corners {
		sin, cos := math.Sincos(float64(i) * math.Pi / 5)
		corners[i] = centre.plus(point{sin, -cos}.times(radius * [2]float64{1, 0.45}[i%2]))
	}
	return polygon(corners...)
}

// placed returns p scaled about the origin and then shifted.
func (p path) placed(scale float64, shift point) path {
	placed := make(path, len(p))
	for i, s := range p {
		placed[i].verb = s.verb
		for _, at := range s.points {
			placed[i].points = append(placed[i].points, at.times(scale).plus(shift))
		}
	}
	return placed
}

// flattened returns each part of p as a chain of points, none twice in a row.
func (p path) flattened() [][]point {
	var chains [][]point
	for _, s := range p {
		if s.verb == 'M' {
			chains = append(chains, []point{s.points[0]})
			continue
		}
		chain := &chains[len(chains)-1]
		from := (*chain)[len(*chain)-1]
		add := func(at point) {
			if at.minus((*chain)[len(*chain)-1]).length() > 1e-6 {
				*chain = append(*chain, at)
			}
		}
		switch s.verb {
		case 'L':
			add(s.points[0])
		case 'Z':
			add((*chain)[0])
		case 'C':
			parts := 3 + int(math.Sqrt(s.points[0].minus(from).length()+s.points[2].minus(s.points[0]).length())*1.5)
			for i := 1; i <= parts; i++ {
				t := float64(i) / float64(parts)
				a, b, c := from.towards(s.points[0], t), s.points[0].towards(s.points[1], t), s.points[1].towards(s.points[2], t)
				add(a.towards(b, t).towards(b.towards(c, t), t))
			}
		}
	}
	return chains
}

// dotted returns points along p, that far apart, as parts of no length: a round pen draws them as dots.
func (p path) dotted(spacing float64) path {
	var dots path
	for _, chain := range p.flattened() {
		ahead := 0.0
		for i := 1; i < len(chain); i++ {
			length := chain[i].minus(chain[i-1]).length()
			for ; ahead <= length; ahead += spacing {
				dots = append(dots, dot(chain[i-1].towards(chain[i], ahead/length))...)
			}
			ahead -= length
		}
	}
	return dots
}

func dot(at point) path { return polyline(at, at) }
