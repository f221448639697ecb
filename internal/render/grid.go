package render

import (
	"fmt"
	"image"
	"slices"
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

// grid writes a cell for each square, with the coordinates round them. A shifted
// row of hexes is indented, and shifted columns take every second line.
func (t terminal) grid(v view, textWidth int, cellAt func(muster.Square) cell) []string {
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
				line = t.styled(faint, fmt.Sprintf("%*d", margin, v.rowNumber(y))) + " " + spaces(indent*width/2)
			}
			for x := v.window.Min.X; x < v.window.Max.X; x++ {
				at := muster.Square{X: x, Y: y}
				if _, down := v.shift(at); down == half {
					line += t.cell(cellAt(at), width)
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
	return append(lines, t.styled(faint, labels))
}

func (t terminal) cell(c cell, width int) string {
	padding := spaces(width - 2 - len(c.text))
	if c.brackets == "" {
		return padding + " " + t.styled(c.style, c.text) + " "
	}
	return padding + t.styled(c.style, c.brackets[:1]+c.text+c.brackets[1:])
}

// patchSize returns how many squares a character of an overview stands for.
func (v view) patchSize() image.Point {
	across := max(ceilDiv(v.window.Dx(), overviewWidth), ceilDiv(v.window.Dy(), 2*overviewHeight))
	if across == 1 && v.chess == nil { // a map that fits loses no row
		return image.Pt(1, 1)
	}
	return image.Pt(across, 2*across) // a character is about twice as high as it is wide
}

// overviewGrid writes a character for each patch of squares, and then a line that gives the scale.
func (t terminal) overviewGrid(v view, cellOf func(patch image.Rectangle) cell) []string {
	size := v.patchSize()
	var lines []string
	for y := v.window.Min.Y; y < v.window.Max.Y; y += size.Y {
		line := ""
		for x := v.window.Min.X; x < v.window.Max.X; x += size.X {
			c := cellOf(image.Rect(x, y, x+size.X, y+size.Y).Intersect(v.window))
			line += t.styled(c.style, c.text)
		}
		lines = append(lines, line)
	}
	if size.Y == 1 {
		return append(lines, "Each character is a square.")
	}
	return append(lines, fmt.Sprintf("Each character is %s×%s squares.", number(min(size.X, v.window.Dx())), number(min(size.Y, v.window.Dy()))))
}

// commonest returns the style that most of a patch has. A wall needs two thirds
// of it, so that narrow passages show.
func (k *terrainKey) commonest(patch image.Rectangle) *terrainStyle {
	counts, walls := make([]int, len(k.styles)), 0
	for at := range squaresIn(patch) {
		style := k.at(at)
		if counts[slices.Index(k.styles, style)]++; style.wall {
			walls++
		}
	}
	for i, style := range k.styles {
		if style.wall != mostlyWall(walls, patch) {
			counts[i] = 0
		}
	}
	return k.styles[slices.Index(counts, slices.Max(counts))]
}

func mostlyWall(walls int, patch image.Rectangle) bool { return 3*walls > 2*patch.Dx()*patch.Dy() }

func ceilDiv(a, b int) int { return (a + b - 1) / b }
