package contest

import (
	"cmp"
	"fmt"

	"example.com/muster"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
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

// isSquare reports whether c is a character of a drawing with pieces.
func isSquare(c int) bool { return c != scan.End && cells[byte(c)] != noCell }

// WriteEmpties is the hint where blanks or commas may be meant as squares.
const WriteEmpties = "write . for an empty square"

type rowEnd int

const (
	endsLine  rowEnd = iota // the row is the rest of its line
	endsToken               // a row without separators may also end at a blank
	endsFull                // any row may end at a blank, once it is as wide as the board
	endsQuote               // the row has no separators, and ends at a quote
)

type rowParser struct {
	*scan.Scanner
	canvas *canvas
	input  *syntax.Input // takes the pieces; nil to drop them

	// These describe the latest row.
	Squares int
	end     int64 // the offset after its last square that fits the board
	tabbed  bool  // tabs separate its squares
}

func newRowParser(in *syntax.Input, c *canvas) rowParser {
	return rowParser{Scanner: in.Scanner, canvas: c, input: in}
}

// RowWidth reads a line, and returns its squares, or 0 if it is not a row.
func RowWidth(s *scan.Scanner) int {
	p := rowParser{Scanner: s, canvas: new(canvas)}
	if p.Row(endsLine) != nil {
		return 0
	}
	return p.Squares
}

// Expect starts a drawing of the size that a header announces. It refuses a size that no case could hold.
func (p *rowParser) Expect(width, height int) *diag.Error {
	if int64(width)*int64(height) > scan.MaxUnit {
		return p.Errorf(p.Offset(), "a drawing %d wide and %d high is %w", width, height, &muster.LimitError{What: "bytes in one case", Limit: scan.MaxUnit})
	}
	p.canvas.Reset(width, height)
	return nil
}

func (p *rowParser) Row(end rowEnd) *diag.Error {
	p.Squares, p.tabbed = 0, false
	p.end = p.Offset()
	var err *diag.Error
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

func (p *rowParser) isSeparated(end rowEnd) bool {
	if scan.IsComma(p.Peek(0)) || scan.IsComma(p.Peek(1)) {
		return true
	}
	return scan.IsBlank(p.Peek(1)) && (p.canvas.Width != 1 || end == endsLine)
}

func (p *rowParser) packedRow(end rowEnd) *diag.Error {
	for c := p.Peek(0); isSquare(c) && p.Squares <= muster.MaxOpenSide; c = p.Peek(0) {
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
	case end == endsQuote || !scan.IsGapInLine(c):
		return p.badCell()
	case scan.IsComma(c) || end == endsLine && !scan.EndsLine(p.SkipBlanks()):
		return p.Errorf(at, "row %d has a separator after %s: a separated cell is one character",
			p.canvas.Height+1, plain.Plural(p.Squares, "square"))
	}
	return nil
}

func (p *rowParser) separatedRow(end rowEnd) *diag.Error {
	afterComma, tabs := false, 0
	for p.Squares <= muster.MaxOpenSide {
		c := p.Peek(0)
		switch {
		case scan.EndsLine(c):
			if afterComma {
				p.Squares++
			}
			return nil
		case scan.IsComma(c):
			if afterComma || p.Squares == 0 {
				p.Squares++
			}
			afterComma = true
		case c == '\t':
			tabs++
		case c == ' ':
		case end == endsFull && p.Squares == p.canvas.Width && !afterComma:
			return nil
		case !isSquare(c):
			return p.badCell()
		case tabs > 1 && !afterComma && end == endsLine:
			return p.Errorf(p.Offset(), "row %d has nothing between two tabs", p.canvas.Height+1).Hint(WriteEmpties)
		case p.Peek(1) != scan.End && !scan.IsGap(p.Peek(1)):
			return p.Errorf(p.Offset(), "row %d has %s between separators: a separated cell is one character",
				p.canvas.Height+1, plain.Quote(p.Run(plain.MaxQuoted, func(c int) bool { return !scan.IsGap(c) })))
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

// put draws the character at the cursor. Squares beyond the board's width are only counted.
func (p *rowParser) put(c byte) *diag.Error {
	x, meaning := p.Squares, cells[c]
	p.Squares++
	if p.canvas.Width > 0 && x >= p.canvas.Width {
		return nil
	}
	switch p.end = p.Offset() + 1; {
	case meaning == emptyCell:
	case meaning == wallCell:
		if err := p.canvas.AddWalls(x, 1); err != nil {
			return p.ErrorAt(p.Here(), err)
		}
	case p.input == nil:
	case scan.IsDigit(int(c)):
		return addPiece(p.input, x, p.canvas.Height, "", c-'0', p.Offset())
	case c|0x20 == 'k':
		return addPiece(p.input, x, p.canvas.Height, "king", 1, p.Offset())
	default:
		return addPiece(p.input, x, p.canvas.Height, "", 1, p.Offset())
	}
	return nil
}

// putRun draws and skips up to 32 empty squares and walls at once. At the board's edge or at a limit it
// does nothing and reports false, so that put can deal with them.
func (p *rowParser) putRun() bool {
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

func (p *rowParser) badCell() *diag.Error {
	c := p.Char()
	err := p.Errorf(p.Offset(), "row %d has %q, which is not a square", p.canvas.Height+1, c)
	if c == '…' {
		return err.Hint("an editor has joined three dots into one character")
	}
	return err.Hint("a square is . or 0 (empty), # (a wall), 1 to 9 (a rider), N (a knight) or K (a king)").
		Suggest("if it is a map with terrain, give the pieces as CSV or JSON, and the map with", "map")
}

func (p *rowParser) quotedRow() *diag.Error {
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
func (p *rowParser) Lines() *diag.Error {
	p.SkipSpace()
	for first := p.Here(); ; {
		start := p.Here()
		if err := p.Row(endsLine); err != nil {
			return err
		}
		if start.Column != first.Column && (p.tabbed || p.Squares == 1) { // the blanks may be meant as squares
			return p.ErrorAt(start, fmt.Errorf("row %d is not in line with the first", p.canvas.Height)).Hint(WriteEmpties)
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
