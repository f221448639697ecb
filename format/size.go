package format

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

// ParseSize returns the board without walls of a size such as "30x26": the width,
// then the height. Its error is [muster.ErrBadBoard] or a [*muster.LimitError].
func ParseSize(size string) (*muster.Board, error) {
	left, right, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(size), "x")
	width, okWidth := parseSide(left)
	height, okHeight := parseSide(right)
	if !okWidth || !okHeight {
		return nil, fmt.Errorf("%w: %s is not WIDTHxHEIGHT, such as 8x8", muster.ErrBadBoard, quoted(size))
	}
	return muster.NewBoard(width, height)
}

func parseSide(text string) (side int, ok bool) {
	text = strings.TrimSpace(text)
	for _, c := range text {
		if !scan.IsDigit(int(c)) {
			return 0, false
		}
		side = appendDigit(side, int(c))
	}
	return side, text != ""
}

// appendDigit stops just past the largest side, so that no length wraps round.
func appendDigit(n, c int) int { return min(n*10+c-'0', muster.MaxOpenSide+1) }

// checkSearchable refuses a board too large for walls, or for just any piece.
func checkSearchable(width, height int) error {
	if max(width, height) <= muster.MaxSide && int64(width)*int64(height) <= muster.MaxSquares {
		return nil
	}
	_, err := muster.NewBoardFunc(width, height, nil)
	return err
}

// openBoards remembers boards without walls, so that a batch allocates none.
// Sizes up to 16 by 16 never displace one another.
type openBoards [16][16]*muster.Board

func (c *openBoards) get(width, height int) (*muster.Board, error) {
	slot := &c[width&15][height&15]
	if b := *slot; b != nil && b.Width() == width && b.Height() == height {
		return b, nil
	}
	b, err := muster.NewBoard(width, height)
	*slot = b
	return b, err
}

// hugeNumber stands for all numbers as large, so that none wraps round.
const hugeNumber = 1 << (strconv.IntSize - 5)

// headerNumber reads digits that stand alone, after any gap. It moves over
// nothing but the gap if there are none.
func (s *source) headerNumber() (n int, ok bool) {
	c, length := s.skipGap(), 0
	for ; scan.IsDigit(c) && length < maxQuoted; c = s.Peek(length) {
		n = min(n*10+c-'0', hugeNumber)
		length++
	}
	if length == 0 || c != scan.End && !isGap(c) {
		return 0, false
	}
	s.Skip(length)
	return n, true
}

func (s *source) skipNumber() bool {
	_, ok := s.headerNumber()
	return ok
}

func (s *source) skipSize() bool {
	hasRows := s.skipNumber()
	return hasRows && s.skipNumber()
}

// size reads the judges' ROWS COLS, and returns that board without walls.
func (s *source) size(boards *openBoards) (*muster.Board, *Error) {
	if !scan.IsDigit(s.SkipSpace()) {
		return nil, s.expected("the board's size as ROWS COLS")
	}
	at := s.Offset()
	rows, ok := s.headerNumber()
	if !ok {
		return nil, s.expected("the number of rows")
	}
	columns, ok := s.headerNumber()
	if !ok {
		return nil, s.expected("the number of columns")
	}
	board, err := boards.get(columns, rows)
	if err != nil {
		return nil, s.errorAt(s.Pos(at), err)
	}
	return board, nil
}
