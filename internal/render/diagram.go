package render

import (
	"image"
	"slices"
	"strconv"

	"example.com/muster"
)

const overviewStacks = 100 // more would hide the board

// diagram shows the board and its key, and the cost of every square if there is room.
func (t textWriter) diagram(v view) []string {
	if !v.fitsDiagram() {
		return append(t.overview(v), v.cropNote(t.Problem.Board))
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
	lines := t.grid(v, 1, func(at muster.Square) cell {
		c, occupied := occupants[at]
		switch {
		case occupied:
		case t.Problem.Board.IsWall(at) || v.terrain != nil && v.terrain.at(at).wall:
			c = cell{text: "#"}
			addToKey("# wall")
		case v.terrain != nil:
			c = terrainCell(v.terrain.at(at))
		default:
			c = cell{text: ".", style: faint}
		}
		return brackets[at].around(c)
	})
	lines = append(append(lines, ""), fillLines(key, "   ")...)
	lines = append(lines, v.terrainKeyLines()...)
	if note := v.cropNote(t.Problem.Board); note != "" {
		lines = append(lines, note)
	}
	return append(lines, t.costTable(v, brackets)...)
}

func terrainCell(style *terrainStyle) cell {
	if style.wall {
		return cell{text: style.symbol}
	}
	return cell{text: style.symbol, style: faint}
}

// stackCell returns the symbol for a stack, and its entry in the key.
func (t textWriter) stackCell(st stack) (c cell, meaning string) {
	piece := t.Problem.Pieces[st.first]
	c = cell{text: letter(piece.Kind), style: bold}
	meaning = c.text + " " + kindName(piece.Kind)
	switch {
	case st.pieces > 1:
		c.text, meaning = "&", "& several pieces"
	case piece.Kind == muster.Knight && piece.Speed > 1 && piece.Speed < 10 && !t.Problem.Board.HasTerrain(): // on terrain a digit is a cost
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
	for _, other := range t.runnersUp() {
		mark("<>", tieStyle, runnerUpMeaning, other.Meet)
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

func (t textWriter) costTable(v view, brackets map[muster.Square]cell) []string {
	if t.Costs == nil {
		return nil
	}
	texts, width := map[muster.Square]string{}, 1
	for at := range v.squares() {
		if cost, ok := t.Costs.At(at); ok {
			texts[at] = t.Problem.FormatCost(cost)
			width = max(width, len(texts[at]))
		}
	}
	if 3+v.cellWidth(width)*v.window.Dx() > lineWidth {
		return nil
	}
	title := "The cost of meeting on each square:"
	if first, _, two := t.objectives(); two {
		title = "The " + first.String() + " of meeting on each square:"
	}
	return append([]string{"", title}, t.grid(v, width, func(at muster.Square) cell {
		if text, ok := texts[at]; ok {
			return brackets[at].around(cell{text: text})
		} else if t.Problem.Board.IsWall(at) {
			return cell{text: "#"}
		}
		return cell{text: "-", style: faint}
	})...)
}

// overview scales a large board down to a character for each patch of squares.
func (t textWriter) overview(v view) []string {
	size, corner := v.patchSize(), v.window.Min
	patchOf := func(at muster.Square) muster.Square {
		return muster.Square{X: at.X - (at.X-corner.X)%size.X, Y: at.Y - (at.Y-corner.Y)%size.Y}
	}
	stacks := t.stacks(overviewStacks, patchOf)
	if stacks == nil && !t.Problem.Board.HasWalls() && v.terrain == nil {
		return nil // there would be nothing to see
	}
	cells, key := map[muster.Square]cell{}, ""
	for _, st := range stacks {
		cells[patchOf(st.at)], _ = t.stackCell(st)
	}
	if slices.ContainsFunc(stacks, func(st stack) bool { return st.pieces > 1 }) {
		key += " & is several pieces."
	}
	for _, other := range t.runnersUp() {
		cells[patchOf(other.Meet)] = cell{text: ">", style: tieStyle}
	}
	if t.meets() {
		cells[patchOf(t.Solution.Meet)] = cell{text: "@", style: meetStyle}
		key += " @ is the meeting."
	}
	if len(t.runnersUp()) > 0 {
		key += " > is " + runnerUpMeaning + "."
	}
	if stacks == nil && len(t.Problem.Pieces) > 0 {
		key += " The pieces are too many to show."
	}
	lines := t.overviewGrid(v, func(patch image.Rectangle) cell {
		if c, marked := cells[muster.Square{X: patch.Min.X, Y: patch.Min.Y}]; marked {
			return c
		} else if v.terrain != nil {
			return cell{text: v.terrain.commonest(patch).symbol, style: faint}
		} else if mostlyWall(countWalls(t.Problem.Board, patch), patch) {
			return cell{text: "#", style: faint}
		}
		return cell{text: "."}
	})
	lines[len(lines)-1] += key
	return append(lines, v.terrainKeyLines()...)
}

func countWalls(b *muster.Board, patch image.Rectangle) (walls int) {
	if !b.HasWalls() { // an open board may have a million million squares
		return 0
	}
	for at := range squaresIn(patch) {
		if b.IsWall(at) {
			walls++
		}
	}
	return walls
}
