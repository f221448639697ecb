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
)

// A Map is what a Locator asks of the map from which its board was made.
type Map interface {
	// Square returns the square that holds a point in the map's own coordinates.
	Square(x, y float64) (muster.Square, error)
	// WhyBarred says why a class cannot stand on a square.
	WhyBarred(muster.Square, muster.Class) string
}

// A Locator finds what records mean on a board.
type Locator struct {
	Board *muster.Board
	Map   Map  // or nil
	World bool // x and y are the map's own coordinates
	Hint  bool // they are not, but the map has some, which may be what was meant

	Blame func(diag.Pos, error) *diag.Error // places an error in the records' file
}

// Pieces appends the pieces of the records, with that kind for those that name none.
func (l *Locator) Pieces(pieces []muster.Piece, from *Pieces, unnamed muster.Kind) ([]muster.Piece, *diag.Error) {
	kinds, classes := append(make([]muster.Kind, 0, 16), unnamed), make([]muster.Class, 1, 16)
	for _, word := range from.Kinds.All {
		kind, err := muster.ParseKind(word.Text)
		if kinds = append(kinds, kind); err != nil {
			return nil, l.Blame(word.At, err)
		}
	}
	for _, word := range from.Classes.All {
		class, err := l.Board.ParseClass(word.Text)
		if classes = append(classes, class); err != nil {
			return nil, l.Blame(word.At, err).Suggest("a class exists once something has a cost for it, as with", "cost", word.Text+":TERRAIN=VALUE").
				Suggest("a Tiled map's tiles may hold its costs, as with", "cost-property", word.Text+":NAME")
		}
	}
	if from.NotSquares != nil && !l.World {
		return nil, l.suggestWorld(from.NotSquares)
	}
	pieces = slices.Grow(pieces, from.Len())
	for i := range from.Len() {
		r := from.At(i)
		class := classes[min(int(r.Class), len(classes)-1)] // there are none if the column is ignored
		at, fault := l.locate(from, i)
		if fault == nil && !l.isOpen(at, class) {
			fault = l.barred(r, at, class)
		}
		if fault != nil {
			return nil, prefixed(Label(i, from.Names.Get(i)), fault)
		}
		pieces = append(pieces, muster.Piece{At: at, Kind: kinds[r.Kind], Speed: max(int(r.Speed), 1), Passenger: r.Passenger, Class: class, Weight: r.Weight})
	}
	return pieces, nil
}

// Squares appends the squares of the records, each of which must be open to some class. Errors say what they are.
func (l *Locator) Squares(squares []muster.Square, from *Pieces, what string) ([]muster.Square, *diag.Error) {
	if from.NotSquares != nil && !l.World {
		return nil, l.suggestWorld(from.NotSquares)
	}
	for i := range from.Len() {
		at, fault := l.locate(from, i)
		if fault == nil && l.Board.IsWall(at) {
			fault = l.barred(from.At(i), at, 0)
		}
		if fault != nil {
			return nil, prefixed(what, fault)
		}
		squares = append(squares, at)
	}
	return squares, nil
}

// Label names a piece in an error. It counts from 0, as a plan's "carrier" and muster's errors do.
func Label(index int, name string) string {
	if name != "" {
		return fmt.Sprintf("piece %d (%s)", index, plain.Quote(name))
	}
	return fmt.Sprintf("piece %d", index)
}

func prefixed(what string, fault *diag.Error) *diag.Error {
	fault.Err = fmt.Errorf("%s: %w", what, fault.Err)
	return fault
}

// Fits reports whether every x and y of the records is on the board.
func (l *Locator) Fits(from *Pieces) bool {
	fits := l.World || from.NotSquares == nil
	for i := 0; i < from.Len() && fits; i++ {
		if r := from.At(i); !math.IsNaN(r.X) {
			_, fits = l.point(r.X, r.Y)
		}
	}
	return fits
}

// Agrees reports whether another locator takes every x and y of the records for the same square.
func (l *Locator) Agrees(other *Locator, from *Pieces) bool {
	for i := range from.Len() {
		if r := from.At(i); !math.IsNaN(r.X) {
			s, _ := l.point(r.X, r.Y)
			if t, _ := other.point(r.X, r.Y); s != t {
				return false
			}
		}
	}
	return true
}

func (l *Locator) point(x, y float64) (s muster.Square, onBoard bool) {
	if l.World {
		s, err := l.Map.Square(x, y)
		return s, err == nil
	}
	s = muster.Square{X: int(x), Y: int(y)}
	return s, l.Board.Contains(s)
}

// locate returns the square of the board that a record means, open or not. A record that
// has both a name and numbers must agree with itself.
func (l *Locator) locate(from *Pieces, i int) (s muster.Square, fault *diag.Error) {
	r, name := from.At(i), from.Squares.Get(i)
	if math.IsNaN(r.X) {
		return l.named(name, r.At)
	}
	s, onBoard := l.point(r.X, r.Y)
	if !onBoard {
		return s, l.offBoard(r, s)
	}
	if name == "" {
		return s, nil
	}
	named, fault := l.named(name, r.At)
	if fault == nil && named != s {
		fault = l.Blame(r.At, fmt.Errorf("x and y say %s, but the square is %s", l.Board.Name(s), l.Board.Name(named)))
	}
	return s, fault
}

// named takes "D 4" for "D4".
func (l *Locator) named(name string, at diag.Pos) (muster.Square, *diag.Error) {
	b := l.Board
	if parts := strings.Fields(name); len(parts) == 1 || len(parts) == 2 && strings.Trim(parts[1], "0123456789") == "" && !strings.ContainsAny(parts[0], "0123456789") {
		name = strings.Join(parts, "")
	}
	s, err := b.ParseSquare(name)
	if err == nil {
		return s, nil
	}
	fault := l.Blame(at, err)
	if turned, tooLarge := muster.NewBoard(b.Height(), b.Width()); tooLarge == nil {
		if _, stillOff := turned.ParseSquare(name); stillOff == nil {
			fault.Hint("it would fit with rows and columns swapped, %d wide and %d high", b.Height(), b.Width())
		}
	}
	return s, fault
}

// suggestWorld adds the hint for numbers that may be a map's own coordinates, and returns fault.
func (l *Locator) suggestWorld(fault *diag.Error) *diag.Error {
	if l.Hint {
		fault.Suggest("if these are the map's own coordinates, use", "world")
	}
	return fault
}

func (l *Locator) offBoard(r *Piece, s muster.Square) *diag.Error {
	b, err := l.Board, OffBoard(l.Board.Name(s), l.Board)
	if l.World {
		_, err = l.Map.Square(r.X, r.Y)
	}
	fault := l.suggestWorld(l.Blame(r.At, err))
	switch _, fitsSwapped := l.point(r.Y, r.X); {
	case l.World && fitsSwapped:
		fault.Hint("it would fit with x and y swapped")
	case fitsSwapped:
		fault.Hint("x is the column and y the row: swapped, [%d, %d] would fit", s.Y, s.X)
	case !l.World && (s.X == b.Width() || s.Y == b.Height()):
		fault.Hint("x and y count from 0")
	}
	return fault
}

// OffBoard is the error for a square, as it was written, that b does not have.
func OffBoard(name string, b *muster.Board) error {
	return fmt.Errorf("%s is %w, which is %d wide and %d high", name, muster.ErrOffBoard, b.Width(), b.Height())
}

func (l *Locator) isOpen(s muster.Square, class muster.Class) bool {
	return !l.Board.IsWall(s) && (!l.Board.HasTerrain() || !math.IsInf(l.Board.Cost(s, class), 1))
}

// barred has the library say that s is a wall, and the map say why.
func (l *Locator) barred(r *Piece, s muster.Square, class muster.Class) *diag.Error {
	err := errors.Unwrap(muster.Problem{Board: l.Board, Pieces: []muster.Piece{{At: s, Kind: muster.Wazir, Class: class}}}.Validate())
	if l.World && !math.IsNaN(r.X) {
		err = fmt.Errorf("at %s, %s: %w", plain.Exact(r.X), plain.Exact(r.Y), err)
	}
	fault := l.Blame(r.At, err)
	if l.Map != nil {
		fault.Hint("%s", l.Map.WhyBarred(s, class))
	}
	return l.suggestWorld(fault)
}
