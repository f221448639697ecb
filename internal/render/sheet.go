package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/slice"
	"example.com/muster/maps"
)

// The measures of a picture, in pixels.
const (
	margin         = 28.0
	boardSide      = 720 // about
	leastBreadth   = 24  // of the board; a thinner one is stretched
	leastText      = 480 // the width for words beside a narrow board
	largestSquare  = 76
	roomySquare    = 18 // from this size up, a piece fits its square and every jump gets an arrow
	outlinedSquare = 8  // a board of smaller squares is one raster
	largestRaster  = 2048
	iconSize       = 20 // in the key
)

var (
	titleFont = font{size: 20, bold: true}
	bodyFont  = font{size: 14}
	smallFont = font{size: 12}
)

// A sheet is a drawing being laid out from the top down: some paragraphs, a
// board with its coordinates, a key, and more paragraphs.
type sheet struct {
	drawing
	view
	corner point // the board's top left
	square point // the step from one square to the next
	extent point // of the board
	spare  point // how many steps more room hexes take than squares would
	patch  int   // how many squares a side share a pixel of the PNG; 1 on all but very large boards

	columns, rows []tick

	bottom float64 // of all that is drawn so far
	shades []*shade
	key    []keyEntry
	notes  []string
}

// newSheet makes room for a view, whose squares are so many times as wide as they are high. If there is a
// world, its coordinates label the board.
func newSheet(v view, world *maps.Map, aspect float64) *sheet {
	p := &sheet{view: v, bottom: margin, notes: []string{v.note}, patch: ceilDiv(longSide(v.window), largestRaster)}

	// Either a square is a whole number of a PNG's pixels, or a pixel is a whole number of squares.
	// Any other size would turn a knight's chequered costs into a moiré pattern.
	side := min(float64(ceilDiv(boardSide*density, longSide(v.window)))/density, largestSquare) / float64(p.patch)
	squares := point{float64(v.window.Dx()), float64(v.window.Dy())}
	p.square = point{max(side, leastBreadth/squares.x), max(side, leastBreadth/squares.y)}
	p.notes = append(p.notes, when(p.square.x != p.square.y, "The board is drawn broader than it is."))
	switch { // Regular hexes interlock, and so their shifted rows lie closer together.
	case v.shiftsRows():
		p.square.y, p.spare = p.square.y*math.Sqrt(3)/2, point{0.5, 1. / 3}
	case v.shiftsColumns():
		p.square.x, p.spare = p.square.x*math.Sqrt(3)/2, point{1. / 3, 0.5}
	default:
		p.square = p.square.scaled(point{min(aspect, 1), min(1/aspect, 1)})
	}
	p.extent = p.square.scaled(squares.plus(p.spare))

	p.chooseTicks(world)
	labels := 0.0
	for _, t := range p.rows {
		labels = max(labels, math.Ceil(smallFont.width(t.text))+8)
	}
	width := labels + math.Ceil(p.extent.x) + p.overhang()
	p.size.x = 2*margin + max(width, leastText)
	p.corner.x = math.Floor((p.size.x-width)/2) + labels
	return p
}

// start writes the title and a paragraph, and leaves room below them for the board, with its coordinates.
func (p *sheet) start(title, paragraph string) {
	p.title = title
	p.write(titleFont, ink, title)
	p.write(bodyFont, ink, paragraph)
	p.corner.y = math.Ceil(p.bottom + 14 + p.overhang())
	p.bottom = p.corner.y + p.extent.y + 36
	for _, t := range p.columns {
		p.add(label{t.text, p.corner.plus(point{t.at, p.extent.y + 13}), centred, smallFont, grey})
	}
	for _, t := range p.rows {
		p.add(label{t.text, p.corner.plus(point{-8, t.at}), toRight, smallFont, grey})
	}
}

// finish writes the notes, and cuts the paper to size.
func (p *sheet) finish(notes ...string) {
	for _, note := range append(notes, p.notes...) {
		p.write(smallFont, grey, note)
	}
	p.size.y = math.Ceil(p.bottom + margin - 8)
}

func (p *sheet) write(f font, c color.NRGBA, text string) {
	const slack = 0.94 // an SVG may be shown in a wider typeface than ours
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' })
	for _, line := range wrap(words, " ", slack*(p.size.x-2*margin), f.width) {
		p.add(label{line, point{margin, p.bottom + f.size/2}, fromLeft, f, c})
		p.bottom += math.Round(f.size * 1.45)
	}
}

// sample picks which of n things to draw. If there are more than most, it picks an even spread and adds a note.
func (p *sheet) sample(n, most int, things string) []int {
	p.notes = append(p.notes, when(n > most, "A sample of %d of the %s %s is drawn.", most, number(n), things))
	indexes := make([]int, min(n, most))
	for i := range indexes {
		indexes[i] = int(int64(i) * int64(n) / int64(len(indexes)))
	}
	return indexes
}

// side is that of a square, or its shorter one.
func (p *sheet) side() float64 { return min(p.square.x, p.square.y) }

// roomy reports whether a piece fits its square.
func (p *sheet) roomy() bool { return p.side() >= roomySquare }

func (p *sheet) pieceSize() float64 { return either(p.roomy(), 0.8*p.side()+3, 26) }

// overhang is how far a piece on the edge sticks out beyond the board.
func (p *sheet) overhang() float64 { return math.Floor(max(0, p.pieceSize()-p.side()) / 2) }

func (p *sheet) centre(s muster.Square) point {
	right, down := p.shift(s)
	steps := point{float64(s.X-p.window.Min.X) + float64(1+right)/2, float64(s.Y-p.window.Min.Y) + float64(1+down)/2}
	steps = steps.plus(p.spare.scaled(either(p.shiftsRows(), point{0, 0.5}, point{0.5, 0})))
	return p.corner.plus(steps.scaled(p.square))
}

// outline returns the edge of a square or a hex.
func (p *sheet) outline(s muster.Square) path {
	corners := []point{{0, -2. / 3}, {0.5, -1. / 3}, {0.5, 1. / 3}, {0, 2. / 3}, {-0.5, 1. / 3}, {-0.5, -1. / 3}}
	if p.layout == muster.SquareLayout {
		corners = []point{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}
	} else if p.shiftsColumns() {
		corners = slice.Map(corners, point.normal)
	}
	return polygon(slice.Map(corners, func(c point) point { return p.centre(s).plus(c.scaled(p.square)) })...)
}

// A tick is a label on the board's edge, at a distance from its corner.
type tick struct {
	text string
	at   float64
}

// An axis takes values along an edge of the board to distances from its corner.
type axis struct {
	first, last float64 // the values at the centres of the end squares
	from, to    float64 // the distances to those
}

// ticks labels the round values that are at least room pixels apart, and differ by at least least.
func (a axis) ticks(room, least float64, text func(value, step float64) string) (ticks []tick) {
	if a.first == a.last {
		return []tick{{text(a.first, a.first), a.from}}
	}
	slope := (a.to - a.from) / (a.last - a.first)
	step := max(roundBelow(2.5*room/math.Abs(slope)), least)
	for n := math.Ceil(min(a.first, a.last) / step); n*step <= max(a.first, a.last); n++ {
		ticks = append(ticks, tick{text(n*step+0, step), a.from + (n*step-a.first)*slope})
	}
	return ticks
}

// chooseTicks labels as many columns and rows as there is room for, or round values of the world's own
// coordinates. It comes before the board has its place.
func (p *sheet) chooseTicks(world *maps.Map) {
	w := p.window
	top, corner := muster.Square(w.Min), muster.Square{X: w.Min.X, Y: w.Max.Y - 1}
	end := muster.Square(w.Max.Sub(image.Pt(1, 1)))
	x := axis{float64(corner.X), float64(end.X), p.centre(corner).x, p.centre(end).x}
	y := axis{float64(p.rowNumber(top.Y)), float64(p.rowNumber(corner.Y)), p.centre(top).y, p.centre(corner).y}
	if world != nil {
		x.first, y.last = world.Centre(corner)
		x.last, _ = world.Centre(end)
		_, y.first = world.Centre(top)
		p.columns, p.rows = x.ticks(80, 0, plain.Rounded), y.ticks(80, 0, plain.Rounded)
		return
	}
	air := either(p.roomy(), 0.0, 50) // small squares need fewer labels
	column := func(x, _ float64) string { return p.columnLabel(int(x)) }
	p.columns = x.ticks(smallFont.width(p.columnLabel(end.X))+air, 1, column)
	p.rows = y.ticks(8+air, 1, plain.Rounded)
}

// roundBelow returns the greatest of 1, 2 and 5 times a power of ten that is at most v.
func roundBelow(v float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, n := range []float64{5, 2} {
		if n*power <= v {
			return n * power
		}
	}
	return power
}

type keyEntry struct {
	meaning string
	icon    func(at point) []mark
}

// addToKey enters an icon at the end of the key, once.
func (p *sheet) addToKey(meaning string, icon func(at point) []mark) {
	if !slices.ContainsFunc(p.key, func(e keyEntry) bool { return e.meaning == meaning }) {
		p.key = append(p.key, keyEntry{meaning, icon})
	}
}

func (p *sheet) drawKey() {
	const iconRoom, gap, rowHeight = 30, 14, 28
	x := p.size.x // so that the first entry starts a row
	for _, entry := range p.key {
		width := iconRoom + smallFont.width(entry.meaning)
		if x+width > p.size.x-margin {
			x, p.bottom = margin, p.bottom+rowHeight
		}
		middle := p.bottom - rowHeight + iconSize/2
		p.add(entry.icon(point{x + iconRoom/2 - 3, middle})...)
		p.add(label{entry.meaning, point{x + iconRoom - 1, middle}, fromLeft, smallFont, ink})
		x += width + gap
	}
	p.bottom += 6
}
