package maps

import (
	"math"

	"example.com/muster/internal/plain"
)

// maxNumbers is how many different numbers in a grid may each be a terrain. A terrain takes about 300
// bytes, and on a continuous surface nearly every square has a different number.
const maxNumbers = 1 << 16

// A surface holds the squares of a grid that has more than maxNumbers different numbers.
type surface struct {
	rows  [][]float64         // +Inf where there is no data
	other map[float64]terrain // no data, and the numbers that are not positive
}

func costsItself(n float64) bool { return n > 0 && n != wall }

func (s *surface) add(n float64, width int) {
	if len(s.rows) == 0 || len(s.rows[len(s.rows)-1]) == width {
		s.rows = append(s.rows, make([]float64, 0, width))
	}
	row := &s.rows[len(s.rows)-1]
	*row = append(*row, n)
}

// inRanges returns the map with its surface's numbers grouped into ranges, each of which is one terrain.
// Positive numbers share a range if they agree in their first eight binary digits, except those that the
// table prices. All numbers above maxCost share another, so that no range is partly wall.
func (whole *Map) inRanges(rules *Rules) *Map {
	const firstDigits = ^uint64(1<<45 - 1)
	priced, maxCost := map[float64]bool{}, rules.MaxCost
	for _, name := range append(sortedKeys(rules.Costs), sortedKeys(rules.Changes)...) {
		if n, ok := parseNumber(name); ok {
			priced[n] = true
		}
	}
	type group struct {
		number  float64
		isRange bool
	}
	indexes, least := map[group]uint32{}, []float64(nil)
	m := &Map{Name: whole.Name, Format: whole.Format, Width: whole.Width, Height: whole.Height, Rules: whole.Rules, Frame: whole.Frame, Labels: whole.Labels, surface: whole.surface}
	m.cells = cells{wide: make([]uint32, 0, m.Width*m.Height)}
	for _, row := range m.surface.rows {
		for _, n := range row {
			g := group{n, costsItself(n) && !priced[n]}
			if g.isRange && maxCost > 0 && n > maxCost {
				g.number = wall
			} else if g.isRange {
				g.number = math.Float64frombits(math.Float64bits(n) & firstDigits)
			}
			index, known := indexes[g]
			if !known {
				t, isOther := m.surface.other[n]
				if !isOther {
					t = terrain{name: plain.Exact(n), cost: n}
				}
				index = uint32(len(m.terrains))
				indexes[g], m.terrains, least = index, append(m.terrains, t), append(least, n)
			}
			if m.cells.add(index); g.isRange {
				least[index], m.terrains[index].cost = min(least[index], n), max(m.terrains[index].cost, n)
			}
		}
	}
	for index := range m.terrains {
		if t := &m.terrains[index]; costsItself(t.cost) && least[index] < t.cost {
			t.name, t.isRange = plain.Exact(least[index])+" to "+plain.Exact(t.cost), true
		}
	}
	return m.count()
}
