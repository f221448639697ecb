package format

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

// A Document is one case of an input: a problem, with the names, units and coordinates that its author
// used. The JSON format holds all of it.
type Document struct {
	Number  int            // from 1
	Format  Format         // never Auto
	Problem muster.Problem // every piece names its kind
	Names   []string       // one for each piece, or nil if no piece has a name
	Unit    string         // what a cost counts, or "" if that is not known

	SiteNames map[muster.Square]string // of the existing sites and the candidates that have one

	// Map has the names and colours of the terrains, and the coordinates. It is nil for a
	// board that has only a size and walls, unless that came from a map.
	Map *maps.Legend

	// World reports whether the input's x and y were the map's own coordinates.
	World bool

	Skipped *Skipped // nil unless Options.SkipUnreachable is set
	Table   *Table   // nil unless Options.KeepRows is set, and the input has columns

	space record.Space // of the input's x and y
}

// A Table is the input's own columns, with a row for each piece, the skipped ones too. It has the fields
// Header, Rows and Separator.
type Table = record.Table

// Clone returns a copy of d that outlives the next call of [Reader.Next]. It
// copies the slices, and shares the board.
func (d *Document) Clone() *Document {
	clone := *d
	clone.Problem.Pieces = slices.Clone(d.Problem.Pieces)
	clone.Problem.MeetAt = slices.Clone(d.Problem.MeetAt)
	clone.Names = slices.Clone(d.Names)
	return &clone
}

// HasWorld reports whether the board has coordinates of its own.
func (d *Document) HasWorld() bool { return d.Map != nil && d.Map.Map.Frame != nil }

// locator finds records on the document's board.
func (d *Document) locator(from *record.Pieces, blame record.Blame, what string) record.Locator {
	l := record.Locator{From: from, Blame: blame, What: what, Board: d.Problem.Board, HasWorld: d.HasWorld(), World: d.World}
	if d.Map != nil {
		l.Map = d.Map
	}
	return l
}

// ParseSquare returns the open square that text means: "d4", "D 4", "3,4" or "[3, 4]". Two
// numbers are read as the pieces' were. Its error wraps [muster.ErrBadSquare],
// [muster.ErrOffBoard] or [muster.ErrOnWall].
func (d *Document) ParseSquare(text string) (s muster.Square, err error) {
	blame := func(_ diag.Pos, err error) *Error { return &Error{Err: err} }
	l := d.locator(d.typed(blame, text), blame, "the meeting square")
	fault := diag.Catch(func() {
		squares := l.Squares(nil)
		diag.Raise(l.Report())
		s = squares[0]
	})
	return s, fault.OrNil()
}

// typed returns the records of squares that were each typed as a name, or as two numbers.
func (d *Document) typed(blame record.Blame, texts ...string) *record.Pieces {
	places := &record.Pieces{Space: d.space}
	for i, text := range texts {
		left, right, _ := strings.Cut(strings.Trim(text, " []()"), ",")
		x, isX := scan.Real([]byte(strings.TrimSpace(left)))
		y, isY := scan.Real([]byte(strings.TrimSpace(right)))
		if !isX || !isY {
			x = math.NaN()
			places.Squares.Put(i, text)
		} else if x != math.Trunc(x) || y != math.Trunc(y) {
			places.NotSquares = blame(diag.Pos{}, fmt.Errorf("the meeting square %s is %w", plain.Quote(text), muster.ErrBadSquare))
		}
		places.Add(record.Piece{X: x, Y: y})
	}
	return places
}
