// Package csv parses a list of pieces, one a row, as spreadsheets save it.
package csv

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"example.com/muster"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
)

// Format is a piece a row, on a board that the caller gives.
var Format = syntax.Format{
	Name:      "csv",
	Recognise: recognise,
	Open:      func(*syntax.Input) (syntax.Parser, *diag.Error) { return new(parser), nil },
}

// ErrNoHeader is wrapped by the error for an input that does not start as CSV does.
var ErrNoHeader = errors.New("expected a header with the columns x and y, lon and lat, or square")

// recognise takes an input for CSV if it has a header, or the caller gives a board, or its rows start with
// x,y.
func recognise(in *syntax.Input) bool {
	if !in.Ahead(startsStream) && in.SkipToHeader(isHeader, couldBePiece) != 0 {
		return true
	}
	if c := in.SkipPossibleTitles(); c == '{' || c == '[' {
		return false
	}
	return in.HasBoard || !in.Ahead(startsStream) && isBare(in.Scanner)
}

// startsStream reports whether the line is plainly not CSV. The reader then need not wait for the end of
// the line, which may be many cases away.
func startsStream(s *scan.Scanner) bool {
	c := s.SkipSpace()
	return c == '{' || c == '[' || scan.IsDigit(c) && s.SkipNumber() && s.Peek(0) == ' ' && !scan.IsComma(s.SkipBlanks())
}

// isBare recognises rows of x,y that have no header and no board, so that they are not mistaken for a
// drawing.
func isBare(s *scan.Scanner) bool {
	separators := s.SkipPreamble(",;")
	if len(separators) == 1 {
		return true
	}
	for range 2 {
		s.SkipEmptyLines()
		separator, row := bareRow(s.Line(scan.MaxHeadLine), separators)
		if separator == 0 {
			return false
		}
		if len(row.Cells) > 2 {
			_, err := muster.ParseKind(row.String(2))
			return err == nil
		}
		s.SkipLine()
	}
	return true
}

// bareRow returns the separator, of those given, under which line starts with two numbers; or 0.
func bareRow(line []byte, separators string) (byte, scan.Row) {
	for _, separator := range []byte(separators) {
		if row := scan.SplitLine(line, separator); isNumber(row.Bytes(0)) && isNumber(row.Bytes(1)) {
			return separator, row
		}
	}
	return 0, scan.Row{}
}

func isNumber(cell []byte) bool {
	_, err := scan.Typed(cell, 0)
	return err != scan.ErrNotNumber
}

type parser struct {
	syntax.OneCase

	separator byte
	hasHeader bool
	x, y      int       // their columns, or -1
	axes      [2]string // their names
	fields    []column  // the others that are read
	width     int       // the cells that a row must have
	maxWidth  int       // the cells that may hold something

	hasTypes bool // the column of kinds is called "type", and may hold something else

	row scan.Row // the current one, which starts at the cursor
}

type column struct {
	field record.Field
	index int
}

func (p *parser) Read(in *syntax.Input) *diag.Error {
	in.Pieces.Typed = true
	p.axes = [2]string{"x", "y"}
	err := p.begin(in)
	in.Pieces.Mark = map[byte]byte{',': '.', ';': ','}[p.separator]
	for err == nil && in.Peek(0) != scan.End {
		if err = in.PeekRow(&p.row, p.separator); err == nil {
			err = p.piece(in)
			in.SkipRow(&p.row)
		}
	}
	if p.hasTypes {
		in.Pieces.ForgetKindsIfNone()
	}
	return err
}

// begin settles the separator and the columns, and moves to the first piece.
func (p *parser) begin(in *syntax.Input) (err *diag.Error) {
	p.separator = in.SkipToHeader(isHeader, couldBePiece)
	if p.hasHeader = p.separator != 0; !p.hasHeader {
		separators := in.SkipPreamble(scan.Separators)
		if in.Peek(0) == scan.End {
			return in.Empty()
		}
		p.separator, _ = bareRow(in.Line(scan.MaxHeadLine), separators)
		p.x, p.y, p.fields, p.width, p.maxWidth = 0, 1, []column{{record.Kind, 2}, {record.Speed, 3}}, 2, 4
	}
	switch {
	case p.separator == 0:
		err = in.Errorf(in.Offset(), "%w, found %s", ErrNoHeader, plain.Quote(in.Line(scan.MaxHeadLine))).
			Hint("without a header, each row is x,y[,kind[,speed]]")
	case !in.HasBoard:
		err = in.NoBoard(in.Offset(), "CSV")
	case p.hasHeader:
		return p.readHeader(in)
	case in.Weight != "":
		return in.Errorf(in.Offset(), "there is no header to name the column %s", plain.Quote(in.Weight))
	}
	if err != nil && in.Guessed && !p.hasHeader && !in.HasBoard { // the format was only a guess
		err.Suggest("if this is a drawing, use", "format", "grid").Suggest("if its first line is a header, use", "format", "rider")
	}
	return err
}

// piece adds the record of the current row, unless that is empty.
func (p *parser) piece(in *syntax.Input) (err *diag.Error) {
	switch filled := p.row.Filled(); {
	case filled == 0:
		return nil
	case len(p.row.Cells) < p.width || filled > p.maxWidth:
		return p.wrongWidth(in, filled)
	}
	piece, named := record.Piece{X: math.NaN()}, -1
	for _, c := range p.fields {
		text, where := p.row.Bytes(c.index), func() diag.Pos { return p.pos(in, c.index) }
		switch {
		case len(text) == 0 && c.field == record.Weight:
			return in.ErrorAt(where(), errors.New("the weight is empty")).Hint("write 1 for an ordinary piece, or 0 for one that does not count")
		case len(text) == 0:
			continue
		case c.field == record.Square:
			named = c.index
		case p.row.Cells[c.index].Quoted:
			text = []byte(p.row.String(c.index))
		}
		if err := in.Pieces.Set(&piece, c.field, text, where); err != nil {
			return in.ErrorAt(where(), err)
		}
	}
	switch {
	case p.x < 0 && named < 0:
		return in.Errorf(in.Offset(), "the square is empty")
	case p.x < 0 || named >= 0 && len(p.row.Bytes(p.x))+len(p.row.Bytes(p.y)) == 0:
		piece.At = p.pos(in, named)
	default:
		piece.At = p.pos(in, p.x)
		if piece.X, err = p.coordinate(in, p.axes[0], p.x); err == nil {
			piece.Y, err = p.coordinate(in, p.axes[1], p.y)
		}
	}
	if err != nil {
		return err
	}
	if table := in.Pieces.Table; table != nil && p.hasHeader {
		table.Rows = append(table.Rows, p.cells())
	}
	return in.Add(&in.Pieces, piece)
}

func (p *parser) pos(in *syntax.Input, column int) diag.Pos {
	return in.Pos(in.Offset() + p.row.Start(column))
}

// coordinate parses an x or a y. The decimal mark is a comma if the separator is a semicolon, and
// otherwise a point. Degrees never reach a thousand, so they may use either.
func (p *parser) coordinate(in *syntax.Input, axis string, column int) (float64, *diag.Error) {
	trusted := byte('.')
	if in.Pieces.Space == record.Degrees && bytes.IndexByte(p.row.Bytes(column), ',') >= 0 || in.Pieces.Space != record.Degrees && p.separator == ';' {
		trusted = ','
	}
	return in.Pieces.Coordinate(axis, p.row.Bytes(column), trusted, func(err error) *diag.Error { return in.ErrorAt(p.pos(in, column), err) })
}

func (p *parser) wrongWidth(in *syntax.Input, filled int) *diag.Error {
	cells, shape := len(p.row.Cells), "without a header a row is x,y[,kind[,speed]]"
	if filled > p.maxWidth {
		cells = filled
	}
	if p.hasHeader {
		shape = fmt.Sprint("the header has ", p.width)
	}
	return in.ErrorAt(p.pos(in, p.maxWidth), fmt.Errorf("the row has %s, but %s", plain.Plural(cells, "cell"), shape))
}
