// Package record holds pieces as a file has written them, and places them on a board.
// CSV, JSON, the judges' formats and Tiled's objects all give the same records, so a
// field of a piece is parsed in one place, [Pieces.Set], and applied in one, [Locator.Pieces].
package record

import (
	"cmp"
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
	Weight    int64  // in thousandths, or Weightless; 0 if none is given
	Speed     uint32 // in thousandths; 0 if none is given
	Kind      uint32 // in Pieces.Kinds, from 1; 0 if none is named
	Class     uint32 // likewise
	Passenger bool
}

// Weightless is the Weight of a piece whose weight is 0.
const Weightless = -1

func (p *Piece) SetWeight(weight float64) error {
	switch {
	case weight < 0:
		return fmt.Errorf("the weight is %s, but must be 0 or more", plain.Exact(weight))
	case weight > muster.MaxWeight:
		return &muster.LimitError{What: "for a weight", Limit: muster.MaxWeight}
	}
	p.Weight = cmp.Or(int64(math.Round(1000*weight)), Weightless)
	return nil
}

// Thousandths returns the weight in thousandths. It is 1000 if none is given.
func (p *Piece) Thousandths() int64 { return max(cmp.Or(p.Weight, 1000), 0) }

// WeightOf returns the weight of a placed piece, in its problem's units: 1 if it has none, and 0 if it is weightless.
func WeightOf(p muster.Piece) int64 { return int64(max(cmp.Or(p.Weight, 1), 0)) }

// A Space is what a file says that its x and y are.
type Space uint8

const (
	Unsaid  Space = iota // squares, or the map's own coordinates
	World                // the map's own coordinates
	Degrees              // a longitude and a latitude
)

// A Table is a list of pieces as its file had it, a row each.
type Table struct {
	Header    []string
	Rows      [][]string // a row may be shorter than the header
	Separator byte
}

// Pieces are the pieces of one case, or any other list of places.
type Pieces struct {
	List[Piece]
	Names, Squares List[string] // by piece, up to the last that has one
	Kinds, Classes Words

	Space  Space
	Code   int    // the EPSG code that the file gives for x and y, or 0
	Raster bool   // the pieces are cells, and have no text
	Table  *Table // filled by the parser, unless it is nil

	// Typed means that a person or a spreadsheet wrote the numbers, so 1.000 may be a thousand. Mark is
	// the decimal mark that the file's layout implies, or 0 if it implies none.
	Typed bool
	Mark  byte

	// NotSquares says why some x and y can only be a map's own coordinates, or is nil.
	NotSquares *diag.Error
}

func (l *Pieces) Reset() {
	l.List.Reset()
	l.Names.Reset()
	l.Squares.Reset()
	l.Kinds.Reset()
	l.Classes.Reset()
	l.NotSquares = nil
}

// WeightDecimals returns the fewest decimals that hold every weight. If the heaviest would then be more
// than [muster.MaxWeight] units, it returns as many as fit, and reports that some weights are rounded.
func (l *Pieces) WeightDecimals() (decimals int, rounded bool) {
	unit, heaviest := int64(1000), int64(0)
	for i := range l.Len() {
		weight := l.At(i).Thousandths()
		for heaviest = max(heaviest, weight); weight%unit != 0; unit /= 10 {
			decimals++
		}
	}
	for ; heaviest > muster.MaxWeight*unit; unit *= 10 {
		decimals, rounded = decimals-1, true
	}
	return decimals, rounded
}

// ForgetKindsIfNone drops the kinds if none of their words is a real kind, as the column then held
// something else. It returns the first word that it dropped, if any.
func (l *Pieces) ForgetKindsIfNone() (first Word) {
	if len(l.Kinds.All) > 0 && !slices.ContainsFunc(l.Kinds.All, func(word Word) bool { return IsKind(word.Text) }) {
		first = l.Kinds.All[0]
		l.Kinds.Reset()
		for i := range l.Len() {
			l.At(i).Kind = 0
		}
	}
	return first
}

func IsKind(name string) bool {
	_, err := muster.ParseKind(name)
	return err == nil
}

// A Field is something that a piece may have, beside its x and y.
type Field int

const (
	Square Field = iota // its name, as in chess
	Name
	Kind
	Speed
	Passenger
	Class
	Weight
	Fields // how many there are
)

var FieldNames = [Fields]string{"square", "name", "kind", "speed", "passenger", "class", "weight"}

// Set parses one field of p, which is the piece that will be added next. It calls where only for a kind or
// a class that it has not seen before.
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
	case Speed, Weight:
		n, err := l.number(text, l.Mark)
		if err != nil {
			return fmt.Errorf("%s: %s %w", FieldNames[field], plain.Quote(text), err)
		} else if field == Weight {
			return p.SetWeight(n)
		}
		if n > muster.MaxTerrainSpeed {
			return &muster.LimitError{What: "for a speed", Limit: muster.MaxTerrainSpeed}
		} else if p.Speed = uint32(max(math.Round(1000*n), 0)); p.Speed == 0 {
			return fmt.Errorf("the speed is %s, but must be 1 or more, or on terrain 0.001", plain.Exact(n))
		}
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

// number reads a number whose decimal mark is not in doubt.
func (l *Pieces) number(text []byte, trusted byte) (float64, error) {
	if !l.Typed {
		trusted = '.'
	}
	return scan.Typed(text, trusted)
}

// Coordinate parses an x or a y, or raises the fault. If the number cannot be a square's, such as 2.5, it
// records why in NotSquares. blame adds the text's position to an error.
func (l *Pieces) Coordinate(axis string, text []byte, trusted byte, blame func(error) *diag.Error) float64 {
	const mostDigits = 15 // that a float is sure of
	if n, ok := scan.Digits(text); ok && len(text) <= mostDigits {
		return float64(n)
	}
	fault := func(err error) *diag.Error { return blame(fmt.Errorf("%s: %s %w", axis, plain.Quote(text), err)) }
	n, err := scan.Typed(text, trusted)
	switch {
	case len(text) == 0:
		diag.Raise(blame(errors.New(axis + " is empty")))
	case err != nil || math.Abs(n) >= 1e15:
		diag.Raise(fault(cmp.Or(err, scan.ErrTooLarge)))
	case l.NotSquares != nil || l.Space != Unsaid:
	case n != math.Trunc(n):
		l.NotSquares = fault(scan.ErrNotWhole)
	default:
		if _, err := l.number(text, 0); err != nil {
			l.NotSquares = fault(err)
		}
	}
	return n
}

// A Word is a name that a file uses, and where it first does.
type Word struct {
	Text string
	At   diag.Pos
}

// Words numbers the different names in a column, from 1.
type Words struct {
	All   []Word
	known map[string]*numbered // it outlasts a case, so that a batch allocates nothing
}

type numbered struct {
	text   string
	number uint32 // 0 until this case has used it
}

func (w *Words) Number(text []byte, where func() diag.Pos) uint32 {
	n := w.known[string(text)]
	if n == nil {
		if n = (&numbered{text: string(text)}); w.known == nil {
			w.known = map[string]*numbered{}
		}
		w.known[n.text] = n
	}
	if n.number == 0 {
		w.All = append(w.All, Word{n.text, where()})
		n.number = uint32(len(w.All))
	}
	return n.number
}

func (w *Words) Reset() {
	for _, word := range w.All {
		w.known[word.Text].number = 0
	}
	if w.All = w.All[:0]; len(w.known) > blockLen {
		*w = Words{}
	}
}
