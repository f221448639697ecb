package draft

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

// A Place is a square as it was written, which only a board can make sense of.
type Place struct {
	Form   Form
	Square muster.Square // ByIndex
	Name   string        // ByName
	X, Y   float64       // ByPoint
}

// A Form is a way to write a place.
type Form int

// The forms.
const (
	ByIndex Form = iota // [x, y] in squares
	ByName              // d4
	ByPoint             // [x, y] in a map's own coordinates
)

// NamedPlace takes "D 4" for "D4".
func NamedPlace(name string) Place {
	name = strings.TrimSpace(name)
	if gap := strings.IndexAny(name, " \t"); gap > 0 && scan.IsLetter(int(name[gap-1])) {
		if rank := strings.TrimSpace(name[gap:]); scan.IsDigit(int(rank[0])) {
			name = name[:gap] + rank
		}
	}
	return Place{Form: ByName, Name: name}
}

// A Locator finds places on a board.
type Locator struct {
	Board *muster.Board
	Map   *maps.Legend // what the board was made from, or nil
	World bool         // numbers are in the map's own coordinates
}

// UseWorld is the hint where a place may be in a map's own coordinates.
const UseWorld = "if these are the map's own coordinates, use --world"

// HasFrame reports whether the board has coordinates of its own.
func (l *Locator) HasFrame() bool { return l.Map != nil && l.Map.Map.Frame != nil }

// ParseMeeting returns the open square that text means: a name, or two numbers.
func (l *Locator) ParseMeeting(text string) (muster.Square, error) {
	left, right, _ := strings.Cut(strings.Trim(text, " []()"), ",")
	first, second := []byte(strings.TrimSpace(left)), []byte(strings.TrimSpace(right))
	column, errColumn := scan.Whole(first)
	row, errRow := scan.Whole(second)
	x, okX := lex.Real(first)
	y, okY := lex.Real(second)
	p := NamedPlace(text)
	if l.World && l.HasFrame() && okX && okY {
		p = Place{Form: ByPoint, X: x, Y: y}
	} else if errColumn == nil && errRow == nil {
		p = Place{Square: muster.Square{X: column, Y: row}}
	}
	s, hint, err := l.Meeting(p)
	if p.Form == ByName && okX && okY && l.HasFrame() {
		hint = UseWorld
	}
	if hint != "" {
		err = fmt.Errorf("%w (%s)", err, strings.ReplaceAll(hint, "\n", "; "))
	}
	return s, err
}

// Meeting returns the square that p means, if it is open to some class.
func (l *Locator) Meeting(p Place) (s muster.Square, hint string, err error) {
	if s, hint, err = l.find(p); err == nil && l.Board.IsWall(s) {
		hint, err = l.barred(p, s, 0)
	}
	return s, hint, err
}

// Start returns the square that p means, if a piece of that class may stand there.
func (l *Locator) Start(p Place, class muster.Class) (s muster.Square, hint string, err error) {
	if s, hint, err = l.find(p); err == nil && !l.IsOpen(s, class) {
		hint, err = l.barred(p, s, class)
	}
	return s, hint, err
}

// IsOpen reports whether s is on the board, and no wall to that class.
func (l *Locator) IsOpen(s muster.Square, class muster.Class) bool {
	return l.Board.Contains(s) && !l.Board.IsWall(s) && (!l.Board.HasTerrain() || !math.IsInf(l.Board.Cost(s, class), 1))
}

// barred has the library say that s is a wall, and the map say why.
func (l *Locator) barred(p Place, s muster.Square, class muster.Class) (hint string, err error) {
	err = objection(l.Board, []muster.Piece{{At: s, Kind: muster.Wazir, Class: class}})
	if p.Form == ByPoint {
		err = fmt.Errorf("at %v, %v: %w", p.X, p.Y, err)
	}
	if l.Map != nil {
		hint = l.Map.WhyBarred(s, class)
	}
	if p.Form == ByIndex && l.HasFrame() {
		hint += "\n" + UseWorld
	}
	return strings.TrimSpace(hint), err
}

// find returns the square of the board that p means, open or not.
func (l *Locator) find(p Place) (s muster.Square, hint string, err error) {
	b := l.Board
	switch p.Form {
	case ByPoint:
		s, err = l.Map.Map.Square(p.X, p.Y)
		if _, stillOff := l.Map.Map.Square(p.Y, p.X); err != nil && stillOff == nil {
			hint = "it would fit with x and y swapped"
		}
		return s, hint, err
	case ByName:
		if s, err = b.ParseSquare(p.Name); errors.Is(err, muster.ErrOffBoard) {
			if turned, tooLarge := muster.NewBoard(b.Height(), b.Width()); tooLarge == nil {
				if _, stillOff := turned.ParseSquare(p.Name); stillOff == nil {
					hint = fmt.Sprintf("it would fit with rows and columns swapped, %d wide and %d high", b.Height(), b.Width())
				}
			}
		}
		return s, hint, err
	}
	switch s = p.Square; {
	case b.Contains(s):
		return s, "", nil
	case l.HasFrame():
		hint = UseWorld
	case b.Contains(muster.Square{X: s.Y, Y: s.X}):
		hint = fmt.Sprintf("x is the column and y the row: swapped, [%d, %d] would fit", s.Y, s.X)
	case s.X == b.Width() || s.Y == b.Height():
		hint = "x and y count from 0"
	}
	return s, hint, OffBoard(b.Name(s), b)
}

// OffBoard is the error for a square, as it was written, that b does not have.
func OffBoard(name string, b *muster.Board) error {
	return fmt.Errorf("%s is %w, which is %d wide and %d high", name, muster.ErrOffBoard, b.Width(), b.Height())
}

// Misplaced is the error for a place that a Locator has refused. What says whose it is.
func (d *Draft) Misplaced(at scan.Pos, what, hint string, err error) *lex.Error {
	return d.ErrorAt(at, fmt.Errorf("%s: %w", what, err)).WithHint("%s", hint)
}

// PieceLabel names a piece in an error. It counts from 0, as a plan's "carrier" and muster's errors do.
func PieceLabel(index int, name string) string {
	if name != "" {
		return fmt.Sprintf("piece %d (%s)", index, lex.Quoted(name))
	}
	return fmt.Sprintf("piece %d", index)
}
