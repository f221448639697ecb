package format

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

// csvParser reads a piece a row.
type csvParser struct {
	oneCase
	guessed bool

	separator byte
	index     [unknownColumn]int // of each column's cell, or absent
	hasHeader bool
	width     int // the cells up to the header's last title
	maxWidth  int // the cells that may hold something

	record []byte // the current one, which starts at the cursor
	cells  []scan.Cell
}

const absent = 1 << 30

func (p *csvParser) read(r *reading) *Error {
	for c := range p.index {
		p.index[c] = absent
	}
	r.current.Problem.Board = r.options.Board
	if err := p.begin(r); err != nil {
		return err
	}
	for r.Peek(0) != scan.End {
		if err := p.split(r); err != nil {
			return err
		}
		if err := p.piece(r); err != nil {
			return err
		}
		p.skipRecord(r)
	}
	return nil
}

// begin settles the separator and the columns, and moves to the first piece.
func (p *csvParser) begin(r *reading) *Error {
	if p.hasHeader = r.hasCSVHeader(); p.hasHeader {
		p.separator = r.skipToCSVHeader(r.noteTitle)
	} else {
		separators := r.skipCSVPreamble(csvSeparators)
		if r.Peek(0) == scan.End {
			return r.emptyInput()
		}
		if p.separator, _ = rowSeparator(r.Line(maxHeadLine), separators); p.separator == 0 {
			return p.badStart(r)
		}
		p.index[columnX], p.index[columnY], p.index[columnKind], p.index[columnSpeed] = 0, 1, 2, 3
		p.width, p.maxWidth = 2, 4
	}
	if r.options.Board == nil {
		err := r.errorf(r.Offset(), "CSV has no board of its own: give one with --board WxH or --map FILE")
		if p.guessed && !p.hasHeader {
			err.hint("if this is a drawing, use --format grid, or --format rider if its first line is a header")
		}
		return err
	}
	if !p.hasHeader {
		return nil
	}
	return p.header(r)
}

func (p *csvParser) badStart(r *reading) *Error {
	var f Format
	hasOwnBoard := p.guessed && r.Probe(func() bool {
		r.skipTitleLines()
		if bytes.ContainsAny(r.Line(maxHeadLine), ",;") || r.SkipSpace() == scan.End {
			return false
		}
		f = r.detectWithOwnBoard()
		return f != Grid || r.rowWidth() > 0
	})
	if hasOwnBoard && r.options.Board != nil {
		return r.boardTwice(r.Offset(), f).hint("if it is CSV, start it with a header such as x,y")
	}
	return r.errorf(r.Offset(), "expected a header with the columns x and y, or square, found %s", quoted(r.Line(maxHeadLine))).
		hint("without a header, each row is x,y[,kind[,speed]]")
}

func (p *csvParser) header(r *reading) *Error {
	if err := p.split(r); err != nil {
		return err
	}
	const mostNamed = 20
	var ignored []string
	for i, cell := range p.cells {
		title := p.record[cell.From:cell.To]
		switch c := columnCalled(title); {
		case len(title) == 0:
			continue
		case c != unknownColumn && p.index[c] != absent:
			return r.errorf(r.Offset()+int64(cell.From), "the column %s means the same as column %d", quoted(title), p.index[c]+1).
				hint("rename the one that is to be ignored")
		case c != unknownColumn:
			p.index[c] = i
		case len(ignored) < mostNamed:
			ignored = append(ignored, quoted(title))
		case len(ignored) == mostNamed:
			ignored = append(ignored, "and more")
		}
		p.width, p.maxWidth = i+1, i+1
	}
	if len(ignored) == 1 {
		r.note("ignored the column %s", ignored[0])
	} else if len(ignored) > 1 {
		r.note("ignored the columns %s", strings.Join(ignored, ", "))
	}
	p.skipRecord(r)
	return nil
}

// split finds the record at the cursor. The window doubles until it holds it all.
func (p *csvParser) split(r *reading) *Error {
	for ended := false; ; {
		text := r.Window()
		cells, end, err := scan.Split(p.cells[:0], text, p.separator)
		cut := !ended && (err == scan.ErrOpenQuote || end == len(text))
		switch {
		case end > maxValueBytes || cut && len(text) > maxValueBytes:
			return r.pastLimit(r.Offset(), maxValueBytes, "bytes in a row")
		case cut:
			ended = r.Peek(min(2*len(text), maxValueBytes)) == scan.End
		case err != nil:
			return r.errorf(r.Offset()+int64(end), "%w", err)
		default:
			p.record, p.cells = text[:end], cells
			return nil
		}
	}
}

func (p *csvParser) skipRecord(r *reading) { r.Skip(min(len(p.record)+1, len(r.Window()))) }

// text returns the current record's cell in a column; it is empty if there is none.
func (p *csvParser) text(c column) []byte {
	if i := p.index[c]; i < len(p.cells) {
		return p.record[p.cells[i].From:p.cells[i].To]
	}
	return nil
}

// offset returns where the cell of a column is, or else the end of the record.
func (p *csvParser) offset(r *reading, c column) int64 {
	if i := p.index[c]; i < len(p.cells) {
		return r.Offset() + int64(p.cells[i].From)
	}
	return r.Offset() + int64(len(p.record))
}

func (p *csvParser) piece(r *reading) *Error {
	filled := len(p.cells)
	for filled > 0 && p.cells[filled-1].From == p.cells[filled-1].To {
		filled--
	}
	switch {
	case filled == 0:
		return nil
	case len(p.cells) < p.width || filled > p.maxWidth:
		return p.wrongWidth(r, filled)
	}
	piece := muster.Piece{Speed: 1}
	var fault *Error
	if piece.At, fault = p.square(r); fault != nil {
		return fault
	}
	var err error
	if text := p.text(columnKind); len(text) > 0 {
		if piece.Kind, err = r.kinds.parse(text); err != nil {
			return r.errorf(p.offset(r, columnKind), "%w", err)
		}
	}
	if len(p.text(columnSpeed)) > 0 {
		if piece.Speed, fault = p.number(r, columnSpeed, "speed"); fault != nil {
			return fault
		}
		if err = checkSpeed(piece.Speed); err != nil {
			return r.errorf(p.offset(r, columnSpeed), "%w", err)
		}
	}
	if text := p.text(columnPassenger); len(text) > 0 {
		if piece.Passenger, err = csvBool(text); err != nil {
			return r.errorf(p.offset(r, columnPassenger), "%w", err)
		}
	}
	if fault = r.addPiece(piece, r.Offset()); fault == nil && p.index[columnName] != absent {
		r.pieces.nameLast(p.name())
	}
	return fault
}

func (p *csvParser) name() string {
	if p.index[columnName] == absent {
		return ""
	}
	return p.cells[p.index[columnName]].Unquote(p.record)
}

func (p *csvParser) wrongWidth(r *reading, filled int) *Error {
	at, cells := r.Offset()+int64(len(p.record)), len(p.cells)
	if filled > p.maxWidth {
		at, cells = r.Offset()+int64(p.cells[p.maxWidth].From), filled
	}
	if p.hasHeader {
		return r.errorf(at, "the row has %s, but the header has %d", plural(cells, "cell"), p.width)
	}
	return r.errorf(at, "the row has %s, but without a header a row is x,y[,kind[,speed]]", plural(cells, "cell"))
}

// square reads x and y, or the square's name. A row that has both must agree with itself.
func (p *csvParser) square(r *reading) (s muster.Square, fault *Error) {
	name, board := p.text(columnSquare), r.options.Board
	hasXY := p.index[columnX] != absent && p.index[columnY] != absent &&
		(len(name) == 0 || len(p.text(columnX))+len(p.text(columnY)) > 0)
	if hasXY {
		if s.X, fault = p.number(r, columnX, "x"); fault != nil {
			return s, fault
		}
		if s.Y, fault = p.number(r, columnY, "y"); fault != nil {
			return s, fault
		}
		if !board.Contains(s) || board.IsWall(s) {
			_, hint, err := place{square: s}.on(board)
			return s, r.misplaced(r.Pos(p.offset(r, columnX)), pieceLabel(r.pieces.len(), p.name()), hint, err)
		}
		if len(name) == 0 {
			return s, nil
		}
	}
	named, hint, err := namedPlace(string(name)).on(board)
	if err == nil && hasXY && named != s {
		err = fmt.Errorf("x and y say %s, but the square is %s", board.Name(s), board.Name(named))
	}
	if err != nil {
		return s, r.misplaced(r.Pos(p.offset(r, columnSquare)), pieceLabel(r.pieces.len(), p.name()), hint, err)
	}
	return named, nil
}

func (p *csvParser) number(r *reading, c column, title string) (int, *Error) {
	text := p.text(c)
	if n, ok := scan.Digits(text); ok {
		return n, nil
	}
	if len(text) == 0 {
		return 0, r.errorf(p.offset(r, c), "%s is empty", title)
	}
	n, err := csvWhole(text)
	if err != nil {
		return 0, r.errorf(p.offset(r, c), "%s: %s %w", title, quoted(text), err)
	}
	return n, nil
}

var errGrouped = errors.New("may have a thousands separator or a decimal point: write it with neither")

// csvWhole takes a decimal comma too, and so cannot tell what 1,000 or 1.000 means.
func csvWhole(text []byte) (int, error) {
	text = bytes.Replace(text, []byte{','}, []byte{'.'}, 1)
	units, fraction, _ := bytes.Cut(text, []byte{'.'})
	thousands, _ := scan.Digits(units)
	if _, digits := scan.Digits(fraction); digits && len(fraction) == 3 && len(units) <= 3 && thousands > 0 {
		return 0, errGrouped
	}
	return scan.Whole(text)
}

func csvBool(text []byte) (bool, error) {
	switch strings.ToLower(string(text)) {
	case "true", "yes", "y", "t", "1", "1.0", "1,0":
		return true, nil
	case "false", "no", "n", "f", "0", "0.0", "0,0":
		return false, nil
	}
	return false, fmt.Errorf("passenger: %s is none of true, false, yes, no, 1 and 0", quoted(text))
}
