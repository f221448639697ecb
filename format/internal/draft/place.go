package draft

import (
	"errors"
	"fmt"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

// A Place is a square as it was written, which only a board can make sense of.
type Place struct {
	Square muster.Square
	Name   string // such as "d4"
	Named  bool
}

// NamedPlace takes "D 4" for "D4".
func NamedPlace(name string) Place {
	name = strings.TrimSpace(name)
	if gap := strings.IndexAny(name, " \t"); gap > 0 && scan.IsLetter(int(name[gap-1])) {
		if rank := strings.TrimSpace(name[gap:]); scan.IsDigit(int(rank[0])) {
			name = name[:gap] + rank
		}
	}
	return Place{Name: name, Named: true}
}

// ParseSquare is format.ParseSquare.
func ParseSquare(b *muster.Board, text string) (muster.Square, error) {
	left, right, _ := strings.Cut(strings.Trim(text, " []()"), ",")
	x, errX := scan.Whole([]byte(strings.TrimSpace(left)))
	y, errY := scan.Whole([]byte(strings.TrimSpace(right)))
	p := Place{Square: muster.Square{X: x, Y: y}}
	if errX != nil || errY != nil {
		p = NamedPlace(text)
	}
	s, hint, err := p.On(b)
	if hint != "" {
		err = fmt.Errorf("%w (%s)", err, hint)
	}
	return s, err
}

// On returns the open square of b that p means, or why there is none.
func (p Place) On(b *muster.Board) (s muster.Square, hint string, err error) {
	if s = p.Square; p.Named {
		if s, err = b.ParseSquare(p.Name); err != nil {
			if turned, tooLarge := muster.NewBoard(b.Height(), b.Width()); tooLarge == nil && errors.Is(err, muster.ErrOffBoard) {
				if _, stillOff := turned.ParseSquare(p.Name); stillOff == nil {
					hint = fmt.Sprintf("it would fit with rows and columns swapped, %d wide and %d high", b.Height(), b.Width())
				}
			}
			return s, hint, err
		}
	}
	switch {
	case b.IsWall(s):
		return s, "", fmt.Errorf("%s [%d, %d] is %w", b.Name(s), s.X, s.Y, muster.ErrOnWall)
	case b.Contains(s):
		return s, "", nil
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

// Misplaced is the error for a place that [Place.On] has refused. What says whose it is.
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
