package csv

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

// text returns the current record's cell in a column; it is empty if there is none.
func (p *parser) text(c column) []byte {
	if i := p.index[c]; i < len(p.cells) {
		return p.record[p.cells[i].From:p.cells[i].To]
	}
	return nil
}

// offset returns where the cell of a column is, or else the end of the record.
func (p *parser) offset(d *draft.Draft, c column) int64 {
	if i := p.index[c]; i < len(p.cells) {
		return d.Offset() + int64(p.cells[i].From)
	}
	return d.Offset() + int64(len(p.record))
}

func (p *parser) piece(d *draft.Draft) *lex.Error {
	filled := len(p.cells)
	for filled > 0 && p.cells[filled-1].From == p.cells[filled-1].To {
		filled--
	}
	switch {
	case filled == 0:
		return nil
	case len(p.cells) < p.width || filled > p.maxWidth:
		return p.wrongWidth(d, filled)
	}
	piece := muster.Piece{Speed: 1}
	var fault *lex.Error
	if piece.At, fault = p.square(d); fault != nil {
		return fault
	}
	var err error
	if text := p.text(columnKind); len(text) > 0 {
		if piece.Kind, err = d.ParseKind(text); err != nil {
			return d.Errorf(p.offset(d, columnKind), "%w", err)
		}
	}
	if len(p.text(columnSpeed)) > 0 {
		if piece.Speed, fault = p.number(d, columnSpeed, "speed"); fault != nil {
			return fault
		}
		if err = d.CheckSpeed(piece.Speed); err != nil {
			return d.Errorf(p.offset(d, columnSpeed), "%w", err)
		}
	}
	if text := p.text(columnPassenger); len(text) > 0 {
		if piece.Passenger, err = parseBool(text); err != nil {
			return d.Errorf(p.offset(d, columnPassenger), "%w", err)
		}
	}
	if fault = d.AddPiece(piece, d.Offset()); fault == nil && p.index[columnName] != absent {
		d.Pieces.NameLast(p.name())
	}
	return fault
}

func (p *parser) name() string {
	if p.index[columnName] == absent {
		return ""
	}
	return p.cells[p.index[columnName]].Unquote(p.record)
}

func (p *parser) wrongWidth(d *draft.Draft, filled int) *lex.Error {
	at, cells := d.Offset()+int64(len(p.record)), len(p.cells)
	if filled > p.maxWidth {
		at, cells = d.Offset()+int64(p.cells[p.maxWidth].From), filled
	}
	if p.hasHeader {
		return d.Errorf(at, "the row has %s, but the header has %d", lex.Plural(cells, "cell"), p.width)
	}
	return d.Errorf(at, "the row has %s, but without a header a row is x,y[,kind[,speed]]", lex.Plural(cells, "cell"))
}

// square reads x and y, or the square's name. A row that has both must agree with itself.
func (p *parser) square(d *draft.Draft) (s muster.Square, fault *lex.Error) {
	name, board := p.text(columnSquare), d.Options.Board
	hasXY := p.index[columnX] != absent && p.index[columnY] != absent &&
		(len(name) == 0 || len(p.text(columnX))+len(p.text(columnY)) > 0)
	if hasXY {
		if s.X, fault = p.number(d, columnX, "x"); fault != nil {
			return s, fault
		}
		if s.Y, fault = p.number(d, columnY, "y"); fault != nil {
			return s, fault
		}
		if !board.Contains(s) || board.IsWall(s) {
			_, hint, err := draft.Place{Square: s}.On(board)
			return s, d.Misplaced(d.Pos(p.offset(d, columnX)), draft.PieceLabel(d.Pieces.Len(), p.name()), hint, err)
		}
		if len(name) == 0 {
			return s, nil
		}
	}
	named, hint, err := draft.NamedPlace(string(name)).On(board)
	if err == nil && hasXY && named != s {
		err = fmt.Errorf("x and y say %s, but the square is %s", board.Name(s), board.Name(named))
	}
	if err != nil {
		return s, d.Misplaced(d.Pos(p.offset(d, columnSquare)), draft.PieceLabel(d.Pieces.Len(), p.name()), hint, err)
	}
	return named, nil
}

func (p *parser) number(d *draft.Draft, c column, title string) (int, *lex.Error) {
	text := p.text(c)
	if n, ok := scan.Digits(text); ok {
		return n, nil
	}
	if len(text) == 0 {
		return 0, d.Errorf(p.offset(d, c), "%s is empty", title)
	}
	n, err := parseWhole(text)
	if err != nil {
		return 0, d.Errorf(p.offset(d, c), "%s: %s %w", title, lex.Quoted(text), err)
	}
	return n, nil
}

var errGrouped = errors.New("may have a thousands separator or a decimal point: write it with neither")

// parseWhole takes a decimal comma too, and so cannot tell what 1,000 or 1.000 means.
func parseWhole(text []byte) (int, error) {
	text = bytes.Replace(text, []byte{','}, []byte{'.'}, 1)
	units, fraction, _ := bytes.Cut(text, []byte{'.'})
	thousands, _ := scan.Digits(units)
	if _, digits := scan.Digits(fraction); digits && len(fraction) == 3 && len(units) <= 3 && thousands > 0 {
		return 0, errGrouped
	}
	return scan.Whole(text)
}

func parseBool(text []byte) (bool, error) {
	switch strings.ToLower(string(text)) {
	case "true", "yes", "y", "t", "1", "1.0", "1,0":
		return true, nil
	case "false", "no", "n", "f", "0", "0.0", "0,0":
		return false, nil
	}
	return false, fmt.Errorf("passenger: %s is none of true, false, yes, no, 1 and 0", lex.Quoted(text))
}
