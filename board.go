package muster

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/muster/internal/grid"
)

// A Square counts from 0 at the top left, X to the right and Y down.
type Square struct{ X, Y int }

func (s Square) point() grid.Point { return grid.Point{X: int32(s.X), Y: int32(s.Y)} }

func squareOf(p grid.Point) Square { return Square{int(p.X), int(p.Y)} }

// A Board is a rectangle of squares, some of which may be walls. It never
// changes, so any number of problems and goroutines may share one.
type Board struct{ grid grid.Board }

// NewBoard returns a board without walls. It takes no memory per square.
//
// A board may have up to [MaxSquares] squares and [MaxSide] a side. If both sides
// are 5 or more they may reach [MaxOpenSide], but so large a board takes only
// knights, kings and wazirs, and no passenger.
func NewBoard(width, height int) (*Board, error) {
	if min(width, height) < 5 {
		return NewBoardFunc(width, height, nil)
	}
	if max(width, height) > MaxOpenSide {
		return nil, &LimitError{"squares a side", MaxOpenSide}
	}
	return &Board{grid.Board{W: width, H: height}}, nil
}

// NewBoardFunc returns a board with a wall wherever isWall says so; nil means
// nowhere. It asks once a square, in reading order, and keeps a bit for each.
// The board may have up to [MaxSquares] squares and [MaxSide] a side.
func NewBoardFunc(width, height int, isWall func(Square) bool) (*Board, error) {
	if width < 1 || height < 1 {
		return nil, fmt.Errorf("%w: %dx%d has no squares", ErrBadBoard, width, height)
	}
	if err := checkSearchable(width, height); err != nil {
		return nil, err
	}
	b := &Board{grid.Board{W: width, H: height}}
	for y := 0; y < height && isWall != nil; y++ {
		for x := range width {
			if isWall(Square{x, y}) {
				b.grid.AddWall(y*width + x)
			}
		}
	}
	return b, nil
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

// HasWalls reports whether any square is a wall.
func (b *Board) HasWalls() bool { return b.grid.HasWalls() }

// IsWall reports whether s is a wall. A square off the board is not.
func (b *Board) IsWall(s Square) bool { return b.Contains(s) && b.grid.Wall(s.Y*b.grid.W+s.X) }

// Name returns the name of s as in chess: columns a to z, aa, ab and so on from
// the left, ranks from 1 at the bottom. Off the board it returns "[x, y]".
func (b *Board) Name(s Square) string {
	if !b.Contains(s) {
		return fmt.Sprintf("[%d, %d]", s.X, s.Y)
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

// checkOpen says why nothing may stand on s, or returns nil.
func (b *Board) checkOpen(s Square) error {
	switch {
	case !b.Contains(s):
		return b.offBoard(b.Name(s))
	case b.IsWall(s):
		return fmt.Errorf("%s [%d, %d] is %w", b.Name(s), s.X, s.Y, ErrOnWall)
	}
	return nil
}

func (b *Board) offBoard(name string) error {
	return fmt.Errorf("%s is %w, which is %d wide and %d high", name, ErrOffBoard, b.grid.W, b.grid.H)
}
