package maps

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/geo"
	"example.com/muster/internal/plain"
)

// A Legend is a priced map. No method changes it.
type Legend struct {
	Map      *Map
	Rules    Rules     // in force
	Classes  []string  // by number: "default", then the others by name
	Terrains []Terrain // the numbers in order, then the rest as they first appear
	Notes    []string  // what was assumed; safe to print

	board          func() (*muster.Board, error)
	system         *geo.System // of the frame, or nil
	prices         prices
	hasCodes       bool     // the map's numbers are codes, and do not cost themselves
	indexes        []int32  // in Terrains, by the map's own index
	names          []names  // by mark, for Tiled
	needed, unread set      // for Tiled: the names that need a price, and the properties that seem to hold it
	margins        []bitset // by class, the squares that Radius bars; nil without one
}

// A Terrain is a line of a legend. Tiles of one name but different costs have a line each.
type Terrain struct {
	Name   string
	Also   []string // other names by which a table may price it
	Colour string   // as #rrggbb, if the map gives one
	Count  int      // of its squares
	First  muster.Square

	// Costs has a cost for each class, after MaxCost and before the size of a
	// square. It is +Inf for a wall, and NaN where there is no price.
	Costs []float64

	// Range means that the line stands for a range of numbers, each of which costs itself, in a grid that
	// has too many to list. Costs is then that of the greatest number, and [Legend.Cost] gives each
	// square's own.
	Range bool
}

// Price looks up the cost of each terrain for each class. It uses the tables' entry for the class, or else
// their default entry, or else what the map itself says. Terrains may be left unpriced, which is an error
// only in [Legend.Board]. Start the rules from [Map.Rules]. On hexes the map's own kind becomes the wazir,
// and its own diagonal is dropped.
//
// A map remembers its latest legend, so asking again under equal rules is almost free.
func (m *Map) Price(rules Rules) (*Legend, error) {
	rules = Resolve(rules) // which copies the tables, as the caller may change them
	rules.Scale = cmp.Or(rules.Scale, m.Rules.Scale)
	if rules.Layout != muster.SquareLayout && rules.Kind == m.Rules.Kind {
		rules.Kind = muster.Wazir
	}
	if rules.Layout != muster.SquareLayout && rules.Diagonal == m.Rules.Diagonal {
		rules.Diagonal = 0
	}
	if l, ok := m.latest.Load().(*Legend); ok && reflect.DeepEqual(l.Rules, rules) {
		return l, nil
	} else if ok {
		same := *l
		r := &same.Rules // what is asked of the pieces prices nothing
		r.Objective, r.Turns, r.Sites, r.Within, r.Gap, r.For = rules.Objective, rules.Turns, rules.Sites, rules.Within, rules.Gap, rules.For
		if reflect.DeepEqual(*r, rules) {
			return &same, nil
		}
	}
	l := &Legend{Map: m, Rules: rules}
	l.board = sync.OnceValues(func() (board *muster.Board, err error) {
		err = catch(m.Name, func() { board = l.build() })
		return board, err
	})
	if err := catch(m.Name, l.price); err != nil {
		return nil, err
	}
	m.latest.Store(l)
	return l, nil
}

func (l *Legend) price() {
	diag.Raise(l.checkRules())
	var err error
	if l.system, err = geo.Parse(l.Map.frame().Projection); err != nil {
		fail("the projection cannot be used: %w", err)
	}
	l.Classes = l.Rules.classes()
	if l.Map.surface != nil {
		l.Map = l.Map.inRanges(&l.Rules)
	} else if l.Map.level != nil {
		l.nameMarks()
	}
	l.matchTables()
	if l.indexes = make([]int32, len(l.Map.terrains)); l.Map.level == nil {
		l.priceTerrains()
	} else {
		l.priceTiles()
	}
	for _, t := range l.Terrains {
		for class, cost := range t.Costs {
			if l.Rules.MaxCost > 0 && cost > l.Rules.MaxCost {
				t.Costs[class] = wall
			}
		}
	}
	l.growWalls()
}

func (l *Legend) checkRules() *diag.Error {
	radii := slices.AppendSeq([]float64{l.Rules.Radius}, maps.Values(l.Rules.Radii))
	switch m, r, hexes := l.Map, &l.Rules, l.Rules.Layout != muster.SquareLayout; {
	case !hexes && m.notHexes != nil:
		return new(*m.notHexes)
	case !(r.MaxCost >= 0):
		return m.errorf("the greatest cost must be positive, not %s", plain.Exact(r.MaxCost))
	case !(slices.Min(radii) >= 0) || slices.Max(radii) == wall:
		return m.errorf("the radius must be 0 or more, not %s", plain.Exact(slices.Min(radii)))
	case len(r.CellSizes) > 1 && len(r.CellSizes) != m.Height:
		return m.errorf("there are cell sizes for %d rows, but the map has %d", len(r.CellSizes), m.Height)
	case hexes && slices.Max(radii) > 0:
		return m.errorf("a radius does not work on hexes").Suggest("leave out", "radius")
	case len(r.CostProperties) > 0 && m.level == nil:
		return m.errorf("only Tiled maps have properties, and this is %s", m.Format).Suggest("leave out", "cost-property")
	}
	return nil
}

// priceTerrains fills the legend of a map whose squares have one name each.
func (l *Legend) priceTerrains() {
	m := l.Map
	for i, index := range m.inOrder() {
		t := m.terrains[index]
		line := Terrain{Name: m.shownAs(t.name), Colour: m.Labels[t.name].Colour, Count: int(t.count), First: m.squareOf(int(t.first)), Range: t.isRange}
		if line.Name != t.name {
			line.Also = []string{t.name}
		}
		if m.Format == Image && t.name != transparent {
			line.Colour = t.name
		}
		for class := range l.Classes {
			line.Costs = append(line.Costs, l.costOf(t, class))
		}
		l.Terrains, l.indexes[index] = append(l.Terrains, line), int32(i)
	}
}

// shownAs returns a terrain's label, or else its own name.
func (m *Map) shownAs(name string) string { return cmp.Or(m.Labels[name].Name, name) }

// costOf returns what a terrain costs a class, before MaxCost.
func (l *Legend) costOf(t terrain, class int) float64 {
	if (l.hasCodes && t.number != wall || l.Rules.perMetre) && t.cost != wall {
		t.cost = unpriced
	}
	return firstPriced(l.prices.cost(t.name, class), t.cost)
}

// inOrder returns the indexes of the terrains that have squares, in a legend's order.
func (m *Map) inOrder() (order []uint32) {
	for index, t := range m.terrains {
		if t.count > 0 {
			order = append(order, uint32(index))
		}
	}
	slices.SortFunc(order, func(i, j uint32) int {
		a, b := &m.terrains[i], &m.terrains[j]
		return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.first, b.first))
	})
	return order
}

// offered returns the names that a table would be expected to price.
func (l *Legend) offered() (names []string) {
	for _, index := range l.Map.inOrder() {
		if t := l.Map.terrains[index]; !t.isRange && l.Map.level == nil {
			names = append(names, t.name)
		}
	}
	seen := set{}
	for _, n := range l.names {
		names = seen.appendNew(names, n.shown...)
	}
	return names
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
		return l.Map.surface[s.Y][s.X]
	}
	return t.Costs[class]
}
