package maps

import (
	"slices"
	"unicode/utf8"

	"example.com/muster"
)

// A drawing is a map that is being read from squares that have names.
type drawing struct {
	*Map
	indexes map[string]uint32 // in terrains, by every spelling seen
	ascii   [256]uint8        // one more than the index of a name of one character, or 0
}

func newDrawing(m *Map) *drawing { return &drawing{Map: m, indexes: map[string]uint32{}} }

// emptyCell is the terrain where a table has nothing between two separators.
const emptyCell = "empty"

// indexOf returns the index of the terrain so called, which it adds if it is new.
func (d *drawing) indexOf(name string) uint32 {
	if len(name) == 1 && d.ascii[name[0]] != 0 {
		return uint32(d.ascii[name[0]] - 1)
	}
	index, known := d.indexes[name]
	if known {
		return index
	}
	spelling := canonical(name)
	if index, known = d.indexes[spelling]; !known {
		index = d.addTerrain(spelling)
	}
	if d.indexes[name], d.indexes[spelling] = index, index; len(name) == 1 && name[0] < utf8.RuneSelf && index < 255 {
		d.ascii[name[0]] = uint8(index + 1)
	}
	return index
}

// hasOnly reports whether the drawing has no terrains but these.
func (d *drawing) hasOnly(names ...string) bool {
	return !slices.ContainsFunc(d.terrains, func(t terrain) bool { return !slices.Contains(names, t.name) })
}

// finish decides what a table's empty cells mean, and gives the map its rules.
func (d *drawing) finish() {
	if d.Plain = d.Format == MovingAI || d.hasOnly(".", "#", emptyCell); !d.Plain {
		d.Rules = Walkers()
	}
	empty, hasEmpty := d.indexes[emptyCell]
	if _, hasOpen := d.indexes["."]; hasEmpty && (hasOpen || !d.Plain) { // if only walls are filled in, none is padding
		d.dropPadding(empty)
	}
	for cell := 0; hasEmpty && d.Plain && cell < d.cells.len(); cell++ {
		if d.cells.at(cell) == empty {
			d.cells.set(cell, d.indexOf("."))
		}
	}
}

// dropPadding leaves out the empty columns at the right and the empty rows at the
// bottom, which spreadsheets and trailing separators add. No square moves.
func (d *drawing) dropPadding(empty uint32) {
	width, height := 0, 0
	for cell := range d.cells.len() {
		if s := d.squareOf(cell); d.cells.at(cell) != empty {
			width, height = max(width, s.X+1), s.Y+1
		}
	}
	if width == d.Width && height == d.Height {
		return
	}
	var kept cells
	for cell := range width * height {
		kept.add(d.cells.at(d.cellOf(muster.Square{X: cell % width, Y: cell / width})))
	}
	d.cells, d.Width, d.Height = kept, width, height
	d.Notes = append(d.Notes, d.errorf("left out the empty cells beyond %dx%d", width, height).Error())
}
