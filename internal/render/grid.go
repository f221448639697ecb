package render

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"example.com/muster"
)

const (
	diagramWidth, diagramHeight   = 32, 40 // the largest board that is shown square by square
	overviewWidth, overviewHeight = 72, 24 // characters for a larger one
)

// A cell is what a diagram shows for a square.
type cell struct {
	text     string
	brackets string // two characters to go round it, or none
	style    style
}

// over returns a highlight laid over another cell. The other cell's text shows unless the highlight has
// its own.
func (c cell) over(inner cell) cell {
	if c == (cell{}) {
		return inner
	}
	return cell{cmp.Or(c.text, inner.text), c.brackets, c.style}
}

// terrainCell shows the terrain of a square, or of the patch that starts there.
func (v view) terrainCell(at muster.Square) cell {
	patch := image.Rectangle{Max: v.patchSize()}.Add(image.Pt(at.X, at.Y))
	terrain := v.terrain.commonest(patch.Intersect(v.window))
	if terrain.wall {
		return cell{text: terrain.symbol}
	}
	return cell{text: terrain.symbol, style: faint}
}

// fitsDiagram reports whether there is room to show each square by itself.
func (v view) fitsDiagram() bool {
	return v.window.Dx() <= diagramWidth && v.window.Dy() <= diagramHeight
}

// cellWidth returns how many characters a square takes if its text has that many.
func (v view) cellWidth(text int) int {
	width := max(text+2, len(v.columnLabel(v.window.Max.X-1))+1)
	if v.shiftsRows() {
		width += width % 2 // so that half a square is a whole number of characters
	}
	return width
}

// grid returns the lines of a diagram, with a cell for each square and the coordinates round them. A
// shifted row of hexes is indented, and shifted columns take every second line. A large board is scaled
// down.
func (v view) grid(textWidth int, cellAt func(muster.Square) cell) []string {
	if !v.fitsDiagram() {
		return v.overview(cellAt)
	}
	width, margin, halves := v.cellWidth(textWidth), len(v.widestRowLabel()), 1
	if v.shiftsColumns() {
		halves = 2
	}
	var lines []string
	for y := v.window.Min.Y; y < v.window.Max.Y; y++ {
		for half := range halves {
			indent, _ := v.shift(muster.Square{Y: y})
			line := spaces(margin + 1)
			if half == 0 {
				line = faint.apply(fmt.Sprintf("%*d", margin, v.rowNumber(y))) + " " + spaces(indent*width/2)
			}
			for x := v.window.Min.X; x < v.window.Max.X; x++ {
				at := muster.Square{X: x, Y: y}
				if _, down := v.shift(at); down == half {
					line += cellAt(at).padded(width)
				} else {
					line += spaces(width)
				}
			}
			lines = append(lines, strings.TrimRight(line, " "))
		}
	}
	indent, _ := v.shift(muster.Square{Y: v.window.Max.Y - 1})
	labels := spaces(margin + indent*width/2)
	for x := v.window.Min.X; x < v.window.Max.X; x++ {
		labels += fmt.Sprintf("%*s", width, v.columnLabel(x))
	}
	return append(lines, faint.apply(labels))
}

func (c cell) padded(width int) string {
	padding := spaces(width - 2 - len(c.text))
	if c.brackets == "" {
		return padding + " " + c.style.apply(c.text) + " "
	}
	return padding + c.style.apply(c.brackets[:1]+c.text+c.brackets[1:])
}

// patchSize returns how many squares a cell stands for.
func (v view) patchSize() image.Point {
	across := max(ceilDiv(v.window.Dx(), overviewWidth), ceilDiv(v.window.Dy(), 2*overviewHeight))
	if v.fitsDiagram() || across == 1 && v.chess == nil { // a map that fits across keeps every row
		return image.Pt(1, 1)
	}
	return image.Pt(across, 2*across) // a character is about twice as high as it is wide
}

// patchOf returns the top left square of the patch that a square is in.
func (v view) patchOf(at muster.Square) muster.Square {
	size, corner := v.patchSize(), v.window.Min
	return muster.Square{X: at.X - (at.X-corner.X)%size.X, Y: at.Y - (at.Y-corner.Y)%size.Y}
}

// overview writes a character for each patch of squares, and then a line that gives the scale.
func (v view) overview(cellAt func(muster.Square) cell) []string {
	size := v.patchSize()
	var lines []string
	for y := v.window.Min.Y; y < v.window.Max.Y; y += size.Y {
		line := ""
		for x := v.window.Min.X; x < v.window.Max.X; x += size.X {
			c := cellAt(muster.Square{X: x, Y: y})
			line += c.style.apply(c.text)
		}
		lines = append(lines, line)
	}
	if size.Y == 1 {
		return append(lines, "Each character is a square.")
	}
	return append(lines, fmt.Sprintf("Each character is %s×%s squares.", number(min(size.X, v.window.Dx())), number(min(size.Y, v.window.Dy()))))
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
