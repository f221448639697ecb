package maps

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// A drawing is a map that is being read from squares that have names, such as characters or colours.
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
		index = d.addTerrain(spelling, d.ownCost(spelling))
	}
	if d.indexes[name], d.indexes[spelling] = index, index; len(name) == 1 && name[0] < utf8.RuneSelf && index < 255 {
		d.ascii[name[0]] = uint8(index + 1)
	}
	return index
}

// ownCost returns what a terrain costs when no table prices it: a number costs itself, and a few symbols
// mean open or wall.
func (d *drawing) ownCost(name string) float64 {
	open, walls := ".", "#"
	if d.Format == MovingAI {
		open, walls = ".GgSs", "@OoTtWw"
	}
	switch n, _ := parseNumber(name); {
	case len(name) == 1 && strings.Contains(open, name), name == "#ffffff" && d.Format == Image:
		return 1
	case len(name) == 1 && strings.Contains(walls, name), name == "#000000" && d.Format == Image:
		return wall
	case n > 0:
		return n
	}
	return unpriced
}

func (m *Map) isPlain() bool {
	return m.Format == MovingAI || !slices.ContainsFunc(m.terrains, func(t terrain) bool { return t.name != "." && t.name != "#" })
}

// finish decides what a table's empty cells mean, and gives the map its rules.
func (d *drawing) finish() *Map {
	if empty, has := d.indexes[emptyCell]; has {
		_, hasOpen := d.indexes["."]
		d.terrains[empty].name = "."
		isPlain := d.isPlain()
		if hasOpen || !isPlain { // if only walls are filled in, empty cells are open squares
			d.dropPadding(empty)
		}
		if d.terrains[empty].name = emptyCell; isPlain {
			d.terrains[empty] = terrain{name: ".", cost: 1}
			for cell := 0; hasOpen && cell < d.cells.len(); cell++ {
				if d.cells.at(cell) == empty {
					d.cells.set(cell, d.indexes["."])
				}
			}
		}
	}
	if d.Plain = d.isPlain(); !d.Plain {
		d.Rules = Walkers()
	}
	return d.count()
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

// parseNumber reads a terrain's name as a number, with a decimal point or a decimal comma.
func parseNumber(name string) (float64, bool) {
	n, err := scan.Typed([]byte(name), '.')
	return n, err == nil
}

// canonical returns the standard spelling of a terrain's name, so that 3.0 in a table matches 3 on a map.
func canonical(name string) string {
	if n, ok := parseNumber(name); ok {
		return plain.Exact(n)
	}
	if len(name) == len("#rrggbb") && name[0] == '#' && strings.Trim(name[1:], "0123456789abcdefABCDEF") == "" {
		return strings.ToLower(name)
	}
	return name
}
