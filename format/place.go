package format

import (
	"errors"
	"fmt"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

// A place is a square as it was written, which only a board can make sense of.
type place struct {
	square muster.Square
	name   string // such as "d4"
	named  bool
}

// namedPlace takes "D 4" for "D4".
func namedPlace(name string) place {
	name = strings.TrimSpace(name)
	if gap := strings.IndexAny(name, " \t"); gap > 0 && scan.IsLetter(int(name[gap-1])) {
		if rank := strings.TrimSpace(name[gap:]); scan.IsDigit(int(rank[0])) {
			name = name[:gap] + rank
		}
	}
	return place{name: name, named: true}
}

// ParseSquare returns the open square of b that text means: "d4", "D 4", "3,4" or
// "[3, 4]". Its error wraps [muster.ErrBadSquare], [muster.ErrOffBoard] or [muster.ErrOnWall].
func ParseSquare(b *muster.Board, text string) (muster.Square, error) {
	left, right, _ := strings.Cut(strings.Trim(text, " []()"), ",")
	x, errX := scan.Whole([]byte(strings.TrimSpace(left)))
	y, errY := scan.Whole([]byte(strings.TrimSpace(right)))
	p := place{square: muster.Square{X: x, Y: y}}
	if errX != nil || errY != nil {
		p = namedPlace(text)
	}
	s, hint, err := p.on(b)
	if hint != "" {
		err = fmt.Errorf("%w (%s)", err, hint)
	}
	return s, err
}

// on returns the open square of b that p means, or why there is none.
func (p place) on(b *muster.Board) (s muster.Square, hint string, err error) {
	if s = p.square; p.named {
		if s, err = b.ParseSquare(p.name); err != nil {
			if turned, tooLarge := muster.NewBoard(b.Height(), b.Width()); tooLarge == nil && errors.Is(err, muster.ErrOffBoard) {
				if _, stillOff := turned.ParseSquare(p.name); stillOff == nil {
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
	return s, hint, offBoard(b.Name(s), b)
}

func offBoard(name string, b *muster.Board) error {
	return fmt.Errorf("%s is %w, which is %d wide and %d high", name, muster.ErrOffBoard, b.Width(), b.Height())
}

// misplaced is the Error for what place.on has refused.
func (s *source) misplaced(at scan.Pos, what, hint string, err error) *Error {
	fault := s.errorAt(at, fmt.Errorf("%s: %w", what, err))
	fault.Hint = hint
	return fault
}

// pieceLabel counts from 0, as a plan's "carrier" and muster's errors do.
func pieceLabel(index int, name string) string {
	if name != "" {
		return fmt.Sprintf("piece %d (%s)", index, quoted(name))
	}
	return fmt.Sprintf("piece %d", index)
}
