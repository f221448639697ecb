package csv

import (
	"fmt"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/plain"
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
	fault := p.readClass(d, &piece)
	if fault == nil {
		piece.At, fault = p.square(d, piece.Class)
	}
	if fault == nil {
		fault = p.readTraits(d, &piece)
	}
	if fault != nil {
		return fault
	}
	if fault = d.AddPiece(piece, d.Offset()); fault == nil && p.index[columnName] != absent {
		d.Pieces.NameLast(p.name())
	}
	return fault
}

func (p *parser) readClass(d *draft.Draft, piece *muster.Piece) *lex.Error {
	if len(p.text(columnClass)) == 0 {
		return nil
	}
	var err error
	if piece.Class, err = d.Board.ParseClass(p.cells[p.index[columnClass]].Unquote(p.record)); err != nil {
		return d.BadClass(d.Pos(p.offset(d, columnClass)), err)
	}
	return nil
}

// readTraits reads the kind, the speed, the weight, and whether the piece rides.
func (p *parser) readTraits(d *draft.Draft, piece *muster.Piece) (fault *lex.Error) {
	var err error
	if text := p.text(columnKind); len(text) == 0 {
		piece.Kind = d.DefaultKind()
	} else if piece.Kind, err = d.ParseKind(text); err != nil {
		return d.Errorf(p.offset(d, columnKind), "%w", err)
	}
	if len(p.text(columnSpeed)) > 0 {
		if piece.Speed, fault = p.number(d, columnSpeed, "speed"); fault != nil {
			return fault
		}
		if err = d.CheckSpeed(piece.Speed); err != nil {
			return d.Errorf(p.offset(d, columnSpeed), "%w", err)
		}
	}
	if len(p.text(columnWeight)) > 0 {
		weight, fault := p.number(d, columnWeight, "weight")
		if fault != nil {
			return fault
		}
		if piece.Weight, err = d.Weight(weight); err != nil {
			return d.Errorf(p.offset(d, columnWeight), "%w", err)
		}
	}
	if text := p.text(columnPassenger); len(text) > 0 {
		if piece.Passenger, err = parseBool(text); err != nil {
			return d.Errorf(p.offset(d, columnPassenger), "%w", err)
		}
	}
	return nil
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
		return d.Errorf(at, "the row has %s, but the header has %d", plain.Plural(cells, "cell"), p.width)
	}
	return d.Errorf(at, "the row has %s, but without a header a row is x,y[,kind[,speed]]", plain.Plural(cells, "cell"))
}

// square reads x and y, or the square's name. A row that has both must agree with itself.
func (p *parser) square(d *draft.Draft, class muster.Class) (s muster.Square, fault *lex.Error) {
	name := p.text(columnSquare)
	hasXY := p.index[columnX] != absent && p.index[columnY] != absent &&
		(len(name) == 0 || len(p.text(columnX))+len(p.text(columnY)) > 0)
	if hasXY {
		if s, fault = p.coordinates(d, class); fault != nil || len(name) == 0 {
			return s, fault
		}
	}
	named, hint, err := d.Start(draft.NamedPlace(string(name)), class)
	if err == nil && hasXY && named != s {
		err = fmt.Errorf("x and y say %s, but the square is %s", d.Board.Name(s), d.Board.Name(named))
	}
	if err != nil {
		return s, p.misplaced(d, columnSquare, hint, err)
	}
	return named, nil
}

// coordinates reads the square that x and y give.
func (p *parser) coordinates(d *draft.Draft, class muster.Class) (s muster.Square, fault *lex.Error) {
	if d.World {
		place := draft.Place{Form: draft.ByPoint}
		if place.X, fault = p.real(d, columnX, "x"); fault != nil {
			return s, fault
		}
		if place.Y, fault = p.real(d, columnY, "y"); fault != nil {
			return s, fault
		}
		return p.locate(d, place, class)
	}
	if s.X, fault = p.number(d, columnX, "x"); fault != nil {
		return s, fault
	}
	if s.Y, fault = p.number(d, columnY, "y"); fault != nil || d.IsOpen(s, class) {
		return s, fault
	}
	return p.locate(d, draft.Place{Square: s}, class)
}

func (p *parser) locate(d *draft.Draft, place draft.Place, class muster.Class) (muster.Square, *lex.Error) {
	s, hint, err := d.Start(place, class)
	if err != nil {
		return s, p.misplaced(d, columnX, hint, err)
	}
	return s, nil
}

func (p *parser) misplaced(d *draft.Draft, c column, hint string, err error) *lex.Error {
	return d.Misplaced(d.Pos(p.offset(d, c)), draft.PieceLabel(d.Pieces.Len(), p.name()), hint, err)
}
