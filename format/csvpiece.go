package format

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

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
