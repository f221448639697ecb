package contest

import (
	"fmt"
	"math/bits"

	"example.com/muster"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/grid"
	"example.com/muster/internal/plain"
)

// A canvas is a board that is being read row by row. It takes memory only as far as the last wall read.
type canvas struct {
	Width    int      // 0 until a header or the first row gives it
	Height   int      // the rows finished
	promised int      // the rows that a header has announced
	walls    []uint32 // a bit a square, up to the last wall
}

// Reset starts a board of the size that a header announces, or of 0 by 0 without one.
func (c *canvas) Reset(width, height int) {
	*c = canvas{Width: width, promised: height, walls: c.walls[:0]}
}

// checkSize returns the library's error for a size that is too large to search.
func checkSize(width, height int) error {
	if grid.CanSearch(width, height) {
		return nil
	}
	_, err := muster.NewBoardFunc(width, height, nil)
	return err
}

// AddWalls puts a wall in the current row at x+i for each bit i of run, which is not 0.
func (c *canvas) AddWalls(x int, run uint32) error {
	if err := checkSize(max(c.Width, x+bits.Len32(run)), max(c.promised, c.Height+1)); err != nil {
		return fmt.Errorf("a board with walls is %w", err)
	}
	cell := c.Height*c.Width + x
	for cell>>5+1 >= len(c.walls) {
		c.walls = append(c.walls, 0)
	}
	shifted := uint64(run) << (cell & 31)
	c.walls[cell>>5] |= uint32(shifted)
	c.walls[cell>>5+1] |= uint32(shifted >> 32)
	return nil
}

// EndRow finishes a row of so many squares. The label, such as "row %d", is for errors.
func (c *canvas) EndRow(squares int, label string) error {
	err := CheckRow(label, c.Height, squares, c.Width, len(c.walls) > 0)
	if err == nil {
		c.Width, c.Height = squares, c.Height+1
	}
	return err
}

// CheckRow checks that row y, of that many squares, fits a board of that width. The width is 0 if it is
// not yet known.
func CheckRow(label string, y, squares, width int, hasWalls bool) error {
	switch {
	case squares > muster.MaxOpenSide || y == muster.MaxOpenSide:
		return &muster.LimitError{What: "squares a side", Limit: muster.MaxOpenSide}
	case squares == 0:
		return fmt.Errorf(label+" is empty", y+1)
	case width > 0 && squares != width:
		return fmt.Errorf(label+" has %s, but the board is %d wide", y+1, plain.Plural(squares, "square"), width)
	case hasWalls || squares < 5: // such a board has the smaller limit on size, whatever follows
		return checkSize(squares, y+1)
	}
	return nil
}

// Finish gives the input the board that has been drawn.
func (c *canvas) Finish(in *syntax.Input) *diag.Error {
	var err error
	if in.Board, err = c.board(in); err != nil {
		return in.ErrorAt(in.Here(), err)
	}
	return nil
}

func (c *canvas) board(in *syntax.Input) (*muster.Board, error) {
	if len(c.walls) == 0 {
		return in.OpenBoard(c.Width, c.Height)
	}
	walls, width := c.walls, c.Width
	return muster.NewBoardFunc(width, c.Height, func(s muster.Square) bool {
		cell := uint(s.Y*width + s.X)
		return cell>>5 < uint(len(walls)) && walls[cell>>5]>>(cell&31)&1 != 0
	})
}
