package parse

import (
	"fmt"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/grid"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// Grid is one drawing without a header, bare or in TopCoder's braces.
var Grid = Format{Name: "grid", Chess: true, Open: (*Input).openGrid, Read: (*Input).readGrid}

// writeEmpties is the hint where blanks or commas may be meant as squares.
const writeEmpties = "write . for an empty square"

// isSquare reports whether c is a character of a drawing.
func isSquare(c int) bool {
	return c == '.' || c == '#' || scan.IsDigit(c) || c|0x20 == 'n' || c|0x20 == 'k'
}

func (in *Input) openGrid() {
	width, gapFollows := 0, false
	if in.AtTitle() {
		in.Probe(func() bool {
			in.SkipPossibleTitles()
			in.SkipSpace()
			width = in.rowWidth()
			return true
		})
	}
	opener(func(line string) bool {
		if scan.CouldBeRow(line, width) {
			return true
		}
		// A spreadsheet pads a title with commas, and writes a blank line as commas too.
		gapFollows = strings.ContainsAny(line, ",;") && in.Probe(func() bool {
			in.SkipLine()
			return scan.IsComma(in.Peek(0)) && in.skipPadding()
		})
		return false
	})(in)
	if gapFollows {
		diag.Raise(in.Errorf(in.Offset(), "this may be a gap below the title, or a row of empty squares").
			Hint("delete it, or %s", writeEmpties))
	}
}

func (in *Input) readGrid() {
	d := drawing{Input: in}
	if in.SkipSpace() == '{' {
		d.braces()
	} else {
		d.lines()
	}
	d.finish()
}

// A drawing is a board that is being read square by square. It takes memory only as far as its last wall.
type drawing struct {
	*Input
	width    int      // 0 until a header or the first row gives it
	height   int      // the rows finished
	promised int      // the rows that a header has announced
	walls    []uint64 // a bit a square
	isTrial  bool     // the pieces are dropped

	// These describe the latest row.
	x      int   // its squares so far
	end    int64 // the offset after its last square that fits the board
	tabbed bool  // tabs separate its squares
}

func (d *drawing) hasRoom() bool { return d.x <= muster.MaxOpenSide }

// draw puts the character at the cursor on the board, and moves over it. Squares beyond the board's width
// are only counted.
func (d *drawing) draw(c byte) {
	if d.width == 0 || d.x < d.width {
		switch d.end = d.Offset() + 1; {
		case c == '#' || c == '*':
			d.addWall()
		case c != '.' && c != '0' && !d.isTrial:
			d.addPiece(d.x, d.height, c, d.Offset())
		}
	}
	d.x++
	d.Skip(1)
}

func (d *drawing) addWall() {
	if width, height := max(d.width, d.x+1), max(d.promised, d.height+1); !grid.CanSearch(width, height) {
		d.Fail(d.Offset(), "a board with walls is %w", tooLarge(width, height))
	}
	cell := uint(d.height*d.width + d.x)
	for cell/64 >= uint(len(d.walls)) {
		d.walls = append(d.walls, 0)
	}
	d.walls[cell/64] |= 1 << (cell % 64)
}

// tooLarge returns the library's error for a size that cannot be searched.
func tooLarge(width, height int) error {
	_, err := muster.NewBoardFunc(width, height, nil)
	return err
}

// endRow finishes a row, unless it does not fit. The label, such as "row %d", is for errors.
func (d *drawing) endRow(label string) error {
	switch {
	case !d.hasRoom() || d.height == muster.MaxOpenSide:
		return &muster.LimitError{What: "squares a side", Limit: muster.MaxOpenSide}
	case d.x == 0:
		return fmt.Errorf(label+" is empty", d.height+1)
	case d.width > 0 && d.x != d.width:
		return fmt.Errorf(label+" has %s, but the board is %d wide", d.height+1, plain.Plural(d.x, "square"), d.width)
	case (d.walls != nil || d.x < 5) && !grid.CanSearch(d.x, d.height+1): // such a board has the smaller limit
		return tooLarge(d.x, d.height+1)
	}
	d.width, d.height, d.x = d.x, d.height+1, 0
	return nil
}

// finish gives the case the board that has been drawn.
func (d *drawing) finish() {
	if d.walls == nil {
		d.setOpenBoard(d.width, d.height, d.Offset())
		return
	}
	walls, width := d.walls, d.width // so that d stays on the stack
	board, err := muster.NewBoardFunc(width, d.height, func(s muster.Square) bool {
		cell := uint(s.Y*width + s.X)
		return cell/64 < uint(len(walls)) && walls[cell/64]>>(cell%64)&1 != 0
	})
	d.Check(d.Offset(), err)
	d.Board = board
}

// rowWidth reads a line, and returns its squares, or 0 if it is not a row.
func (in *Input) rowWidth() int {
	d := drawing{Input: in, isTrial: true}
	diag.Catch(func() { d.row(endsLine) })
	return d.width
}

// A rowEnd says where a row may end.
type rowEnd int

const (
	endsLine  rowEnd = iota // the row is the rest of its line
	endsToken               // a row without separators may also end at a blank
	endsFull                // any row may end at a blank, once it is as wide as the board
	endsQuote               // the row has no separators, and ends at a quote
)

func (d *drawing) row(end rowEnd) {
	d.end, d.tabbed = d.Offset(), false
	if end != endsQuote && (scan.IsComma(d.Peek(0)) || scan.IsComma(d.Peek(1)) ||
		scan.IsBlank(d.Peek(1)) && (d.width != 1 || end == endsLine)) {
		d.separatedRow(end)
	} else {
		d.packedRow(end)
	}
	if err := d.endRow("row %d"); err != nil {
		fault := d.Errorf(d.end, "%w", err)
		if d.height == 0 && d.promised > 0 && d.x == d.promised && d.x != d.width {
			fault.Hint(swappedHeader, d.width, d.promised)
		}
		diag.Raise(fault)
	}
}

func (d *drawing) packedRow(end rowEnd) {
	c := d.Peek(0)
	for ; isSquare(c) && d.hasRoom(); c = d.Peek(0) {
		d.draw(byte(c))
	}
	switch at := d.Offset(); {
	case !d.hasRoom() || scan.EndsLine(c) || end == endsQuote && d.Quote() > 0:
	case end == endsQuote || !scan.IsGapInLine(c):
		d.badSquare()
	case scan.IsComma(c) || end == endsLine && !scan.EndsLine(d.SkipBlanks()):
		d.Fail(at, "row %d has a separator after %s: a separated cell is one character", d.height+1, plain.Plural(d.x, "square"))
	}
}

func (d *drawing) separatedRow(end rowEnd) {
	afterComma, tabs := false, 0
	for c := d.Peek(0); !scan.EndsLine(c) && d.hasRoom(); c = d.Peek(0) {
		switch {
		case scan.IsComma(c):
			if afterComma || d.x == 0 {
				d.x++
			}
			afterComma = true
		case c == '\t':
			tabs++
		case c == ' ':
		case end == endsFull && d.x == d.width && !afterComma:
			return
		case !isSquare(c):
			d.badSquare()
		case tabs > 1 && !afterComma && end == endsLine:
			diag.Raise(d.Errorf(d.Offset(), "row %d has nothing between two tabs", d.height+1).Hint(writeEmpties))
		case d.Peek(1) != scan.End && !scan.IsGap(d.Peek(1)):
			cell := plain.Quote(d.Run(plain.MaxQuoted, func(c int) bool { return !scan.IsGap(c) }))
			d.Fail(d.Offset(), "row %d has %s between separators: a separated cell is one character", d.height+1, cell)
		default:
			d.draw(byte(c))
			d.tabbed, afterComma, tabs = d.tabbed || tabs > 0, false, 0
			continue
		}
		d.Skip(1)
	}
	if afterComma {
		d.x++
	}
}

func (d *drawing) badSquare() {
	c := d.Char()
	fault := d.Errorf(d.Offset(), "row %d has %q, which is not a square", d.height+1, c)
	if c == '…' {
		diag.Raise(fault.Hint("an editor has joined three dots into one character"))
	}
	diag.Raise(fault.Hint("a square is . or 0 (empty), # (a wall), 1 to 9 (a rider), N (a knight) or K (a king)").
		Suggest("if it is a map with terrain, give the pieces as CSV or JSON, and the map with", "map"))
}

// lines reads a row a line, to the end of the input.
func (d *drawing) lines() {
	for first := d.Here(); d.height == 0 || !scan.EndsLine(d.SkipBlanks()); d.SkipLine() {
		start := d.Here()
		if d.row(endsLine); start.Column != first.Column && (d.tabbed || d.width == 1) { // the blanks may be meant as squares
			diag.Raise(d.ErrorAt(start, fmt.Errorf("row %d is not in line with the first", d.height)).Hint(writeEmpties))
		}
	}
	if d.hasText() {
		d.Fail(d.Offset(), "text after a blank line: a drawing is one board, with no blank line between its rows")
	}
}

// braces reads rows as TopCoder prints them: {"1.1", "..."}.
func (d *drawing) braces() {
	for next := int(','); next != '}'; next = d.SkipSpace() {
		d.Expect(next == ',', `"," or "}"`)
		d.Skip(1)
		d.SkipSpace()
		d.Expect(d.SkipQuote(), "a row in quotes")
		d.row(endsQuote)
		d.Expect(d.SkipQuote(), "a closing quote")
	}
	d.Skip(1)
	diag.Raise(d.ExpectEnd("the closing brace"))
}

// inBraces reports whether the brace at the cursor starts such rows, and not an object of JSON.
func (in *Input) inBraces() bool {
	in.Skip(1)
	if in.SkipSpace(); !in.SkipQuote() {
		return false
	}
	isRow := isSquare(in.Peek(0)) && !scan.IsLetter(in.Peek(0))
	for !scan.EndsLine(in.Peek(0)) && !in.SkipQuote() {
		in.Skip(1)
	}
	next := in.SkipSpace()
	return next == ',' || next == '}' || isRow && next != ':'
}
