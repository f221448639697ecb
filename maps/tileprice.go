package maps

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/spell"
	"example.com/muster/maps/internal/tiled"
)

// wallNames are walls on a Tiled map, unless the table says otherwise.
var wallNames = []string{"wall", "walls", "solid", "blocked", "collides", "collision", "collisions"}

func isWallName(name string) bool { return slices.Contains(wallNames, strings.ToLower(name)) }

// noTile is the terrain of a square that no layer covers.
const noTile = "(no tile)"

// A tilePrice is what a tile costs a class, and the name by which it does.
type tilePrice struct {
	cost    float64
	name    string
	assumed bool // it is a wall by its name alone
}

// priceTiles fills the legend of a Tiled map. The topmost tile that has a price
// decides a square; if none has, it costs 1.
func (l *Legend) priceTiles() *diag.Error {
	prices, err := l.tilePrices()
	if err != nil {
		return err
	}
	m, level := l.Map, l.Map.level
	fallback := unpriced // on a map where nothing has a price
	if slices.ContainsFunc(slices.Concat(prices...), func(p tilePrice) bool { return isPriced(p.cost) }) {
		fallback = 1
	}
	lines, assumed, shown := map[string]int32{}, map[string]bool{}, map[[2]string]bool{}
	for _, index := range m.inOrder() {
		t := Terrain{Name: noTile, First: m.squareOf(int(m.terrains[index].first)), Costs: slices.Repeat([]float64{wall}, len(l.Classes))}
		var names []string
		for class := 0; class < len(l.Classes) && index > 0; class++ {
			tile := level.decider(uint32(index), prices[class])
			price := prices[class][tile]
			if t.Costs[class] = firstPriced(price.cost, fallback); class == 0 {
				t.Name, names = price.name, level.shown(l.tileNames[tile])
			}
			if price.assumed {
				assumed[price.name] = true
			}
		}
		key := fmt.Sprint(t.Name, t.Costs)
		if _, known := lines[key]; !known {
			lines[key], l.Terrains = int32(len(l.Terrains)), append(l.Terrains, t)
		}
		l.indexes[index] = lines[key]
		line := &l.Terrains[lines[key]]
		line.Count += int(m.terrains[index].count)
		for _, name := range names {
			if name != "" && name != line.Name && !shown[[2]string{key, name}] {
				line.Also, shown[[2]string{key, name}] = append(line.Also, name), true
			}
		}
	}
	if len(assumed) > 0 {
		names := slices.Sorted(maps.Keys(assumed))
		l.note("tiles called %s are walls, as nothing gives them a price", plain.List(names))
	}
	return nil
}

// nameTiles lists the names of each tile in the order in which they count: its gid
// first, and its layer's name last. Text that holds a number is no name, as it would
// be mistaken for a gid; and in old files a Boolean is text.
func (l *Legend) nameTiles() {
	for _, t := range l.Map.level.tiles {
		var flags, texts []string
		for _, p := range t.Properties {
			_, isNumber := parseNumber(p.Value)
			switch isText := p.Type == "" || p.Type == "string"; {
			case p.Value == "true" && (isText || p.Type == "bool"):
				flags = append(flags, p.Name)
			case isText && !isNumber && p.Value != "false" && !l.holdsCosts(p.Name):
				texts = append(texts, p.Value)
			}
		}
		names := slices.Concat([]string{strconv.Itoa(int(t.gid)), t.Class}, flags, texts, []string{t.layer})
		for i, name := range names {
			names[i] = canonical(name)
		}
		l.tileNames = append(l.tileNames, names)
	}
}

// shown returns the names of a tile that are worth showing, the best first. Its gid
// is one only if it has no name of its own, and the best if there is but one layer.
func (l *level) shown(names []string) []string {
	gid, own, layer := names[0], names[1:len(names)-1], names[len(names)-1]
	switch {
	case cmp.Or(own...) != "":
		return names[1:]
	case l.layers == 1:
		return []string{gid, layer}
	}
	return []string{layer, gid}
}

// holdsCosts keeps the "wall" in one class's cost from being a name, and so a wall to all.
func (l *Legend) holdsCosts(property string) bool {
	for _, name := range l.Rules.CostProperties {
		if strings.EqualFold(name, property) {
			return true
		}
	}
	return strings.HasSuffix(strings.ToLower(property), "cost")
}

// decider returns the topmost tile of a stack that has a price, or else the topmost.
func (l *level) decider(index uint32, prices []tilePrice) uint32 {
	for s := index; s != 0; s = l.stacks[s].below {
		if isPriced(prices[l.stacks[s].tile].cost) {
			return l.stacks[s].tile
		}
	}
	return l.stacks[index].tile
}

// tilePrices returns a price by class, then by tile.
func (l *Legend) tilePrices() ([][]tilePrice, *diag.Error) {
	properties := make([]string, len(l.Classes))
	for _, class := range slices.Sorted(maps.Keys(l.Rules.CostProperties)) {
		properties[classNumber(l.Classes, class)] = l.Rules.CostProperties[class]
		l.noteMissingProperty(l.Rules.CostProperties[class])
	}
	prices := make([][]tilePrice, len(l.Classes))
	for class := range prices {
		for i, t := range l.Map.level.tiles {
			price := l.priceByName(l.tileNames[i], class)
			own := cmp.Or(property(t.Properties, properties[class]), property(t.Properties, cmp.Or(properties[0], "cost")))
			if own != nil && !isPriced(price.cost) {
				var err error
				if price.cost, err = parseCost(own.Value, '.'); err != nil {
					return nil, errorInTiled(own.Place, fmt.Errorf("the property %s: %w", plain.Quote(own.Name), err)).
						Suggest("overrule it, as with", "cost", fmt.Sprint(t.gid, "=1"))
				}
			}
			prices[class] = append(prices[class], price)
		}
	}
	return prices, nil
}

// priceByName tries the tile's own names and then its layer's, so that pricing a
// layer does not open the walls in it. If none has a price, the name is the one
// that describes the tile best.
func (l *Legend) priceByName(names []string, class int) tilePrice {
	layer := len(names) - 1
	for _, names := range [][]string{names[:layer], names[layer:]} {
		for _, name := range names {
			if cost := l.prices.cost(name, class); isPriced(cost) {
				return tilePrice{cost: cost, name: name}
			}
		}
		if i := slices.IndexFunc(names, isWallName); i >= 0 {
			return tilePrice{cost: wall, name: names[i], assumed: true}
		}
	}
	return tilePrice{cost: unpriced, name: cmp.Or(cmp.Or(l.Map.level.shown(names)...), names[0])}
}

// property returns the first of that name that has a value, or nil.
func property(properties []tiled.Property, name string) *tiled.Property {
	for i, p := range properties {
		if name != "" && p.Value != "" && strings.EqualFold(p.Name, name) {
			return &properties[i]
		}
	}
	return nil
}

// noteMissingProperty points out a cost property that may be mistyped. It is no
// error, since one level may use none of the tiles that have it.
func (l *Legend) noteMissingProperty(name string) {
	var names []string
	for _, t := range l.Map.level.tiles {
		if property(t.Properties, name) != nil {
			return
		}
		for _, p := range t.Properties {
			names = append(names, p.Name)
		}
	}
	if names == nil {
		l.note("no tile on the map has the property %s", plain.Quote(name))
	} else {
		l.note("no tile on the map has the property %s; the nearest is %s", plain.Quote(name), plain.Quote(spell.Nearest(name, names)))
	}
}
