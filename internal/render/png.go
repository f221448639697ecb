package render

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"

	"golang.org/x/image/vector"
)

func (d *drawing) writePNG(w io.Writer) error {
	p := &painter{canvas: image.NewRGBA(image.Rectangle{Max: pixel(d.size)})}
	for _, m := range d.marks {
		m.paint(p)
	}
	return png.Encode(w, p.canvas)
}

func pixel(p point) image.Point {
	return image.Pt(int(math.Round(p.x*density)), int(math.Round(p.y*density)))
}

type painter struct {
	canvas     *image.RGBA
	rasterizer vector.Rasterizer
}

func (s shape) paint(p *painter) {
	chains := s.path.placed(density, point{}).flattened()
	if s.fill.A > 0 {
		p.fill(chains, s.fill)
	}
	if s.stroke.A > 0 {
		p.fill(stroked(chains, s.width*density/2), s.stroke)
	}
}

func (s stamp) paint(p *painter) {
	for _, part := range s.symbol.shapes {
		part.path, part.width = part.path.placed(s.scale, s.shift), part.width*s.scale
		part.paint(p)
	}
	letter := s.symbol.letter
	letter.at, letter.size = letter.at.times(s.scale).plus(s.shift), letter.size*s.scale
	letter.paint(p)
}

func (l label) paint(p *painter) { l.outline().paint(p) }

// paint repeats pixels and does not blend them, so that squares keep their edges.
func (r raster) paint(p *painter) {
	from, to := r.image.Rect, image.Rectangle{pixel(r.corner), pixel(r.corner.plus(r.size))}
	for y := range to.Dy() {
		for x := range to.Dx() {
			p.canvas.SetRGBA(to.Min.X+x, to.Min.Y+y, r.image.RGBAAt(x*from.Dx()/to.Dx(), y*from.Dy()/to.Dy()))
		}
	}
}

// fill paints polygons by the non-zero rule. It costs the area of their bounding box.
func (p *painter) fill(polygons [][]point, c color.NRGBA) {
	var bounds image.Rectangle
	for _, polygon := range polygons {
		for _, at := range polygon {
			x, y := int(math.Floor(at.x)), int(math.Floor(at.y))
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if bounds = bounds.Intersect(p.canvas.Rect); bounds.Empty() {
		return
	}
	z := &p.rasterizer
	z.Reset(bounds.Dx(), bounds.Dy())
	for _, polygon := range polygons {
		to := z.MoveTo
		for _, at := range polygon {
			to(float32(at.x-float64(bounds.Min.X)), float32(at.y-float64(bounds.Min.Y)))
			to = z.LineTo
		}
		z.ClosePath()
	}
	z.Draw(p.canvas, bounds, image.NewUniform(c), image.Point{})
}

// stroked returns polygons that together cover what a round pen does along the
// chains. All wind the same way, so that where they overlap they do not cancel.
func stroked(chains [][]point, radius float64) [][]point {
	disc := circle(point{}, radius).flattened()[0]
	var polygons [][]point
	add := func(corners ...point) {
		if corners[1].minus(corners[0]).cross(corners[2].minus(corners[1])) < 0 {
			slices.Reverse(corners)
		}
		polygons = append(polygons, corners)
	}
	addDisc := func(at point) {
		corners := make([]point, len(disc))
		for i := range disc {
			corners[i] = at.plus(disc[i])
		}
		add(corners...)
	}
	for _, chain := range chains {
		var before point
		for i, to := range chain[1:] {
			from := chain[i]
			side := to.minus(from).unit().normal().times(radius)
			add(from.plus(side), to.plus(side), to.minus(side), from.minus(side))
			// A wedge closes a gentle bend; a whole disc there would thicken the line's soft edge.
			if side.dot(before) > 0.9*radius*radius {
				outward := math.Copysign(1, side.cross(before))
				add(from, from.plus(before.times(outward)), from.plus(side.times(outward)))
			} else {
				addDisc(from)
			}
			before = side
		}
		addDisc(chain[len(chain)-1])
	}
	return polygons
}
