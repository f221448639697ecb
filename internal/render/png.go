package render

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"

	imagefont "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// density is how many pixels of a PNG span a pixel of the drawing.
const density = 2

func (d *drawing) writePNG(w io.Writer) error {
	p := &painter{canvas: image.NewRGBA(image.Rectangle{Max: pixel(d.size)})}
	draw.Draw(p.canvas, p.canvas.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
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
	lines := s.path.placed(density, point{})
	if s.fill.A > 0 {
		p.fill(lines, s.fill)
	}
	if s.width > 0 {
		p.fill(stroked(lines, s.width*density/2), s.stroke)
	}
}

func (s stamp) paint(p *painter) {
	for _, part := range s.shapes {
		part.path, part.width = part.path.placed(s.scale, s.shift), part.width*s.scale
		part.paint(p)
	}
}

func (l label) paint(p *painter) {
	pen := imagefont.Drawer{Dst: p.canvas, Src: image.NewUniform(l.colour), Face: l.face()}
	width := float64(pen.MeasureString(l.text).Round()) / density
	start := pixel(point{l.at.x - l.anchor*width, l.baseline()})
	pen.Dot = fixed.P(start.X, start.Y)
	pen.DrawString(l.text)
}

// face loads the font. The files are built in, so nothing can fail.
func (f font) face() imagefont.Face {
	file := goregular.TTF
	if f.bold {
		file = gobold.TTF
	}
	typeface, _ := opentype.Parse(file)
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: f.size * density, DPI: 72})
	return face
}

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
func (p *painter) fill(polygons path, c color.NRGBA) {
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

// stroked returns polygons that cover what a round pen draws along the lines: a disc at each point, and a
// bar between each pair. All wind the same way, so that overlaps do not cancel.
func stroked(lines path, radius float64) (polygons path) {
	for _, points := range lines {
		for i, to := range points {
			polygons = append(polygons, circle(to, radius)...)
			if from := points[max(i-1, 0)]; from != to {
				side := to.minus(from).unit().normal().times(radius)
				polygons = append(polygons, polygon(from.minus(side), to.minus(side), to.plus(side), from.plus(side))...)
			}
		}
	}
	return polygons
}
