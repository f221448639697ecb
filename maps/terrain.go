package maps

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// A terrain is what the squares of one name have in common.
type terrain struct {
	name         string
	number       float64 // that the name spells, or +Inf
	cost         float64 // as the map itself says
	count, first int32   // of its squares
	isRange      bool    // of a surface's numbers; number and cost are then the greatest
}

// These are the special costs.
var (
	wall     = math.Inf(1)
	unpriced = math.NaN()
	skip     = math.Inf(-1) // what lies below the tile decides
)

func isPriced(cost float64) bool { return !math.IsNaN(cost) }

func costsItself(n float64) bool { return n > 0 && n != wall }

// addTerrain adds a terrain, at the cost that its name has in the map's format, and returns its index.
func (m *Map) addTerrain(name string) uint32 {
	t := terrain{name: name, number: numberOf(name), cost: unpriced}
	switch format := &formats[m.Format]; {
	case slices.Contains(format.open, name):
		t.cost = 1
	case slices.Contains(format.walls, name):
		t.cost = wall
	case costsItself(t.number):
		t.cost = t.number
	}
	m.terrains = append(m.terrains, t)
	return uint32(len(m.terrains) - 1)
}

// notePlace remembers that a terrain first appears at an offset of a text, unless many others came before.
func (m *Map) notePlace(name string, text *scan.Scanner, offset int64) {
	if len(m.places) < 256 {
		m.places = with(m.places, name, text.ErrorAt(text.Pos(offset), nil))
	}
}

// numberOf reads a name as a number, with a decimal point or a decimal comma. It returns +Inf if it is none.
func numberOf(name string) float64 {
	if n, err := scan.Typed([]byte(name), '.'); err == nil {
		return n
	}
	return math.Inf(1)
}

func isNumber(name string) bool { return !math.IsInf(numberOf(name), 1) }

// canonical returns the standard spelling of a terrain's name, so that 3.0 in a table matches 3 on a map.
func canonical(name string) string {
	if isNumber(name) {
		return plain.Exact(numberOf(name))
	}
	if len(name) == len("#rrggbb") && name[0] == '#' && strings.Trim(name[1:], "0123456789abcdefABCDEF") == "" {
		return strings.ToLower(name)
	}
	return name
}

// cells holds a number for each square in reading order. It uses a byte for each until some number needs
// more.
type cells struct {
	narrow []uint8
	wide   []uint32 // in use if not nil
}

func (c *cells) len() int { return len(c.narrow) + len(c.wide) }

func (c *cells) at(cell int) uint32 {
	if cell < len(c.narrow) {
		return uint32(c.narrow[cell])
	}
	return c.wide[cell]
}

func (c *cells) add(n uint32) {
	if c.isWideFor(n) {
		c.wide = append(c.wide, n)
	} else {
		c.narrow = append(c.narrow, uint8(n))
	}
}

func (c *cells) set(cell int, n uint32) {
	if c.isWideFor(n) {
		c.wide[cell] = n
	} else {
		c.narrow[cell] = uint8(n)
	}
}

// isWideFor widens the cells if n needs it, and reports whether they are wide.
func (c *cells) isWideFor(n uint32) bool {
	if n > math.MaxUint8 && c.wide == nil {
		c.wide = make([]uint32, len(c.narrow), cap(c.narrow))
		for i, n := range c.narrow {
			c.wide[i] = uint32(n)
		}
		c.narrow = nil
	}
	return c.wide != nil
}

// count finishes a map by finding how many squares each terrain has, and the first of them.
func (m *Map) count() *Map {
	if narrow := m.cells.narrow; len(m.terrains) <= 8 && narrow != nil { // a vectorised pass for each is then quicker
		for index := range m.terrains {
			t, b := &m.terrains[index], []byte{uint8(index)}
			t.first, t.count = int32(bytes.Index(narrow, b)), int32(bytes.Count(narrow, b))
		}
		return m
	}
	for cell := m.cells.len() - 1; cell >= 0; cell-- {
		t := &m.terrains[m.cells.at(cell)]
		t.first, t.count = int32(cell), t.count+1
	}
	return m
}
