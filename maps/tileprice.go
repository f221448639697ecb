package maps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/maps/internal/tiled"
)

// noTile is the terrain of a square that no layer covers.
const noTile = "(no tile)"

// A markPrice is what a mark costs a class, and the name that gave it that price.
type markPrice struct {
	cost    float64
	name    string
	assumed string   // "tiles" or "shapes", if it is a wall by its name alone
	solid   bool     // it is a wall drawn as a shape, and decides its squares whatever lies above
	needed  bool     // it has no price, but its author labelled it, so what lies below must not decide
	named   bool     // it is a tile with a property that says what it is, as a class would
	unread  []string // the properties that seem to hold its price
}

func (l *Legend) priceTiles() {
	prices := l.markPrices()
	m, fallback := l.Map, unpriced // on a map where nothing has a price
	if slices.ContainsFunc(slices.Concat(prices...), func(p markPrice) bool { return isPriced(p.cost) }) {
		fallback = 1
	}
	l.needed, l.unread = set{}, set{}
	assumed := map[string]set{}
	lines, listed := map[string]int32{}, []set(nil) // by name and costs; the names that each line shows
	for _, index := range m.inOrder() {
		t := Terrain{Name: noTile, First: m.squareOf(int(m.terrains[index].first)), Costs: slices.Repeat([]float64{wall}, len(l.Classes))}
		var also []string
		for class := range l.Classes {
			mark := l.decider(index, prices[class])
			if mark < 0 {
				continue
			}
			price := prices[class][mark]
			if t.Costs[class] = price.cost; !price.needed && !(price.cost > 0) {
				t.Costs[class] = fallback
			}
			if class == 0 {
				t.Name, also = price.name, l.names[mark].shown
			}
			if price.assumed != "" {
				assumed[price.assumed] = with(assumed[price.assumed], price.name, true)
			}
		}
		key := fmt.Sprint(t.Name, t.Costs)
		i, known := lines[key]
		if !known {
			i = int32(len(l.Terrains))
			lines[key], l.Terrains, listed = i, append(l.Terrains, t), append(listed, set{t.Name: true})
		}
		l.indexes[index] = i
		l.Terrains[i].Count += int(m.terrains[index].count)
		l.Terrains[i].Also = listed[i].appendNew(l.Terrains[i].Also, also...)
	}
	for _, kind := range sortedKeys(assumed) {
		l.note("%s called %s are walls, as nothing gives them a price", kind, plain.List(sortedKeys(assumed[kind])))
	}
}

// decider returns the mark that decides a stack's cost. That is a solid mark if there is one, or else the
// topmost that has or needs a price, or else the topmost tile, or else -1. It records the marks that need
// a price.
func (l *Legend) decider(index uint32, prices []markPrice) int {
	level, tile := l.Map.level, -1
	var deciders []int // from the top down
	for s := index; s != 0; s = level.stacks[s].below {
		switch mark := int(level.stacks[s].mark); {
		case prices[mark].solid:
			deciders = slices.Insert(deciders, 0, mark)
		case prices[mark].cost > 0 || prices[mark].needed:
			deciders = append(deciders, mark)
		case tile < 0 && level.marks[mark].gid != 0:
			tile = mark
		}
	}
	for i := 0; i < len(deciders) && prices[deciders[i]].needed; i++ {
		l.needed.add(prices[deciders[i]].name)
		l.unread.add(prices[deciders[i]].unread...)
	}
	return append(deciders, tile)[0]
}

// markPrices returns a price by class, then by mark.
func (l *Legend) markPrices() (prices [][]markPrice) {
	properties := make([]string, len(l.Classes))
	for _, class := range sortedKeys(l.Rules.CostProperties) {
		properties[classNumber(l.Classes, class)] = l.Rules.CostProperties[class]
		l.checkProperty(l.Rules.CostProperties[class])
	}
	for class := range l.Classes {
		prices = append(prices, make([]markPrice, len(l.names)))
		for i, m := range l.Map.level.marks {
			prices[class][i] = l.priceMark(m, l.names[i], class, properties[class], properties[0])
		}
		l.findBridges(prices[class], class)
	}
	return prices
}

// findBridges finds the named tiles that have no price and lie above a mark that has one. They need a
// price too, or a bridge would cost what the river does.
func (l *Legend) findBridges(prices []markPrice, class int) {
	stacks := l.Map.level.stacks
	hasPrice := make([]bool, len(stacks))
	for i := 1; i < len(stacks); i++ { // each comes after the one below it
		p, coversPrice := &prices[stacks[i].mark], hasPrice[stacks[i].below]
		if p.named && coversPrice && !isPriced(p.cost) {
			p.cost = l.prices.cost(restName, class)
			p.needed = !isPriced(p.cost)
		}
		hasPrice[i] = coversPrice || p.cost > 0
	}
}

// priceMark prices a mark by its names. Failing that, it uses the property that holds the class's costs,
// and then the one that holds the default costs.
func (l *Legend) priceMark(m mark, n names, class int, ofClass, ofDefault string) markPrice {
	isShape, kind := m.gid == 0, "tiles"
	if isShape {
		kind = "shapes"
	}
	if isShape && l.Rules.objects != "" && slices.Contains(answersTo(m.Class, m.layer), l.Rules.objects) {
		return markPrice{cost: unpriced}
	}
	p := l.priceByName(n, class, kind)
	own, unread := l.costProperty(m, ofClass, ofDefault)
	var err error
	if !isPriced(p.cost) && own != nil {
		if p.cost, err = parseCost(own.Value, '.'); err != nil {
			diag.Raise(own.Errorf("the property %s: %w", plain.Quote(own.Name), err).Suggest("overrule it, as with", "cost", p.name+"=1"))
		}
	}
	drawnWall := isShape && isWallName(p.name)
	switch {
	case !isPriced(p.cost) && (unread != nil || !isShape && m.Class != ""):
		p.cost, p.needed, p.unread = l.prices.cost(restName, class), true, unread
	case m.border && p.cost > 0:
		p = markPrice{cost: l.prices.cost(borderName, class), name: borderName, needed: true}
	}
	p.needed = p.needed && !isPriced(p.cost)
	p.named = !isShape && cmp.Or(property(m.Properties, "name"), property(m.Properties, "type"), property(m.Properties, "terrain")) != nil
	p.solid = drawnWall && (p.cost == wall || p.needed)
	return p
}

// priceByName prices a mark by its names. If none has a price, it returns the name that best describes the
// mark.
func (l *Legend) priceByName(n names, class int, kind string) markPrice {
	for _, rank := range n.ranks {
		for _, name := range rank {
			if cost := l.prices.cost(name, class); isPriced(cost) {
				return markPrice{cost: cost, name: name}
			}
		}
		if i := slices.IndexFunc(rank, isWallName); i >= 0 {
			return markPrice{cost: wall, name: rank[i], assumed: kind}
		}
	}
	return markPrice{cost: unpriced, name: cmp.Or(cmp.Or(n.shown...), restName)}
}

// costProperty returns the property that holds a mark's cost: its own, or else its layer's or a group's.
// It also lists the numeric properties that look like costs but that the rules do not name.
func (l *Legend) costProperty(m mark, ofClass, ofDefault string) (found *tiled.Property, unread []string) {
	for i, label := range append([]tiled.Label{*m.Label}, m.layer.Labels...) {
		usual, isObject := cmp.Or(ofDefault, "cost"), i == 0 && m.gid == 0
		if isObject { // an object's "cost" could be its price in a shop
			usual = ofDefault
		}
		found = cmp.Or(found, property(label.Properties, ofClass), property(label.Properties, usual))
		for _, p := range label.Properties {
			if isNumber(p.Value) && !l.reads(p.Name) && (!isObject && holdsCosts(p.Name) || strings.EqualFold(p.Name, "cost")) {
				unread = append(unread, p.Name)
			}
		}
	}
	return found, unread
}

// checkProperty refuses a cost property that nothing has.
func (l *Legend) checkProperty(name string) {
	labels, others := slices.Clip(l.Map.level.Labels), set{}
	for _, layer := range l.Map.level.Layers {
		for _, o := range layer.Objects {
			labels = append(labels, o.Label)
		}
	}
	for _, label := range labels {
		if property(label.Properties, name) != nil {
			return
		}
		for _, p := range label.Properties {
			others[p.Name] = true
		}
	}
	l.notOnMap("nothing on the map has the property", []string{name}, sortedKeys(others))
}

// unpricedTiles is the error of a Tiled map on which some square has no cost.
func (l *Legend) unpricedTiles() *diag.Error {
	names := sortedKeys(l.needed)
	if slices.ContainsFunc(l.Terrains, func(t Terrain) bool { return !l.needed[t.Name] && !isPriced(t.Costs[0]) }) {
		names = l.offered() // nothing has a price
	}
	err := l.Map.errorf("%w", &UnpricedError{names, l})
	if l.needed[borderName] {
		return err.Hint("a line runs between two squares, and only a whole square can be a wall").
			Suggest("close the squares on both sides with", "cost", borderName+"=wall").Suggest("or ignore such lines with", "cost", borderName+"=skip")
	}
	for _, property := range sortedKeys(l.unread)[:min(len(l.unread), 5)] {
		err.Suggest("the map's own costs may be read with", "cost-property", property)
	}
	if err.Suggest("price a name, as with", "cost", names[0]+"=1"); len(l.needed) > 0 {
		err.Suggest("take the price of what lies below with", "cost", sortedKeys(l.needed)[0]+"=skip").Suggest("or for all that are left,", "cost", restName+"=skip")
	}
	return err
}
