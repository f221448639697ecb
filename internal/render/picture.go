package render

import (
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
	titleFont = font{size: 24, bold: true}
	bodyFont  = font{size: 14}
	smallFont = font{size: 12}
)

// A picture is a scene being drawn.
type picture struct {
	*Scene
	drawing
	board  *muster.Board
	corner point // the board's top left
	square point // the size of one
	patch  int   // how many squares a side share a pixel of the PNG; 1 on all but very large boards

	highestCost int64                  // the greatest cost on the heat map
	glyphs      []stack                // the pieces that are drawn as such
	dotted      bool                   // the others are dots
	occupied    map[muster.Square]bool // by a glyph

	bottom  float64 // of all that is drawn so far
	symbols map[symbolKey]*symbol
	key     []keyEntry
	notes   []string
}

func (s *Scene) draw() *picture {
	p := &picture{Scene: s, board: s.Problem.Board, bottom: margin, occupied: map[muster.Square]bool{}, symbols: map[symbolKey]*symbol{}}
	if s.Costs != nil {
		_, p.highestCost, _ = s.Costs.Range()
	}
	p.scale()
	ranks := math.Ceil(smallFont.width(strconv.Itoa(p.board.Height()))) + 8
	p.size.x = 2*margin + max(math.Ceil(ranks+p.extent().x)+p.overhang(), leastText)
	if p.title = s.headline(s.Problem.Board.Name); !p.roomy() { // on a map, a name such as oq396 says little
		p.title = s.headline(s.nameAndCoordinates)
	}

	p.add(nil) // the paper, whose height is not known yet
	p.write(titleFont, ink, p.title)
	p.write(bodyFont, ink, s.comparison())
	p.write(bodyFont, grey, s.summary()+".")
	p.corner = point{math.Floor((p.size.x - p.extent().x + ranks - p.overhang()) / 2), math.Ceil(p.bottom + 14 + p.overhang())}
	p.bottom = p.corner.y + p.extent().y + 36

	p.placePieces()
	p.drawSquares()
	p.drawCoordinates()
	p.drawAllowed()
	p.drawRoutes()
	p.drawCosts()
	p.drawPieces()
	p.drawStars()
	p.drawLegend()
	p.write(bodyFont, ink, s.passengerText())
	for _, note := range append(p.notes, s.Notes...) {
		p.write(smallFont, grey, note)
	}
	p.size.y = math.Ceil(p.bottom + margin - 8)
	p.marks[0] = shape{path: rectangle(point{}, p.size), fill: paper}
	return p
}

// scale sizes the squares. Each is a whole number of a PNG's pixels, or each
// pixel a whole number of squares, since anything else gives a knight's
// chequered costs a moiré.
func (p *picture) scale() {
	width, height := p.board.Width(), p.board.Height()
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
}

// side is that of a square, or its shorter one.
func (p *picture) side() float64 { return min(p.square.x, p.square.y) }

func (p *picture) roomy() bool { return p.side() >= roomySquare }

// overhang is how far a piece on the edge sticks out beyond the board.
func (p *picture) overhang() float64 { return math.Floor(max(0, p.pieceSize()-p.side()) / 2) }

func (p *picture) extent() point {
	return point{p.square.x * float64(p.board.Width()), p.square.y * float64(p.board.Height())}
}

func (p *picture) topLeft(s muster.Square) point {
	return p.corner.plus(point{p.square.x * float64(s.X), p.square.y * float64(s.Y)})
}

func (p *picture) centre(s muster.Square) point { return p.topLeft(s).plus(p.square.times(0.5)) }

// write adds a paragraph below all else.
func (p *picture) write(f font, c color.NRGBA, text string) {
	const slack = 0.94 // an SVG may be shown in a wider typeface than ours
	for _, line := range wrap(strings.Fields(text), " ", slack*(p.size.x-2*margin), f.width) {
		p.add(label{line, point{margin, p.bottom + f.size/2}, fromLeft, f, c})
		p.bottom += math.Round(f.size * 1.45)
	}
}

// sample picks which of n things to draw, and notes it if that is not all.
func (p *picture) sample(n, most int, noun string) []int {
	if n > most {
		p.notes = append(p.notes, fmt.Sprintf("A sample of %d of the %s is drawn.", most, count(n, noun)))
	}
	return spread(n, most)
}

// drawCoordinates names every file and rank, or as many as there is room for.
func (p *picture) drawCoordinates() {
	width, height := p.board.Width(), p.board.Height()
	room := point{smallFont.width(file(p.board, width-1)) + 6, smallFont.size + 4}
	if !p.roomy() {
		room = point{room.x + 48, 60}
	}
	below := p.corner.y + p.extent().y + 13
	for x := 0; x < width; x += stride(room.x / p.square.x) {
		p.add(label{file(p.board, x), point{p.centre(muster.Square{X: x}).x, below}, centred, smallFont, grey})
	}
	step := stride(room.y / p.square.y)
	for rank := 0; rank <= height; rank += step {
		if rank > 0 || step > 1 {
			at := point{p.corner.x - 8, p.centre(muster.Square{Y: height - max(rank, 1)}).y}
			p.add(label{strconv.Itoa(max(rank, 1)), at, toRight, smallFont, grey})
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
