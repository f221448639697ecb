package render

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/muster"
)

const (
	diagramWidth, diagramHeight   = 32, 40 // the largest board that is shown square by square
	overviewWidth, overviewHeight = 72, 24 // characters for a larger one
	overviewStacks                = 100    // more would hide the board
)

// Text writes the scene for a terminal, in ANSI colours if asked.
func (s *Scene) Text(w io.Writer, colour bool) error {
	a := s.account(s.fullSquareName)
	board, key, costs := s.diagram(s.newView())
	return writeParagraphs(w, colour, slices.Insert(a.findings, 0, bold.apply(a.title+".")), a.basis, s.siteTable(),
		board, key, costs, s.rankingTable(), s.crowdTable(), s.pieceTable(), []string{s.passengerText()}, s.Notes)
}

// A cell is what a diagram shows for a square.
type cell struct {
	text     string
	brackets string // two characters to go round it, or none
	style    style
}

// over returns a sign laid over another cell. The other cell's text shows unless the sign has its own.
func (c cell) over(inner cell) cell {
	return either(c == cell{}, inner, cell{cmp.Or(c.text, inner.text), c.brackets, c.style})
}

func (c cell) padded(width int) string {
	padding := spaces(width - 2 - len(c.text))
	if c.brackets == "" {
		return padding + " " + c.style.apply(c.text) + " "
	}
	return padding + c.style.apply(c.brackets[:1]+c.text+c.brackets[1:])
}

// diagram shows the board and its key, and the cost of every square if there is room.
func (s *Scene) diagram(v view) (board, key, costs []string) {
	addToKey := func(entry string) {
		if !slices.Contains(key, entry) {
			key = append(key, entry)
		}
	}
	if s.isReport() && !v.fitsDiagram() {
		return nil, nil, nil // its tables say more than an overview would
	}
	most := either(v.fitsDiagram(), diagramWidth*diagramHeight, overviewStacks)
	pieces, occupants := s.Problem.Pieces, map[muster.Square]cell{}
	stacks := groupBy(pieces, most, func(p muster.Piece) muster.Square { return v.patchOf(p.At) })
	if stacks == nil && !v.fitsDiagram() && len(v.terrain.styles) == 1 {
		return nil, nil, nil // there would be nothing to see
	} else if stacks == nil && len(pieces) > 0 {
		addToKey("The pieces are too many to show.")
	}
	for _, stack := range stacks {
		c, meaning := s.stackCell(stack)
		occupants[v.patchOf(pieces[stack[0]].At)] = c
		addToKey(meaning)
	}
	signs := map[muster.Square]cell{} // the first on a square stays
	for _, sign := range s.signs() {
		c, sample := cell{brackets: sign.brackets, style: sign.style}, sign.brackets[:1]+" "+sign.brackets[1:]
		if !v.fitsDiagram() {
			c, sample = cell{text: sign.symbol, style: sign.style}, sign.symbol
		}
		for _, at := range sign.squares {
			if sample != "" && v.shows(at) && signs[v.patchOf(at)] == (cell{}) {
				signs[v.patchOf(at)] = c
				addToKey(sample + " " + sign.meaning)
			}
		}
	}
	board = v.grid(1, func(at muster.Square) cell {
		c := cmp.Or(occupants[at], v.terrainCell(at))
		if c.text == "#" {
			addToKey("# wall")
		}
		return signs[at].over(c)
	})
	fill := func(entries []string) []string { return wrap(entries, "   ", lineWidth, utf8.RuneCountInString) }
	return board, slices.Concat(fill(key), fill(v.terrain.entries()), []string{v.note}), s.costGrid(v, signs)
}

// stackCell returns the symbol for the pieces on one square, and its entry in the key.
func (s *Scene) stackCell(stack []int) (c cell, meaning string) {
	piece := s.Problem.Pieces[stack[0]]
	c = cell{text: letter(piece.Kind), style: either(slices.Contains(stack, s.passenger), rideStyle, bold)}
	switch meaning = c.text + " " + shown(piece.Kind.String()); {
	case len(stack) > 1:
		c.text, meaning = "&", "& several pieces"
	case s.isReport():
		c.text, meaning = "P", "P "+s.pieceNoun()
	case piece.Kind == muster.Knight && piece.Speed > 1 && piece.Speed < 10 && !s.Problem.Board.HasTerrain():
		c.text, meaning = strconv.Itoa(piece.Speed), "2-9 rider" // on terrain a digit would be a cost
	}
	return c, meaning
}

// costGrid shows the cost of meeting on each square, if that fits a terminal.
func (s *Scene) costGrid(v view, signs map[muster.Square]cell) []string {
	if s.Costs == nil || !v.fitsDiagram() {
		return nil
	}
	cells, width := map[muster.Square]cell{}, 1
	for at := range SquaresIn(v.window) {
		cells[at] = cell{text: "-", style: faint}
		if cost, ok := s.Costs.At(at); ok {
			cells[at] = signs[at].over(cell{text: s.Problem.FormatCost(cost)})
		} else if s.Problem.Board.IsWall(at) {
			cells[at] = cell{text: "#"}
		}
		width = max(width, len(cells[at].text))
	}
	if 3+v.cellWidth(width)*v.window.Dx() > lineWidth {
		return nil
	}
	first, second := s.Objectives()
	title := "The " + either(first != second, first.String(), "cost") + " of meeting on each square:"
	return slices.Insert(v.grid(width, func(at muster.Square) cell { return cells[at] }), 0, title)
}

// fitsDiagram reports whether there is room to show each square by itself.
func (v *view) fitsDiagram() bool {
	return v.window.Dx() <= diagramWidth && v.window.Dy() <= diagramHeight
}

// patchSize returns how many squares a cell stands for.
func (v *view) patchSize() image.Point {
	across := max(ceilDiv(v.window.Dx(), overviewWidth), ceilDiv(v.window.Dy(), 2*overviewHeight))
	if v.fitsDiagram() || across == 1 && v.chess == nil { // a map that fits across keeps every row
		return image.Pt(1, 1)
	}
	return image.Pt(across, 2*across) // a character is about twice as high as it is wide
}

// patchOf returns the top left square of the patch that a square is in.
func (v *view) patchOf(at muster.Square) muster.Square {
	size, corner := v.patchSize(), v.window.Min
	return muster.Square{X: at.X - (at.X-corner.X)%size.X, Y: at.Y - (at.Y-corner.Y)%size.Y}
}

// terrainCell shows the terrain of the patch that starts on a square.
func (v *view) terrainCell(at muster.Square) cell {
	terrain := v.terrain.commonest(image.Rectangle{Max: v.patchSize()}.Add(image.Point(at)).Intersect(v.window))
	return cell{text: terrain.symbol, style: either(terrain.wall, "", faint)}
}

// cellWidth returns how many characters a square takes if its text has that many.
func (v *view) cellWidth(text int) int {
	width := max(text+2, len(v.columnLabel(v.window.Max.X-1))+1)
	if v.shiftsRows() {
		width += width % 2 // so that half a square is a whole number of characters
	}
	return width
}

// grid returns the lines of a diagram, with a cell for each square and the coordinates round them. A shifted
// row of hexes is indented, and shifted columns take every second line. A large board is scaled down.
func (v *view) grid(textWidth int, cellAt func(muster.Square) cell) (lines []string) {
	if !v.fitsDiagram() {
		return v.overview(cellAt)
	}
	w, width, indent := v.window, v.cellWidth(textWidth), 0
	margin := len(strconv.Itoa(max(v.rowNumber(w.Min.Y), v.rowNumber(w.Max.Y-1))))
	for y := w.Min.Y; y < w.Max.Y; y++ {
		indent, _ = v.shift(muster.Square{Y: y})
		label := faint.apply(fmt.Sprintf("%*d", margin, v.rowNumber(y)))
		halves := [2]string{label + spaces(1+indent*width/2), spaces(margin + 1)}
		for at := range SquaresIn(image.Rect(w.Min.X, y, w.Max.X, y+1)) {
			_, down := v.shift(at)
			halves[down] += cellAt(at).padded(width)
			halves[1-down] += spaces(width)
		}
		lines = append(lines, strings.TrimRight(halves[0], " "), strings.TrimRight(halves[1], " "))
	}
	labels := spaces(margin + indent*width/2)
	for x := w.Min.X; x < w.Max.X; x++ {
		labels += fmt.Sprintf("%*s", width, v.columnLabel(x))
	}
	return append(lines, faint.apply(labels))
}

// overview writes a character for each patch of squares, and then a line that gives the scale.
func (v *view) overview(cellAt func(muster.Square) cell) (lines []string) {
	w, size := v.window, v.patchSize()
	for y := w.Min.Y; y < w.Max.Y; y += size.Y {
		line := ""
		for x := w.Min.X; x < w.Max.X; x += size.X {
			c := cellAt(muster.Square{X: x, Y: y})
			line += c.style.apply(c.text)
		}
		lines = append(lines, line)
	}
	patch := when(size.Y > 1, "%s×%s squares", number(min(size.X, w.Dx())), number(min(size.Y, w.Dy())))
	return append(lines, "Each character is "+cmp.Or(patch, "a square")+".")
}
