package drawing

import (
	"cmp"
	"fmt"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// A cell is what a character of a drawing means.
type cell uint8

const (
	noCell cell = iota
	emptyCell
	wallCell // follows emptyCell, for putRun
	pieceCell
)

var cells = [256]cell{
	'.': emptyCell, '0': emptyCell, '#': wallCell,
	'1': pieceCell, '2': pieceCell, '3': pieceCell, '4': pieceCell, '5': pieceCell,
	'6': pieceCell, '7': pieceCell, '8': pieceCell, '9': pieceCell,
	'N': pieceCell, 'n': pieceCell, 'K': pieceCell, 'k': pieceCell,
}

// IsSquare reports whether c is a character of a drawing with pieces.
func IsSquare(c int) bool { return c != scan.End && cells[byte(c)] != noCell }

// WriteEmpties is the hint where blanks or commas may be meant as squares.
const WriteEmpties = "write . for an empty square"

// A RowEnd is what may follow a row.
type RowEnd int

// The ends of a row.
const (
	EndsLine  RowEnd = iota // the row is the rest of its line
	EndsToken               // a row without separators may end at a blank
	EndsFull                // so may one with them, once it is as wide as the board
	endsQuote               // the row has no separators, and ends at a quote
)

// A RowParser reads rows onto a canvas.
type RowParser struct {
	*lex.Lexer
	canvas *Canvas
	draft  *draft.Draft // takes the pieces; nil to drop them

	// Of the latest row:
	Squares int
	end     int64 // the offset after its last square that fits the board
	tabbed  bool  // tabs separate its squares
}

// NewRowParser returns a parser that draws the draft's case on c.
func NewRowParser(d *draft.Draft, c *Canvas) RowParser {
	return RowParser{Lexer: &d.Lexer, canvas: c, draft: d}
}

// RowWidth reads a line, and returns its squares, or 0 if it is not a row.
func RowWidth(l *lex.Lexer) int {
	p := RowParser{Lexer: l, canvas: new(Canvas)}
	if p.Row(EndsLine) != nil {
		return 0
	}
	return p.Squares
}

// Expect starts the drawing that a header announces, unless no case can be that long.
func (p *RowParser) Expect(width, height int) *lex.Error {
	if int64(width)*int64(height) > lex.MaxCaseBytes {
		return p.Errorf(p.Offset(), "a drawing %d wide and %d high is %w", width, height, lex.CaseTooLong())
	}
	p.canvas.Reset(width, height)
	return nil
}

// Row reads the row at the cursor.
func (p *RowParser) Row(end RowEnd) *lex.Error {
	p.Squares, p.tabbed = 0, false
	p.end = p.Offset()
	var err *lex.Error
	if end != endsQuote && p.isSeparated(end) {
		err = p.separatedRow(end)
	} else {
		err = p.packedRow(end)
	}
	if err != nil {
		return err
	}
	if err := p.canvas.EndRow(p.Squares, "row %d"); err != nil {
		return p.Errorf(p.end, "%w", err)
	}
	return nil
}

func (p *RowParser) isSeparated(end RowEnd) bool {
	if lex.IsComma(p.Peek(0)) || lex.IsComma(p.Peek(1)) {
		return true
	}
	return scan.IsBlank(p.Peek(1)) && (p.canvas.Width != 1 || end == EndsLine)
}

func (p *RowParser) packedRow(end RowEnd) *lex.Error {
	for c := p.Peek(0); IsSquare(c) && p.Squares <= muster.MaxOpenSide; c = p.Peek(0) {
		if cells[c] != pieceCell && p.putRun() {
			continue
		}
		if err := p.put(byte(c)); err != nil {
			return err
		}
		p.Skip(1)
	}
	at, c := p.Offset(), p.Peek(0)
	switch {
	case p.Squares > muster.MaxOpenSide || scan.EndsLine(c) || end == endsQuote && p.Quote() > 0:
		return nil
	case end == endsQuote || !lex.IsGapInLine(c):
		return p.badCell()
	case lex.IsComma(c) || end == EndsLine && !scan.EndsLine(p.SkipBlanks()):
		return p.Errorf(at, "row %d has a separator after %s: a separated cell is one character",
			p.canvas.Height+1, plain.Plural(p.Squares, "square"))
	}
	return nil
}

func (p *RowParser) separatedRow(end RowEnd) *lex.Error {
	afterComma, tabs := false, 0
	for p.Squares <= muster.MaxOpenSide {
		c := p.Peek(0)
		switch {
		case scan.EndsLine(c):
			if afterComma {
				p.Squares++
			}
			return nil
		case lex.IsComma(c):
			if afterComma || p.Squares == 0 {
				p.Squares++
			}
			afterComma = true
		case c == '\t':
			tabs++
		case c == ' ':
		case end == EndsFull && p.Squares == p.canvas.Width && !afterComma:
			return nil
		case !IsSquare(c):
			return p.badCell()
		case tabs > 1 && !afterComma && end == EndsLine:
			return p.Errorf(p.Offset(), "row %d has nothing between two tabs", p.canvas.Height+1).WithHint(WriteEmpties)
		case p.Peek(1) != scan.End && !lex.IsGap(p.Peek(1)):
			return p.Errorf(p.Offset(), "row %d has %s between separators: a separated cell is one character",
				p.canvas.Height+1, lex.Quoted(p.Run(lex.MaxQuoted, func(c int) bool { return !lex.IsGap(c) })))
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
func (p *RowParser) put(c byte) *lex.Error {
	x, meaning := p.Squares, cells[c]
	p.Squares++
	if p.canvas.Width > 0 && x >= p.canvas.Width {
		return nil
	}
	switch p.end = p.Offset() + 1; {
	case meaning == emptyCell:
	case meaning == wallCell:
		if err := p.canvas.AddWalls(x, 1); err != nil {
			return p.ErrorAt(p.Pos(p.Offset()), err)
		}
	case p.draft != nil:
		piece := muster.Piece{At: muster.Square{X: x, Y: p.canvas.Height}, Speed: 1}
		if scan.IsDigit(int(c)) {
			piece.Speed = int(c - '0')
		} else if c|0x20 == 'k' {
			piece.Kind, piece.Passenger = muster.King, true
		}
		return p.draft.AddPiece(piece, p.Offset())
	}
	return nil
}

// putRun draws and skips up to 32 empty squares and walls at once. It reports
// false, and leaves them to put, at the board's edge or at a limit.
func (p *RowParser) putRun() bool {
	text := p.Window()
	room := min(32, len(text), cmp.Or(p.canvas.Width, muster.MaxOpenSide)-p.Squares)
	n, walls := 0, uint32(0)
	for ; n < room && cells[text[n]]-emptyCell <= 1; n++ {
		walls |= uint32(cells[text[n]]-emptyCell) << (n & 31)
	}
	if n == 0 || walls != 0 && p.canvas.AddWalls(p.Squares, walls) != nil {
		return false
	}
	p.Skip(n)
	p.Squares, p.end = p.Squares+n, p.Offset()
	return true
}

func (p *RowParser) badCell() *lex.Error {
	c := p.Char()
	err := p.Errorf(p.Offset(), "row %d has %q, which is not a square", p.canvas.Height+1, c)
	if c == '…' {
		return err.WithHint("an editor has joined three dots into one character")
	}
	return err.WithHint("a square is . or 0 (empty), # (a wall), 1 to 9 (a rider), N (a knight) or K (a king)").
		WithHint("if it is a map with terrain, give it with --map, and the pieces as CSV or JSON")
}

// quotedRow reads a row in quotes.
func (p *RowParser) quotedRow() *lex.Error {
	if p.Quote() == 0 {
		return p.Expected("a row in quotes")
	}
	p.Skip(p.Quote())
	if err := p.Row(endsQuote); err != nil {
		return err
	}
	if p.Quote() == 0 {
		return p.Expected("a closing quote")
	}
	p.Skip(p.Quote())
	return nil
}

// Lines reads a row a line, to the end of the input.
func (p *RowParser) Lines() *lex.Error {
	p.SkipSpace()
	for first := p.Pos(p.Offset()); ; {
		start := p.Pos(p.Offset())
		if err := p.Row(EndsLine); err != nil {
			return err
		}
		if start.Column != first.Column && (p.tabbed || p.Squares == 1) { // the blanks may be meant as squares
			return p.ErrorAt(start, fmt.Errorf("row %d is not in line with the first", p.canvas.Height)).WithHint(WriteEmpties)
		}
		p.SkipLine()
		if !scan.EndsLine(p.SkipBlanks()) {
			continue
		}
		if p.SkipSpace() == scan.End {
			return nil
		}
		return p.Errorf(p.Offset(), "text after a blank line: a drawing is one board, with no blank line between its rows")
	}
}
