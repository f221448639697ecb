package maps

import (
	"bytes"
	"math"
)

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

// room returns the space for n more narrow cells. It doubles the buffer, which leaves less garbage than
// append. It allocates the size that a header claims only after a sixteenth of that has been read, so that
// a short file cannot take much memory.
func (c *cells) room(n, claimed int) []uint8 {
	used := len(c.narrow)
	if used+n > cap(c.narrow) {
		size := 2*used + n
		if used+n <= claimed && claimed <= 16*used {
			size = claimed
		}
		c.narrow = append(make([]uint8, 0, size), c.narrow...)
	}
	return c.narrow[used : used+n]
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
		c.widen()
	}
	return c.wide != nil
}

func (c *cells) widen() {
	c.wide = make([]uint32, len(c.narrow), cap(c.narrow))
	for i, n := range c.narrow {
		c.wide[i] = uint32(n)
	}
	c.narrow = nil
}

func (m *Map) addTerrain(name string, cost float64) uint32 {
	m.terrains = append(m.terrains, terrain{name: name, cost: cost})
	return uint32(len(m.terrains) - 1)
}

// count finishes a map by finding how many squares each terrain has, and the first of them.
func (m *Map) count() *Map {
	if len(m.terrains) <= fewTerrains {
		countEach(m.cells.narrow, m.terrains)
	} else {
		countRuns(m.cells.narrow, m.terrains)
	}
	countRuns(m.cells.wide, m.terrains)
	return m
}

// Up to fewTerrains, a pass of bytes.Count for each terrain is quicker than one pass of countRuns.
const fewTerrains = 8

func countEach(cells []uint8, terrains []terrain) {
	for index := range terrains {
		if first := bytes.IndexByte(cells, uint8(index)); first >= 0 {
			terrains[index].first, terrains[index].count = int32(first), int32(bytes.Count(cells[first:], cells[first:first+1]))
		}
	}
}

func countRuns[Index uint8 | uint32](cells []Index, terrains []terrain) {
	for start, end := 0, 0; start < len(cells); start = end {
		index := cells[start]
		for end < len(cells) && cells[end] == index {
			end++
		}
		t := &terrains[index]
		if t.count == 0 {
			t.first = int32(start)
		}
		t.count += int32(end - start)
	}
}
