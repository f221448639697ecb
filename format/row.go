package format

import (
	"cmp"
	"fmt"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

// A cell is what a character of a drawing means.
type cell uint8

const (
	noCell cell = iota
	emptyCell
	wallCell // follows emptyCell, for putTerrain
	pieceCell
)

// An alphabet is the characters of one sort of drawing.
type alphabet struct {
	cells  [256]cell
	legend string
}

var boardAlphabet = alphabet{
	[256]cell{
		'.': emptyCell, '0': emptyCell, '#': wallCell,
		'1': pieceCell, '2': pieceCell, '3': pieceCell, '4': pieceCell, '5': pieceCell,
		'6': pieceCell, '7': pieceCell, '8': pieceCell, '9': pieceCell,
		'N': pieceCell, 'n': pieceCell, 'K': pieceCell, 'k': pieceCell,
	},
	"a square is . or 0 (empty), # (a wall), 1 to 9 (a rider), N (a knight) or K (a king)",
}

func (a *alphabet) has(c int) bool { return c != scan.End && a.cells[byte(c)] != noCell }

const writeEmpties = "write . for an empty square"

// A rowEnd is what may follow a row.
type rowEnd int

const (
	endsLine  rowEnd = iota // the row is the rest of its line
	endsToken               // a row without separators may end at a blank
	endsFull                // so may one with them, once it is as wide as the board
	endsQuote               // the row has no separators, and ends at a quote
)

// A pen draws the rows of a source.
type pen struct {
	*source
	drawing  *drawing
	alphabet *alphabet
	pieces   *reading // takes the pieces; nil to drop them

	// Of the latest row:
	squares int
	end     int64 // the offset after its last square that fits the board
	tabbed  bool  // tabs separate its squares
}

// pen returns a pen that draws the reader's case.
func (r *reading) pen() pen {
	return pen{source: &r.source, drawing: &r.drawing, alphabet: &boardAlphabet, pieces: r}
}

// rowWidth reads a line, and returns its squares, or 0 if it is not a row.
func (s *source) rowWidth() int {
	p := pen{source: s, drawing: new(drawing), alphabet: &boardAlphabet}
	if p.row(endsLine) != nil {
		return 0
	}
	return p.squares
}

// promise starts the drawing that a header announces, unless no case can be that long.
func (p *pen) promise(width, height int) *Error {
	if int64(width)*int64(height) > MaxCaseBytes {
		return p.errorf(p.Offset(), "a drawing %d wide and %d high is %w", width, height, caseTooLong())
	}
	p.drawing.reset()
	p.drawing.width, p.drawing.promised = width, height
	return nil
}

// row reads the row at the cursor.
func (p *pen) row(end rowEnd) *Error {
	p.squares, p.tabbed = 0, false
	p.end = p.Offset()
	var err *Error
	if end != endsQuote && p.isSeparated(end) {
		err = p.separatedRow(end)
	} else {
		err = p.packedRow(end)
	}
	if err != nil {
		return err
	}
	if err := p.drawing.endRow(p.squares, "row %d"); err != nil {
		return p.errorf(p.end, "%w", err)
	}
	return nil
}

func (p *pen) isSeparated(end rowEnd) bool {
	if isComma(p.Peek(0)) || isComma(p.Peek(1)) {
		return true
	}
	return scan.IsBlank(p.Peek(1)) && (p.drawing.width != 1 || end == endsLine)
}

func (p *pen) packedRow(end rowEnd) *Error {
	for c := p.Peek(0); p.alphabet.has(c) && p.squares <= muster.MaxOpenSide; c = p.Peek(0) {
		if p.alphabet.cells[c] != pieceCell && p.putTerrain() {
			continue
		}
		if err := p.put(byte(c)); err != nil {
			return err
		}
		p.Skip(1)
	}
	at, c := p.Offset(), p.Peek(0)
	switch {
	case p.squares > muster.MaxOpenSide || scan.EndsLine(c) || end == endsQuote && p.Quote() > 0:
		return nil
	case end == endsQuote || !isGapInLine(c):
		return p.badCell()
	case isComma(c) || end == endsLine && !scan.EndsLine(p.SkipBlanks()):
		return p.errorf(at, "row %d has a separator after %s: a separated cell is one character",
			p.drawing.height+1, plural(p.squares, "square"))
	}
	return nil
}

func (p *pen) separatedRow(end rowEnd) *Error {
	afterComma, tabs := false, 0
	for p.squares <= muster.MaxOpenSide {
		c := p.Peek(0)
		switch {
		case scan.EndsLine(c):
			if afterComma {
				p.squares++
			}
			return nil
		case isComma(c):
			if afterComma || p.squares == 0 {
				p.squares++
			}
			afterComma = true
		case c == '\t':
			tabs++
		case c == ' ':
		case end == endsFull && p.squares == p.drawing.width && !afterComma:
			return nil
		case !p.alphabet.has(c):
			return p.badCell()
		case tabs > 1 && !afterComma && end == endsLine:
			return p.errorf(p.Offset(), "row %d has nothing between two tabs", p.drawing.height+1).hint(writeEmpties)
		case p.Peek(1) != scan.End && !isGap(p.Peek(1)):
			return p.errorf(p.Offset(), "row %d has %s between separators: a separated cell is one character",
				p.drawing.height+1, quoted(p.Run(maxQuoted, func(c int) bool { return !isGap(c) })))
		default:
			if err := p.put(byte(c)); err != nil {
				return err
			}
			p.tabbed = p.tabbed || tabs > 0
			afterComma, tabs = false, 0
		}
		p.Skip(1)
	}
	return nil
}

// put draws the character at the cursor. What overhangs the board is only counted.
func (p *pen) put(c byte) *Error {
	x, meaning := p.squares, p.alphabet.cells[c]
	p.squares++
	if p.drawing.width > 0 && x >= p.drawing.width {
		return nil
	}
	switch p.end = p.Offset() + 1; {
	case meaning == emptyCell:
	case meaning == wallCell:
		if err := p.drawing.addWalls(x, 1); err != nil {
			return p.errorAt(p.Pos(p.Offset()), err)
		}
	case p.pieces != nil:
		piece := muster.Piece{At: muster.Square{X: x, Y: p.drawing.height}, Speed: 1}
		if scan.IsDigit(int(c)) {
			piece.Speed = int(c - '0')
		} else if c|0x20 == 'k' {
			piece.Kind, piece.Passenger = muster.King, true
		}
		return p.pieces.addPiece(piece, p.Offset())
	}
	return nil
}

// putTerrain draws and skips up to 32 empty squares and walls at once. It reports
// false, and leaves them to put, at the board's edge or at a limit.
func (p *pen) putTerrain() bool {
	text, cells := p.Window(), &p.alphabet.cells
	room := min(32, len(text), cmp.Or(p.drawing.width, muster.MaxOpenSide)-p.squares)
	n, walls := 0, uint32(0)
	for ; n < room && cells[text[n]]-emptyCell <= 1; n++ {
		walls |= uint32(cells[text[n]]-emptyCell) << (n & 31)
	}
	if n == 0 || walls != 0 && p.drawing.addWalls(p.squares, walls) != nil {
		return false
	}
	p.Skip(n)
	p.squares, p.end = p.squares+n, p.Offset()
	return true
}

func (p *pen) badCell() *Error {
	c := p.char()
	err := p.errorf(p.Offset(), "row %d has %q, which is not a square", p.drawing.height+1, c)
	if c == '…' {
		return err.hint("an editor has joined three dots into one character")
	}
	return err.hint("%s", p.alphabet.legend)
}

// quotedRow reads a row in quotes.
func (p *pen) quotedRow() *Error {
	if p.Quote() == 0 {
		return p.expected("a row in quotes")
	}
	p.Skip(p.Quote())
	if err := p.row(endsQuote); err != nil {
		return err
	}
	if p.Quote() == 0 {
		return p.expected("a closing quote")
	}
	p.Skip(p.Quote())
	return nil
}

// lines reads a row a line, to the end of the input.
func (p *pen) lines() *Error {
	p.SkipSpace()
	for first := p.Pos(p.Offset()); ; {
		start := p.Pos(p.Offset())
		if err := p.row(endsLine); err != nil {
			return err
		}
		if start.Column != first.Column && (p.tabbed || p.squares == 1) { // the blanks may be meant as squares
			return p.errorAt(start, fmt.Errorf("row %d is not in line with the first", p.drawing.height)).hint(writeEmpties)
		}
		p.SkipLine()
		if !scan.EndsLine(p.SkipBlanks()) {
			continue
		}
		if p.SkipSpace() == scan.End {
			return nil
		}
		return p.errorf(p.Offset(), "text after a blank line: a drawing is one board, with no blank line between its rows")
	}
}

// board returns what has been drawn.
func (p *pen) board() (*muster.Board, *Error) {
	board, err := p.drawing.board()
	if err != nil {
		return nil, p.errorAt(p.Pos(p.Offset()), err)
	}
	return board, nil
}
