package format

import (
	"fmt"
	"math/bits"

	"example.com/muster"
)

// A drawing is a board that is being read row by row. It takes memory only for
// the walls that it has been shown.
type drawing struct {
	width    int      // 0 until a header or the first row gives it
	height   int      // the rows finished
	promised int      // the rows that a header has announced
	walls    []uint32 // a bit a square, up to the last wall
	open     openBoards
}

func (d *drawing) reset() { d.width, d.height, d.promised, d.walls = 0, 0, 0, d.walls[:0] }

// addWalls puts a wall in the current row at x+i for each bit i of run, which is not 0.
func (d *drawing) addWalls(x int, run uint32) error {
	if err := checkSearchable(max(d.width, x+bits.Len32(run)), max(d.promised, d.height+1)); err != nil {
		return fmt.Errorf("a board with walls is %w", err)
	}
	cell := d.height*d.width + x
	for cell>>5+1 >= len(d.walls) {
		d.walls = append(d.walls, 0)
	}
	shifted := uint64(run) << (cell & 31)
	d.walls[cell>>5] |= uint32(shifted)
	d.walls[cell>>5+1] |= uint32(shifted >> 32)
	return nil
}

// endRow finishes a row of so many squares. The label makes a name of its number.
func (d *drawing) endRow(squares int, label string) error {
	switch {
	case squares > muster.MaxOpenSide || d.height == muster.MaxOpenSide:
		return &muster.LimitError{What: "squares a side", Limit: muster.MaxOpenSide}
	case squares == 0:
		return fmt.Errorf(label+" is empty", d.height+1)
	case d.width > 0 && squares != d.width:
		return fmt.Errorf(label+" has %s, but the board is %d wide", d.height+1, plural(squares, "square"), d.width)
	}
	d.width, d.height = squares, d.height+1
	if len(d.walls) > 0 || d.width < 5 { // no later row can make this a board of the larger limit
		return checkSearchable(d.width, d.height)
	}
	return nil
}

func (d *drawing) board() (*muster.Board, error) {
	if len(d.walls) == 0 {
		return d.open.get(d.width, d.height)
	}
	walls, width := d.walls, d.width
	return muster.NewBoardFunc(width, d.height, func(s muster.Square) bool {
		cell := uint(s.Y*width + s.X)
		return cell>>5 < uint(len(walls)) && walls[cell>>5]>>(cell&31)&1 != 0
	})
}
