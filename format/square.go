package format

import (
	"fmt"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

// ParseSize returns the board without walls of a size such as "30x26": the width,
// then the height. Its error is [muster.ErrBadBoard] or a [*muster.LimitError].
func ParseSize(size string) (*muster.Board, error) {
	left, right, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(size), "x")
	width, okWidth := parseSide(left)
	height, okHeight := parseSide(right)
	if !okWidth || !okHeight {
		return nil, fmt.Errorf("%w: %s is not WIDTHxHEIGHT, such as 8x8", muster.ErrBadBoard, lex.Quoted(size))
	}
	return muster.NewBoard(width, height)
}

func parseSide(text string) (side int, ok bool) {
	text = strings.TrimSpace(text)
	for _, c := range text {
		if !scan.IsDigit(int(c)) {
			return 0, false
		}
		side = lex.AppendDigit(side, int(c))
	}
	return side, text != ""
}

// ParseSquare returns the open square of b that text means: "d4", "D 4", "3,4" or
// "[3, 4]". Its error wraps [muster.ErrBadSquare], [muster.ErrOffBoard] or [muster.ErrOnWall].
func ParseSquare(b *muster.Board, text string) (muster.Square, error) {
	return (&draft.Locator{Board: b}).ParseMeeting(text)
}
