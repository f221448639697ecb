// Package record holds pieces as a file has written them, and places them on a board.
// CSV, JSON, the judges' formats and Tiled's objects all give the same records, so a
// field of a piece is parsed in one place, [Pieces.Set], and applied in one, [Locator.Pieces].
package record

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// A Piece is a piece as it was written. It holds no pointer, as there may be millions.
type Piece struct {
	X, Y      float64 // in squares or in the map's coordinates; X is NaN if the square has only a name
	At        diag.Pos
	Weight    int32  // as in muster.Piece
	Kind      uint32 // in Pieces.Kinds, from 1; 0 if none is named
	Class     uint32 // likewise
	Speed     uint8  // 0 if none is given
	Passenger bool
}

// Pieces are the pieces of one case, or any other list of places.
type Pieces struct {
	List[Piece]
	Names, Squares List[string] // by piece, up to the last that has one
	Kinds, Classes Words

	// Typed marks numbers that a person or a spreadsheet wrote, in which 1.000 may be a thousand.
	Typed bool

	// NotSquares says why some x and y can only be a map's own coordinates, or is nil.
	NotSquares *diag.Error
}

// Reset empties the list for the next case.
func (l *Pieces) Reset() {
	l.List.Reset()
	l.Names.Reset()
	l.Squares.Reset()
	l.Kinds.Reset()
	l.Classes.Reset()
	l.NotSquares = nil
}

// AppendNames appends a name for each piece, if any piece has one.
func (l *Pieces) AppendNames(names []string) []string {
	if l.Names.Len() > 0 {
		names = slices.Grow(names, l.Len())
		for i := range l.Len() {
			names = append(names, l.Names.Get(i))
		}
	}
	return names
}

// A Field is something that a piece may have, beside its x and y.
type Field int

// The fields.
const (
	Kind Field = iota
	Speed
	Passenger
	Name
	Class
	Weight
	Square // its name, as in chess
	Fields // how many there are
)

// FieldNames are what files call the fields.
var FieldNames = [Fields]string{"kind", "speed", "passenger", "name", "class", "weight", "square"}

// Set reads one field of p, which is the piece that will be added next. It asks where the
// text stands only for a kind or a class that is new.
func (l *Pieces) Set(p *Piece, field Field, text []byte, where func() diag.Pos) error {
	switch field {
	case Kind:
		p.Kind = l.Kinds.Number(text, where)
	case Class:
		p.Class = l.Classes.Number(text, where)
	case Name:
		l.Names.Put(l.Len(), string(text))
	case Square:
		l.Squares.Put(l.Len(), string(text))
	case Speed:
		speed, err := l.whole("speed", text, 1, muster.MaxSpeed)
		if p.Speed = uint8(speed); errors.Is(err, scan.ErrNotWhole) {
			return fmt.Errorf("%w: for a piece that is, say, 1.5 times as fast, give it a class, and that class lower costs", err)
		}
		return err
	case Weight:
		weight, err := l.whole("weight", text, 0, muster.MaxWeight)
		if p.Weight = int32(weight); weight == 0 {
			p.Weight = muster.Weightless
		}
		if errors.Is(err, scan.ErrNotWhole) {
			return fmt.Errorf("%w: multiply all the weights by 10, 100 or more, and the best square stays the same", err)
		}
		return err
	case Passenger:
		switch strings.ToLower(string(text)) {
		case "true", "yes", "y", "t", "1", "1.0", "1,0":
			p.Passenger = true
		case "false", "no", "n", "f", "0", "0.0", "0,0":
		default:
			return fmt.Errorf("passenger: %s is none of true, false, yes, no, 1 and 0", plain.Quote(text))
		}
	}
	return nil
}

// number reads a number in which no mark may be in doubt.
func (l *Pieces) number(text []byte) (float64, error) {
	if l.Typed {
		return scan.Typed(text, 0)
	}
	return scan.Typed(text, '.')
}

func (l *Pieces) whole(what string, text []byte, least, most int) (int, error) {
	n, err := l.number(text)
	switch {
	case err != nil:
	case n != math.Trunc(n):
		err = scan.ErrNotWhole
	case n < float64(least):
		return 0, fmt.Errorf("the %s is %s, but must be %d or more", what, plain.Exact(n), least)
	case n > float64(most):
		return 0, &muster.LimitError{What: "for a " + what, Limit: int64(most)}
	default:
		return int(n), nil
	}
	return 0, fmt.Errorf("%s: %s %w", what, plain.Quote(text), err)
}

// Coordinate reads an x or a y, whose decimal mark is usually the trusted one. If it cannot
// count squares, that is kept in NotSquares. Blame places an error at the text.
func (l *Pieces) Coordinate(axis string, text []byte, trusted byte, blame func(error) *diag.Error) (float64, *diag.Error) {
	const mostDigits = 15 // that a float is sure of
	if n, ok := scan.Digits(text); ok && len(text) <= mostDigits {
		return float64(n), nil
	}
	fault := func(err error) *diag.Error { return blame(fmt.Errorf("%s: %s %w", axis, plain.Quote(text), err)) }
	n, err := scan.Typed(text, trusted)
	switch {
	case len(text) == 0:
		return 0, blame(errors.New(axis + " is empty"))
	case err != nil:
		return 0, fault(err)
	case math.Abs(n) >= 1e15:
		return 0, fault(scan.ErrTooLarge)
	case l.NotSquares != nil:
	case n != math.Trunc(n):
		l.NotSquares = fault(scan.ErrNotWhole)
	default:
		if _, err := l.number(text); err != nil {
			l.NotSquares = fault(err)
		}
	}
	return n, nil
}

// A Word is a name that a file uses, and where it first does.
type Word struct {
	Text string
	At   diag.Pos
}

// Words numbers the different names in a column, from 1.
type Words struct {
	All  []Word
	seen map[string]*numbered // it outlasts a case, so that a batch allocates nothing
	last *numbered
}

type numbered struct {
	text   string
	number uint32 // 0 until this case has used it
}

// Number returns the number of a name.
func (w *Words) Number(text []byte, where func() diag.Pos) uint32 {
	if w.last == nil || w.last.text != string(text) {
		if w.last = w.seen[string(text)]; w.last == nil {
			if w.last = (&numbered{text: string(text)}); w.seen == nil {
				w.seen = map[string]*numbered{}
			}
			w.seen[w.last.text] = w.last
		}
	}
	if w.last.number == 0 {
		w.All = append(w.All, Word{w.last.text, where()})
		w.last.number = uint32(len(w.All))
	}
	return w.last.number
}

// Reset forgets the names.
func (w *Words) Reset() {
	for _, word := range w.All {
		w.seen[word.Text].number = 0
	}
	if w.All = w.All[:0]; len(w.seen) > blockLen {
		*w = Words{}
	}
}
