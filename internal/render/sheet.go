package render

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"example.com/muster"
)

// The measures of a picture, in pixels.
const (
	margin        = 28.0
	boardSide     = 720 // about
	leastBreadth  = 24  // of the board; a thinner one is stretched
	leastText     = 480 // the width for words beside a narrow board
	largestSquare = 76
	roomySquare   = 18 // from this size up, a piece fits its square and every jump gets an arrow
	largestRaster = 2048
)

var (
	titleFont  = font{size: 24, bold: true}
	reportFont = font{size: 20, bold: true}
	bodyFont   = font{size: 14}
	smallFont  = font{size: 12}
)

// A sheet is a drawing being laid out from the top down: some paragraphs, a
// board with its coordinates, a key, and more paragraphs.
type sheet struct {
	drawing
	view
	corner point // the board's top left
	square point // the step from one square to the next
	patch  int   // how many squares a side share a pixel of the PNG; 1 on all but very large boards

	bottom float64 // of all that is drawn so far
	key    []keyEntry
	notes  []string
}

func newSheet(v view) *sheet {
	p := &sheet{view: v, bottom: margin}
	p.scale()
	p.size.x = 2*margin + max(math.Ceil(p.rowLabelWidth()+p.extent().x)+p.overhang(), leastText)
	p.add(nil) // the paper, whose height is not known yet
	return p
}

// placeBoard leaves room for the board below what is written so far.
func (p *sheet) placeBoard() {
	p.corner = point{math.Floor((p.size.x - p.extent().x + p.rowLabelWidth() - p.overhang()) / 2), math.Ceil(p.bottom + 14 + p.overhang())}
	p.bottom = p.corner.y + p.extent().y + 36
}

// finish writes the notes, and cuts the paper to size.
func (p *sheet) finish(notes ...string) {
	for _, note := range append(p.notes, notes...) {
		p.write(smallFont, grey, note)
	}
	p.size.y = math.Ceil(p.bottom + margin - 8)
	p.marks[0] = shape{path: rectangle(point{}, p.size), fill: paper}
}

// scale chooses the size of the squares. Either a square is a whole number of a PNG's pixels, or a pixel
// is a whole number of squares. Any other size would turn a knight's chequered costs into a moiré pattern.
func (p *sheet) scale() {
	width, height := p.window.Dx(), p.window.Dy()
	long := max(width, height)
	p.patch = ceilDiv(long, largestRaster)
	side := min(float64(ceilDiv(boardSide*density, long))/density, largestSquare) / float64(p.patch)
	stretched := func(squares int) float64 {
		if side*float64(squares) >= leastBreadth {
			return side
		}
		return max(side, math.Ceil(leastBreadth/float64(ceilDiv(squares, p.patch)))*float64(ceilDiv(squares, p.patch))/float64(squares))
	}
	p.square = point{stretched(width), stretched(height)}
	if p.square.x != p.square.y {
		p.notes = append(p.notes, "The board is drawn broader than it is.")
	}
	if p.aspect > 1 {
		p.square.y /= p.aspect
	} else if p.aspect > 0 {
		p.square.x *= p.aspect
	}
	// Shifted rows of regular hexes interlock, and so lie closer together.
	if p.shiftsRows() {
		p.square.y *= math.Sqrt(3) / 2
	} else if p.shiftsColumns() {
		p.square.x *= math.Sqrt(3) / 2
	}
}

// side is that of a square, or its shorter one.
func (p *sheet) side() float64 { return min(p.square.x, p.square.y) }

// roomy reports whether a piece fits its square.
func (p *sheet) roomy() bool { return p.side() >= roomySquare }

func (p *sheet) pieceSize() float64 {
	if p.roomy() {
		return 0.8*p.side() + 3
	}
	return smallGlyphSize
}

// overhang is how far a piece on the edge sticks out beyond the board.
func (p *sheet) overhang() float64 { return math.Floor(max(0, p.pieceSize()-p.side()) / 2) }

func (p *sheet) rowLabelWidth() float64 {
	return math.Ceil(smallFont.width(cmp.Or(p.widestY, p.widestRowLabel()))) + 8
}

// hexMargin is how much more room a board of hexes takes than one of squares, in steps.
func (p *sheet) hexMargin() point {
	switch {
	case p.shiftsRows():
		return point{0.5, 1. / 3}
	case p.shiftsColumns():
		return point{1. / 3, 0.5}
	}
	return point{}
}

func (p *sheet) extent() point {
	extra := p.hexMargin()
	return point{p.square.x * (float64(p.window.Dx()) + extra.x), p.square.y * (float64(p.window.Dy()) + extra.y)}
}

func (p *sheet) centre(s muster.Square) point {
	right, down := p.shift(s)
	steps := point{float64(s.X-p.window.Min.X) + float64(1+right)/2, float64(s.Y-p.window.Min.Y) + float64(1+down)/2}
	if p.shiftsRows() {
		steps.y += p.hexMargin().y / 2
	} else {
		steps.x += p.hexMargin().x / 2
	}
	return p.corner.plus(point{p.square.x * steps.x, p.square.y * steps.y})
}

// outline returns the edge of a square or a hex.
func (p *sheet) outline(s muster.Square) path {
	centre := p.centre(s)
	if p.layout == muster.SquareLayout {
		return rectangle(centre.minus(p.square.times(0.5)), p.square)
	}
	corners := []point{{0, -2. / 3}, {0.5, -1. / 3}, {0.5, 1. / 3}, {0, 2. / 3}, {-0.5, 1. / 3}, {-0.5, -1. / 3}}
	for i, c := range corners {
		if p.shiftsColumns() {
			c = point{c.y, c.x}
		}
		corners[i] = centre.plus(point{c.x * p.square.x, c.y * p.square.y})
	}
	return polygon(corners...)
}

func (p *sheet) write(f font, c color.NRGBA, text string) {
	const slack = 0.94 // an SVG may be shown in a wider typeface than ours
	for _, line := range wrap(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' }), " ", slack*(p.size.x-2*margin), f.width) {
		p.add(label{line, point{margin, p.bottom + f.size/2}, fromLeft, f, c})
		p.bottom += math.Round(f.size * 1.45)
	}
}

// sample picks which of n things to draw. If there are more than most, it picks an even spread and adds a
// note.
func (p *sheet) sample(n, most int, noun string) []int {
	if n > most {
		p.notes = append(p.notes, fmt.Sprintf("A sample of %d of the %s is drawn.", most, count(n, noun)))
	}
	indices := make([]int, min(n, most))
	for i := range indices {
		indices[i] = int(int64(i) * int64(n) / int64(len(indices)))
	}
	return indices
}

// drawCoordinates labels every column and row, or as many as there is room for.
func (p *sheet) drawCoordinates() {
	w := p.window
	room := point{smallFont.width(p.columnLabel(w.Max.X-1)) + 6, smallFont.size + 4}
	if !p.roomy() {
		room = point{room.x + 48, 60}
	}
	below, step := p.corner.y+p.extent().y+13, stride(room.x/p.square.x)
	for x := ceilDiv(w.Min.X, step) * step; x < w.Max.X; x += step {
		p.add(label{p.columnLabel(x), point{p.centre(muster.Square{X: x, Y: w.Max.Y - 1}).x, below}, centred, smallFont, grey})
	}
	step = stride(room.y / p.square.y)
	for y := w.Min.Y; y < w.Max.Y; y++ {
		if row := p.rowNumber(y); row%step == 0 || row == 1 && p.chess != nil {
			p.add(label{strconv.Itoa(row), point{p.corner.x - 8, p.centre(muster.Square{X: w.Min.X, Y: y}).y}, toRight, smallFont, grey})
		}
	}
}

// stride returns the first of 1, 2, 5, 10, 20, 50 and so on that is at least least.
func stride(least float64) int {
	for power := 1; ; power *= 10 {
		for _, n := range []int{power, 2 * power, 5 * power} {
			if float64(n) >= least {
				return n
			}
		}
	}
}
