package maps

import (
	"maps"
	"slices"
	"strings"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/spell"
)

// matchTables sets the legend's prices from the rules' Costs and Changes. It refuses a table that was
// plainly meant for another map.
func (l *Legend) matchTables() *diag.Error {
	m, r := l.Map, &l.Rules
	if l.prices = (prices{}); len(r.Costs)+len(r.Changes) == 0 {
		return nil
	}
	known := l.knownNames()
	unused, err := l.enter(r.Costs, known)
	if err != nil {
		return err
	}
	if len(unused) > 0 && len(unused) == len(r.Costs) && !m.ownCosts {
		return l.notOnMap("the cost table prices nothing on the map: it has", unused)
	}
	for name, costs := range l.prices {
		_, isNumber := parseNumber(name)
		isCode := isNumber && m.Labels[name].Name != noData && slices.ContainsFunc(costs, costsItself)
		l.hasCodes = l.hasCodes || isCode && !m.ownCosts && m.surface == nil
	}
	if unused, err = l.enter(r.Changes, known); len(unused) > 0 {
		return l.notOnMap("nothing on the map is called", unused)
	}
	return err
}

// knownNames returns the terrains that each name in a table stands for. A label may stand for several.
func (l *Legend) knownNames() map[string][]string {
	m, known := l.Map, map[string][]string{}
	for _, name := range sortedKeys(m.Labels) {
		label := canonical(m.Labels[name].Name)
		known[label] = append(known[label], name)
	}
	own := slices.Concat(l.tiledNames(), strings.Fields(fixedNames[m.Format]), sortedKeys(m.Labels))
	for _, t := range m.terrains {
		own = append(own, t.name)
	}
	for _, name := range own {
		known[name] = []string{name}
	}
	return known
}

// enter applies a table's entries on top of the prices so far, and returns its names that match nothing.
// It applies ranges first, then labels, and last the terrains' own names, so that the most specific wins.
func (l *Legend) enter(t Table, known map[string][]string) (unused []string, _ *diag.Error) {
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
	inRange := map[string]string{} // the range that has priced each number
	for _, key := range ranges {
		names, err := l.numbersIn(key, known)
		if known[key] = names; err != nil {
			return nil, err
		}
		for _, name := range names {
			if other, twice := inRange[name]; twice && !maps.Equal(t[other], t[key]) && t[name] == nil {
				return nil, l.Map.errorf("%s is in two ranges, %s and %s", name, other, key)
			}
			inRange[name] = key
		}
	}
	for _, key := range slices.Concat(ranges, labels, own) {
		if known[key] == nil {
			unused = append(unused, key)
		}
		for class, cost := range t[key] {
			if cost == skip && l.Map.level == nil && known[key] != nil {
				return nil, l.Map.errorf("%s cannot be skipped, as only a Tiled map has anything below", plain.Quote(key))
			}
			if !(cost > 0) && cost != skip {
				return nil, l.Map.errorf("%w", costError(plain.Quote(key)+" costs "+plain.Exact(cost)+`, but a cost is a positive number or "wall"`))
			}
			for _, name := range known[key] {
				if l.prices[name] == nil {
					l.prices[name] = slices.Repeat([]float64{unpriced}, len(l.Classes))
				}
				l.prices[name][classNumber(l.Classes, class)] = cost
			}
		}
	}
	for _, key := range ranges {
		delete(known, key)
	}
	return unused, nil
}

// numbersIn returns the map's numbers within a range such as 1-4, or nil if key is no range.
func (l *Legend) numbersIn(key string, known map[string][]string) (names []string, _ *diag.Error) {
	from, to, _ := strings.Cut(strings.ReplaceAll(key, "–", "-"), "-")
	least, hasLeast := parseNumber(strings.TrimSpace(from))
	most, hasMost := parseNumber(strings.TrimSpace(to))
	if !hasLeast || !hasMost {
		return nil, nil
	}
	if l.Map.surface != nil {
		return nil, l.Map.errorf("the range %s cannot be priced on a grid of more than %d different numbers", key, maxNumbers)
	}
	for _, name := range sortedKeys(known) {
		if n, ok := parseNumber(name); ok && least <= n && n <= most && l.Map.Labels[name].Name != noData {
			names = append(names, name)
		}
	}
	return names, nil
}

func (l *Legend) notOnMap(message string, names []string) *diag.Error {
	offered := l.offered()
	for i, name := range offered {
		offered[i], _ = l.Map.labelled(name)
	}
	err := l.Map.errorf("%s %s", message, plain.List(names))
	if _, isNumber := parseNumber(names[0]); isNumber && len(offered) > 0 {
		err.Hint("the map has %s", plain.List(offered))
	} else if len(offered) > 0 {
		err.Hint("the nearest name is %s", plain.Quote(spell.Nearest(names[0], offered)))
	}
	return err
}

// labelled returns the name by which a terrain is shown. If that is a label, also holds the terrain's own
// name.
func (m *Map) labelled(own string) (name string, also []string) {
	if label := m.Labels[own].Name; label != "" && label != own {
		return label, []string{own}
	}
	return own, nil
}
