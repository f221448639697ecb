package render

import (
	"fmt"
	"slices"

	"example.com/muster"
)

// overview scales a large board down to a character for each patch of squares.
func (t textWriter) overview() []string {
	board := t.Problem.Board
	// A character is about twice as high as it is wide.
	across := max(ceilDiv(board.Width(), overviewWidth), ceilDiv(board.Height(), 2*overviewHeight))
	down := 2 * across
	patch := func(at muster.Square) muster.Square { return muster.Square{X: at.X / across, Y: at.Y / down} }

	key := fmt.Sprintf("Each character is %s×%s squares.", number(min(across, board.Width())), number(min(down, board.Height())))
	cells := map[muster.Square]cell{}
	stacks := t.stacks(overviewStacks, patch)
	if stacks == nil && !board.HasWalls() {
		return nil // there would be nothing to see
	}
	for _, st := range stacks {
		cells[patch(st.at)], _ = t.stackCell(st)
	}
	if slices.ContainsFunc(stacks, func(st stack) bool { return st.pieces > 1 }) {
		key += " & is several pieces."
	}
	if t.meets() {
		cells[patch(t.Solution.Meet)] = cell{text: "@", style: meetStyle}
		key += " @ is the meeting."
	}
	if stacks == nil && len(t.Problem.Pieces) > 0 {
		key += " The pieces are too many to show."
	}
	var lines []string
	for y := 0; y < board.Height(); y += down {
		line := ""
		for x := 0; x < board.Width(); x += across {
			c, marked := cells[patch(muster.Square{X: x, Y: y})]
			if !marked {
				c = cell{text: "."}
				if mostlyWall(board, x, y, min(x+across, board.Width()), min(y+down, board.Height())) {
					c = cell{text: "#", style: faint}
				}
			}
			line += t.styled(c.style, c.text)
		}
		lines = append(lines, line)
	}
	return append(lines, key)
}

func mostlyWall(b *muster.Board, left, top, right, bottom int) bool {
	if !b.HasWalls() {
		return false
	}
	walls := 0
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			if b.IsWall(muster.Square{X: x, Y: y}) {
				walls++
			}
		}
	}
	return 3*walls > 2*(right-left)*(bottom-top)
}
