package maps

import (
	"maps"
	"slices"
	"strings"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/spell"
)

// prices is a checked table. For each terrain, by the map's own name for it, it has a cost for each class,
// or NaN.
type prices map[string][]float64

// cost returns the entry for a class, else the default's, else NaN.
func (p prices) cost(terrain string, class int) float64 {
	if costs := p[terrain]; costs != nil {
		return firstPriced(costs[class], costs[0])
	}
	return unpriced
}

func firstPriced(cost, otherwise float64) float64 {
	if isPriced(cost) {
		return cost
	}
	return otherwise
}

// matchTables sets the legend's prices from the rules' Costs and Changes. It refuses a table that was
// plainly meant for another map.
func (l *Legend) matchTables() {
	m, r := l.Map, &l.Rules
	if l.prices = (prices{}); len(r.Costs)+len(r.Changes) == 0 {
		return
	}
	known := l.knownNames()
	if unused := l.enter(r.Costs, known); len(unused) > 0 && len(unused) == len(r.Costs) && !m.ownCosts {
		l.notOnMap("the cost table prices nothing on the map: it has", unused, l.offered())
	}
	for name, costs := range l.prices {
		isCode := m.isValue(name) && slices.ContainsFunc(costs, costsItself)
		l.hasCodes = l.hasCodes || isCode && !m.ownCosts && m.surface == nil
	}
	if unused := l.enter(r.Changes, known); len(unused) > 0 {
		l.notOnMap("nothing on the map is called", unused, l.offered())
	}
}

// isValue reports whether a terrain is a number, other than the one that marks missing data.
func (m *Map) isValue(name string) bool { return isNumber(name) && m.Labels[name].Name != noData }

// knownNames returns the terrains that each name in a table stands for. A label may stand for several.
func (l *Legend) knownNames() map[string][]string {
	m, known, format := l.Map, map[string][]string{}, &formats[l.Map.Format]
	for _, name := range sortedKeys(m.Labels) {
		label := canonical(m.Labels[name].Name)
		known[label] = append(known[label], name)
	}
	own := slices.Concat(l.tiledNames(), format.open, format.walls, format.others, sortedKeys(m.Labels))
	for _, t := range m.terrains {
		own = append(own, t.name)
	}
	for _, name := range own {
		known[name] = []string{name}
	}
	return known
}

// standsFor returns the terrains that a name in a table prices. If it is not known, it may be a range
// such as 1-4.
func (m *Map) standsFor(key string, known map[string][]string) []string {
	from, to, _ := strings.Cut(strings.ReplaceAll(key, "–", "-"), "-")
	if from, to = strings.TrimSpace(from), strings.TrimSpace(to); known[key] != nil || !isNumber(from) || !isNumber(to) {
		return known[key]
	} else if m.surface != nil {
		fail("the range %s cannot be priced on a grid of more than %d different numbers", key, maxNumbers)
	}
	least, most := numberOf(from), numberOf(to)
	return slices.DeleteFunc(sortedKeys(known), func(name string) bool {
		return numberOf(name) < least || numberOf(name) > most || !m.isValue(name)
	})
}

// enter applies a table's entries on top of the prices so far, and returns its names that match nothing.
// It applies ranges first, then labels, and last the terrains' own names, so that the most specific wins.
func (l *Legend) enter(t Table, known map[string][]string) (unused []string) {
	var ranges, labels, own []string
	for _, key := range sortedKeys(t) {
		switch names := known[key]; {
		case names == nil:
			ranges = append(ranges, key)
		case names[0] != key:
			labels = append(labels, key)
		default:
			own = append(own, key)
		}
	}
	pricedBy := map[string]string{} // the latest entry for each terrain
	for _, key := range slices.Concat(ranges, labels, own) {
		names := l.Map.standsFor(key, known)
		if len(names) == 0 {
			unused = append(unused, key)
		}
		for _, cost := range t[key] {
			if cost == skip && l.Map.level == nil && len(names) > 0 {
				fail("%s cannot be skipped, as only a Tiled map has anything below", plain.Quote(key))
			} else if !(cost > 0) && cost != skip {
				check(costError(plain.Quote(key) + " costs " + plain.Exact(cost) + `, but a cost is a positive number or "wall"`))
			}
		}
		for _, name := range names {
			if other, twice := pricedBy[name]; twice && known[key] == nil && t[name] == nil && !maps.Equal(t[other], t[key]) {
				fail("%s is in two ranges, %s and %s", name, other, key)
			}
			if pricedBy[name] = key; l.prices[name] == nil {
				l.prices[name] = slices.Repeat([]float64{unpriced}, len(l.Classes))
			}
			for class, cost := range t[key] {
				l.prices[name][classNumber(l.Classes, class)] = cost
			}
		}
	}
	return unused
}

// notOnMap refuses some names, and hints at what they may have meant among those on offer.
func (l *Legend) notOnMap(message string, names, offered []string) {
	for i, name := range offered {
		offered[i] = l.Map.shownAs(name)
	}
	err := l.Map.errorf("%s %s", message, plain.List(names))
	if len(offered) > 0 && isNumber(names[0]) {
		err.Hint("the map has %s", plain.List(offered))
	} else if len(offered) > 0 {
		err.Hint("the nearest name is %s", plain.Quote(spell.Nearest(names[0], offered)))
	}
	diag.Raise(err)
}
