package json

import (
	"math"

	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/record"
)

// pieceKeys are the names of a record's fields, except that one key, "at", holds the square by name or by
// numbers.
var pieceKeys = append(record.FieldNames[:record.Square:record.Square], "at")

// fieldTypes are what each field of a piece is written as.
var fieldTypes = [...]scalar{
	record.Kind: aText, record.Speed: aNumber, record.Passenger: aBoolean, record.Name: aText, record.Class: aText, record.Weight: aNumber,
}

func (t *tokens) piece(in *syntax.Input) *diag.Error {
	var piece record.Piece
	given, err := t.object("a piece", pieceKeys, func(key int) *diag.Error {
		field, at := record.Field(key), t.Offset()
		if field == record.Square {
			return t.place(&in.Pieces, &piece)
		}
		text, fault := t.scalar(fieldTypes[field])
		if fault != nil || len(text) == 0 && field == record.Name {
			return fault
		}
		if err := in.Pieces.Set(&piece, field, text, func() diag.Pos { return t.Pos(at) }); err != nil {
			return t.Errorf(at, "%w", err)
		}
		return nil
	})
	if err == nil {
		err = t.require("a piece", pieceKeys, given, 1<<record.Square)
	}
	if err != nil {
		return err
	}
	return in.Add(&in.Pieces, piece)
}

// place reads "d4" or [x, y] into p, which is to be the next of a list.
func (t *tokens) place(list *record.Pieces, p *record.Piece) (err *diag.Error) {
	if p.At = t.Here(); t.Peek(0) != '[' {
		name, err := t.quoted(`a square such as "d4" or [3, 4]`)
		p.X = math.NaN()
		list.Squares.Put(list.Len(), string(name))
		return err
	}
	p.X, p.Y, err = pair(t, func(axis string) (float64, *diag.Error) {
		at := t.Offset()
		text, fault := t.scalar(aNumber)
		if fault != nil {
			return 0, fault
		}
		return list.Coordinate(axis, text, '.', func(err error) *diag.Error { return t.Errorf(at, "%w", err) })
	})
	return err
}
