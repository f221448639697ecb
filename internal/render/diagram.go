package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/muster"
)

const (
	diagramWidth, diagramHeight   = 32, 40 // the largest board that is shown square by square
	overviewWidth, overviewHeight = 72, 24 // characters for a larger one
	overviewStacks                = 100    // more would hide the board
	lineWidth                     = 80
)

// A cell is what a diagram shows for a square.
type cell struct {
	text     string
	brackets string // two characters to go round it, or none
	style    style
}

// diagram shows the board and its key, and the cost of every square if there is room.
func (t textWriter) diagram() []string {
	board := t.Problem.Board
	if board.Width() > diagramWidth || board.Height() > diagramHeight {
		return t.overview()
	}
	var key []string
	addToKey := func(entry string) {
		if !slices.Contains(key, entry) {
			key = append(key, entry)
		}
	}
	occupants := map[muster.Square]cell{}
	for _, st := range t.stacks(diagramWidth*diagramHeight, sameSquare) {
		c, meaning := t.stackCell(st)
		occupants[st.at] = c
		addToKey(meaning)
	}
	brackets := t.brackets(addToKey)
	lines := t.grid(1, func(at muster.Square) cell {
		c, occupied := occupants[at]
		if board.IsWall(at) {
			c = cell{text: "#"}
			addToKey("# wall")
		} else if !occupied {
			c = cell{text: ".", style: faint}
		}
		return brackets[at].around(c)
	})
	lines = append(append(lines, ""), wrap(key, "   ", lineWidth, func(s string) int { return len(s) })...)
	return append(lines, t.costTable(brackets)...)
}

// stackCell returns the symbol for a stack, and its entry in the key.
func (t textWriter) stackCell(st stack) (c cell, meaning string) {
	piece := t.Problem.Pieces[st.first]
	c = cell{text: letter(piece.Kind), style: bold}
	meaning = c.text + " " + kindName(piece.Kind)
	switch {
	case st.pieces > 1:
		c.text, meaning = "&", "& several pieces"
	case piece.Kind == muster.Knight && piece.Speed > 1 && piece.Speed < 10:
		c.text, meaning = strconv.Itoa(piece.Speed), "2-9 rider"
	}
	if st.rides {
		c.style = rideStyle
	}
	return c, meaning
}

// brackets marks the squares that matter to the answer. The first mark on a square stays.
func (t textWriter) brackets(addToKey func(string)) map[muster.Square]cell {
	marks := map[muster.Square]cell{}
	mark := func(brackets string, st style, meaning string, squares ...muster.Square) {
		for _, at := range squares {
			if _, taken := marks[at]; !taken {
				marks[at] = cell{brackets: brackets, style: st}
				addToKey(brackets[:1] + " " + brackets[1:] + " " + meaning)
			}
		}
	}
	if t.meets() {
		mark("[]", meetStyle, "meeting square", t.Solution.Meet)
	}
	mark("()", tieStyle, tieMeaning, t.Ties...)
	for _, i := range t.Solution.Reason.Pieces() {
		mark("><", blameStyle, "at fault", t.Problem.Pieces[i].At)
	}
	mark("{}", normal, "allowed", t.Problem.MeetAt...)
	return marks
}

// around puts this cell's brackets, if it has any, round another's text.
func (c cell) around(inner cell) cell {
	if c.brackets == "" {
		return inner
	}
	c.text = inner.text
	return c
}

func (t textWriter) costTable(brackets map[muster.Square]cell) []string {
	if t.Costs == nil {
		return nil
	}
	_, most, _ := t.Costs.Range()
	digits := len(strconv.FormatInt(most, 10))
	if 3+(digits+2)*t.Problem.Board.Width() > lineWidth {
		return nil
	}
	return append([]string{"", "The cost of meeting on each square:"}, t.grid(digits, func(at muster.Square) cell {
		if cost, ok := t.Costs.At(at); ok {
			return brackets[at].around(cell{text: strconv.FormatInt(cost, 10)})
		} else if t.Problem.Board.IsWall(at) {
			return cell{text: "#"}
		}
		return cell{text: "-", style: faint}
	})...)
}

// grid sets a cell of that many characters for each square, within the coordinates.
func (t textWriter) grid(width int, cellAt func(muster.Square) cell) []string {
	board := t.Problem.Board
	margin := len(strconv.Itoa(board.Height()))
	var lines []string
	for y := range board.Height() {
		line := t.styled(faint, fmt.Sprintf("%*d", margin, board.Height()-y)) + " "
		for x := range board.Width() {
			c := cellAt(muster.Square{X: x, Y: y})
			padding := strings.Repeat(" ", width-len(c.text))
			if c.brackets == "" {
				line += padding + " " + t.styled(c.style, c.text) + " "
			} else {
				line += padding + t.styled(c.style, c.brackets[:1]+c.text+c.brackets[1:])
			}
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	files := strings.Repeat(" ", margin)
	for x := range board.Width() {
		files += fmt.Sprintf("%*s", width+2, file(board, x))
	}
	return append(lines, t.styled(faint, files))
}

// file returns the letters of a column.
func file(b *muster.Board, x int) string {
	return strings.TrimRight(b.Name(muster.Square{X: x}), "0123456789")
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
