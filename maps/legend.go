package maps

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/spell"
)

// A Legend is a priced map. No method changes it.
type Legend struct {
	Map      *Map
	Rules    Rules     // in force
	Classes  []string  // by number: "default", then the others by name
	Terrains []Terrain // the numbers in order, then the rest as they first appear
	Notes    []string  // what may surprise; safe to print

	board     func() (*muster.Board, error)
	prices    prices
	indexes   []int32    // in Terrains, by the map's own index
	tileNames [][]string // by tile, for Tiled
	margins   []bitset   // by class, the squares that Radius bars; nil without one
}

// A Terrain is a line of a legend. Tiles of one name but different costs have a line each.
type Terrain struct {
	Name  string
	Also  []string // other names by which a table may price it
	Count int      // of its squares
	First muster.Square

	// Costs has a cost for each class, after MaxCost and before the size of a
	// square. It is +Inf for a wall, and NaN where there is no price.
	Costs []float64

	// Range marks a line for many numbers, each of which costs itself, in a grid that
	// has too many to list. Costs is then of the greatest; [Legend.Cost] is exact.
	Range bool
}

// Price looks up the cost of each terrain for each class: the table's entry for the
// class, else the table's default, else what the map itself says. Terrains may be
// left unpriced; only [Legend.Board] minds. Its error is an [*Error].
//
// On hexes the map's own kind becomes the wazir, and its own diagonal is dropped.
func (m *Map) Price(rules Rules) (*Legend, error) {
	l := &Legend{Map: m, Rules: rules}
	l.board = sync.OnceValues(l.build)
	return result(l, l.price())
}

func (l *Legend) price() *Error {
	if err := l.settleRules(); err != nil {
		return err
	}
	var err error
	if l.Classes, err = classesOf(l.Rules); err == nil {
		l.prices, err = l.Rules.Costs.check(l.Classes)
	}
	if err != nil {
		return &Error{File: l.Map.Name, Err: err}
	}
	if l.Map.surface != nil {
		l.Map = l.Map.inRanges(l.prices, l.Rules.MaxCost)
	}
	if l.indexes = make([]int32, len(l.Map.terrains)); l.Map.level == nil {
		l.priceTerrains()
	} else if err := l.priceTiles(); err != nil {
		return err
	}
	for _, t := range l.Terrains {
		for class, cost := range t.Costs {
			if l.Rules.MaxCost > 0 && cost > l.Rules.MaxCost {
				t.Costs[class] = wall
			}
		}
	}
	l.noteUnused()
	l.growWalls()
	return nil
}

func (l *Legend) settleRules() *Error {
	m, r := l.Map, &l.Rules
	hexes := r.Layout != muster.SquareLayout
	switch {
	case !hexes && m.notHexes != nil:
		err := *m.notHexes
		return &err
	case !(r.MaxCost >= 0):
		return m.errorf("the greatest cost must be positive, not %v", r.MaxCost).hint("see --max-cost")
	case !(r.Radius >= 0) || r.Radius == wall:
		return m.errorf("the radius must be 0 or more, not %v", r.Radius).hint("see --radius")
	case hexes && r.Radius > 0:
		return m.errorf("a radius does not work on hexes").hint("leave out --radius")
	case len(r.CostProperties) > 0 && m.level == nil:
		return m.errorf("only Tiled maps have properties, and this is %s", m.Format).hint("leave out --cost-property")
	}
	r.Scale = cmp.Or(r.Scale, m.Rules.Scale)
	if hexes && r.Kind == m.Rules.Kind {
		r.Kind = muster.Wazir
	}
	if hexes && r.Diagonal == m.Rules.Diagonal {
		r.Diagonal = 0
	}
	return nil
}

// priceTerrains fills the legend of a map whose squares have one name each.
func (l *Legend) priceTerrains() {
	m, classes := l.Map, len(l.Classes)
	order := m.inOrder()
	costs := make([]float64, len(order)*classes)
	l.Terrains = make([]Terrain, len(order))
	for i, index := range order {
		t := m.terrains[index]
		l.indexes[index] = int32(i)
		l.Terrains[i] = Terrain{Name: t.name, Count: int(t.count), First: m.squareOf(int(t.first)), Costs: costs[i*classes:][:classes:classes], Range: t.isRange}
		if m.isNoData(t) {
			l.Terrains[i].Also = []string{noData}
		}
		for class := range classes {
			l.Terrains[i].Costs[class] = firstPriced(l.entry(t, class), t.cost)
		}
	}
}

// entry returns what the table says of a terrain, or NaN.
func (l *Legend) entry(t terrain, class int) float64 {
	if t.isRange {
		return unpriced
	}
	if l.Map.isNoData(t) {
		return firstPriced(l.prices.cost(t.name, class), l.prices.cost(noData, class))
	}
	return l.prices.cost(t.name, class)
}

func (m *Map) isNoData(t terrain) bool { return m.Format == ESRI && t.cost == wall }

// inOrder returns the indexes of the terrains that have squares, in a legend's order.
func (m *Map) inOrder() (order []int32) {
	numbers := make([]float64, len(m.terrains))
	for index, t := range m.terrains {
		if t.count == 0 {
			continue
		}
		order = append(order, int32(index))
		n, ok := parseNumber(t.name)
		if numbers[index] = n; t.isRange {
			numbers[index] = t.cost
		} else if !ok {
			numbers[index] = wall
		}
	}
	slices.SortFunc(order, func(a, b int32) int {
		if numbers[a] != numbers[b] {
			return cmp.Compare(numbers[a], numbers[b])
		}
		return cmp.Compare(m.terrains[a].first, m.terrains[b].first)
	})
	return order
}

// offered returns the names that a table would be expected to price.
func (l *Legend) offered() (names []string) {
	if l.Map.level == nil {
		for _, t := range l.Terrains {
			if !t.Range {
				names = append(names, t.Name)
			}
		}
	}
	seen := map[string]bool{"": true}
	for _, own := range l.tileNames {
		for _, name := range l.Map.level.shown(own) {
			if !seen[name] {
				names, seen[name] = append(names, name), true
			}
		}
	}
	return names
}

// unused returns the table's terrains that are not on offer.
func (l *Legend) unused() []string {
	if len(l.prices) == 0 {
		return nil
	}
	left := maps.Clone(l.prices)
	for _, name := range l.offered() {
		delete(left, name)
	}
	return slices.Sorted(maps.Keys(left))
}

// noteUnused points out entries that price nothing, as they may be mistyped.
func (l *Legend) noteUnused() {
	unused := slices.DeleteFunc(l.unused(), func(name string) bool {
		return name == noData && l.Map.Format == ESRI || slices.ContainsFunc(l.tileNames, func(own []string) bool { return own[0] == name })
	})
	if len(unused) == 0 {
		return
	}
	suggestion := ""
	if _, isNumber := parseNumber(unused[0]); !isNumber && len(unused) == 1 && len(unused[0]) > 2 && len(l.offered()) > 0 {
		suggestion = "; the nearest is " + quoted(spell.Nearest(unused[0], l.offered()))
	}
	l.note("the cost table has %s, which the map does not%s", listed(unused), suggestion)
}

func (l *Legend) note(format string, args ...any) {
	l.Notes = append(l.Notes, plain.Text(l.Map.Name+": "+fmt.Sprintf(format, args...)))
}

// At returns the index in Terrains of a square on the map.
func (l *Legend) At(s muster.Square) int { return int(l.indexes[l.Map.cells.at(l.Map.cellOf(s))]) }

// Cost returns what a square on the map costs, as in [Terrain.Costs], but +Inf
// also within the radius of a wall.
func (l *Legend) Cost(s muster.Square, class muster.Class) float64 {
	if l.margins != nil && l.margins[class].has(l.Map.cellOf(s)) {
		return wall
	}
	t := &l.Terrains[l.At(s)]
	if t.Range && t.Costs[class] != wall {
		return l.Map.surface.rows[s.Y][s.X]
	}
	return t.Costs[class]
}
