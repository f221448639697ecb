package muster

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/muster/internal/grid"
)

// A Square counts from 0 at the top left, X to the right and Y down.
type Square struct{ X, Y int }

func (s Square) point() grid.Point { return grid.Point{X: int32(s.X), Y: int32(s.Y)} }

func (s Square) in(r grid.Rect) bool { return squareOf(s.point()) == s && r.Contains(s.point()) }

func squareOf(p grid.Point) Square { return Square{int(p.X), int(p.Y)} }

// A Board is a rectangle of squares, some of which may be walls, and each of which
// may have its own cost. It never changes, so any number of problems and goroutines
// may share one.
type Board struct {
	grid    grid.Board
	classes []string // nil for the default alone

	// These rules apply to every problem on the board.
	kind            Kind
	noCornerCutting bool
	walkers         func() *Board // the board for pieces that name no kind; nil unless BoardSpec.Walkers
}

// NewBoard returns a board without walls. It takes no memory per square.
//
// A board may have up to [MaxSquares] squares and [MaxSide] a side. If both sides
// are 5 or more they may reach [MaxOpenSide], but so large a board takes only
// knights, kings and wazirs, and no passenger.
func NewBoard(width, height int) (*Board, error) {
	return NewBoardFrom(BoardSpec{Width: width, Height: height})
}

// NewBoardFunc returns a board with a wall wherever isWall says so. It calls isWall once for each square,
// in reading order, and keeps a bit for each. A nil isWall means no walls. The board may have up to
// [MaxSquares] squares and [MaxSide] a side.
func NewBoardFunc(width, height int, isWall func(Square) bool) (*Board, error) {
	if err := checkSearchable(width, height); err != nil {
		return nil, err
	}
	return NewBoardFrom(BoardSpec{Width: width, Height: height, IsWall: isWall})
}

// ParseBoard returns the board drawn by rows of equal length, from the top:
// '.' is an open square and '#' a wall.
func ParseBoard(rows ...string) (*Board, error) {
	width := 0
	for y, row := range rows {
		for _, c := range row {
			if c != '.' && c != '#' {
				return nil, fmt.Errorf("%w: row %d has %q, which is neither '.' nor '#'", ErrBadBoard, y+1, c)
			}
		}
		if width = len(rows[0]); len(row) != width {
			return nil, fmt.Errorf("%w: row %d has %d squares, but the first has %d", ErrBadBoard, y+1, len(row), width)
		}
	}
	return NewBoardFunc(width, len(rows), func(s Square) bool { return rows[s.Y][s.X] == '#' })
}

// Width returns the number of columns.
func (b *Board) Width() int { return b.grid.W }

// Height returns the number of rows.
func (b *Board) Height() int { return b.grid.H }

// Contains reports whether s is on the board.
func (b *Board) Contains(s Square) bool {
	return uint(s.X) < uint(b.grid.W) && uint(s.Y) < uint(b.grid.H)
}

// HasWalls reports whether any square is a wall to every class.
func (b *Board) HasWalls() bool { return b.grid.HasWalls() }

// IsWall reports whether s is a wall to every class. A square off the board is not.
func (b *Board) IsWall(s Square) bool { return b.Contains(s) && b.grid.Wall(s.point()) }

// Uniform reports whether every square is alike: there are no walls, no terrain and
// no hexes.
func (b *Board) Uniform() bool { return b.grid.Uniform() }

// Name returns the name of s as in chess: columns a to z, aa, ab and so on from
// the left, ranks from 1 at the bottom. Off the board it returns "[x, y]".
func (b *Board) Name(s Square) string {
	if !b.Contains(s) {
		return coordinates(s)
	}
	name := make([]byte, 0, 16)
	for column := s.X + 1; column > 0; column = (column - 1) / 26 {
		name = append(name, byte('a'+(column-1)%26))
	}
	slices.Reverse(name)
	return string(strconv.AppendInt(name, int64(b.grid.H-s.Y), 10))
}

// ParseSquare is the inverse of [Board.Name], in any letter case. Its error is
// [ErrBadSquare] for text that is no name, or [ErrOffBoard].
func (b *Board) ParseSquare(name string) (Square, error) {
	const tooFar = MaxOpenSide + 1 // saturating here keeps long names from wrapping round
	column, rank, i := 0, 0, 0
	for ; i < len(name) && name[i]|0x20-'a' < 26; i++ {
		column = min(column*26+int(name[i]|0x20-'a')+1, tooFar)
	}
	letters := i
	for ; i < len(name) && name[i]-'0' < 10; i++ {
		rank = min(rank*10+int(name[i]-'0'), tooFar)
	}
	if letters == 0 || i == letters || i < len(name) {
		return Square{}, fmt.Errorf("%.40q is %w", name, ErrBadSquare)
	}
	s := Square{column - 1, b.grid.H - rank}
	if !b.Contains(s) {
		return Square{}, b.offBoard(fmt.Sprintf("%.40s", name))
	}
	return s, nil
}

func coordinates(s Square) string { return fmt.Sprintf("[%d, %d]", s.X, s.Y) }

// isMap reports whether the board has terrain or hexes. Messages then give coordinates, not chess names.
func (b *Board) isMap() bool { return b.grid.Terrain != nil || b.grid.Layout != grid.Squares }

// place returns what messages call a square.
func (b *Board) place(s Square) string {
	if b.isMap() {
		return coordinates(s)
	}
	return b.Name(s)
}

func (b *Board) kindOf(kind Kind) Kind { return cmp.Or(kind, b.kind, Knight) }

// boardFor returns the board on which pieces move, given the kind that they name.
func (b *Board) boardFor(kind Kind) *Board {
	if b.walkers != nil && kind == (Kind{}) {
		return b.walkers()
	}
	return b
}

func (b *Board) check() error {
	if b == nil || b.grid.W == 0 {
		return fmt.Errorf("%w: the problem has none", ErrBadBoard)
	}
	return nil
}

// needSearch returns an error if there is no board, or it is too large for what needs a search.
func (b *Board) needSearch(what string) error {
	if err := b.check(); err != nil {
		return err
	}
	if err := checkSearchable(b.grid.W, b.grid.H); err != nil {
		return fmt.Errorf("a board %w cannot be searched, so it does not take %s", err, what)
	}
	return nil
}

// checkOpen says why nothing may stand on s, or returns nil.
func (b *Board) checkOpen(s Square) error {
	switch {
	case !b.Contains(s):
		return b.offBoard(coordinates(s))
	case !b.grid.Wall(s.point()):
		return nil
	case b.isMap():
		return fmt.Errorf("%s is %w", coordinates(s), ErrOnWall)
	}
	return fmt.Errorf("%s %s is %w", b.Name(s), coordinates(s), ErrOnWall)
}

// checkStand says why a piece of that class may not stand on s, or returns nil.
func (b *Board) checkStand(s Square, class Class) error {
	err := b.checkOpen(s)
	if err == nil && len(b.classes) > 1 && math.IsInf(b.Cost(s, class), 1) {
		return fmt.Errorf("%s is %w to the class %.40q", coordinates(s), ErrOnWall, b.classes[class])
	}
	return err
}

// checkMovement says why a piece of that kind and class cannot be on the board, or returns nil.
func (b *Board) checkMovement(kind Kind, class Class) error {
	switch kind = b.kindOf(kind); {
	case int(class) >= len(b.classNames()):
		return fmt.Errorf("%w %d: the board has %d", ErrBadClass, class, len(b.classNames()))
	case b.grid.Layout != grid.Squares && kind != Wazir:
		const only = "the only kind there is the wazir, which steps to any of the six neighbours"
		return fmt.Errorf("a %s cannot move on hexes: %s%.0w", kind, only, ErrBadKind) // wrapped, but not printed
	}
	return nil
}

func (b *Board) offBoard(name string) error {
	return fmt.Errorf("%s is %w, which is %d wide and %d high", name, ErrOffBoard, b.grid.W, b.grid.H)
}
