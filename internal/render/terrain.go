package render

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/slice"
	"example.com/muster/maps"
)

const (
	mostStyles   = 12 // for priced terrains; beyond this, similar costs share a style
	mostUnpriced = 20 // the commonest unpriced terrains get a style each, and the rest share one
	namesInKey   = 3  // for one style
)

// A terrainKey gives the squares of a board a few styles, and says what each means.
type terrainKey struct {
	styles    []*terrainStyle // the unpriced ones, and then from cheap to dear
	at        func(muster.Square) *terrainStyle
	byTerrain []*terrainStyle // for each of a map's terrains
	banded    bool            // a style stands for a range of costs
	varies    bool            // the open squares differ in cost
}

// A terrainStyle is how one or more terrains are shown.
type terrainStyle struct {
	shade
	symbol string
	wall   bool // to all the classes that are shown

	terrains []int     // their indexes on the map
	costs    []float64 // by class; in a band, the greatest
	squares  int
	label    string // the terrains' names, unless they say no more than the price does
	price    string // the costs in words
}

// plainKey is for a board that has no map.
func plainKey(b *muster.Board) *terrainKey {
	open := &terrainStyle{shade: shade{colour: lightSquare}, symbol: "."}
	wall := &terrainStyle{shade: shade{colour: wallColour, meaning: "wall"}, symbol: "#", wall: true}
	k := &terrainKey{styles: []*terrainStyle{open}, at: func(at muster.Square) *terrainStyle {
		if b.IsWall(at) {
			return wall
		}
		return open
	}}
	if b.HasWalls() {
		k.styles = append(k.styles, wall)
	}
	return k
}

// mapKey shows what a map's terrains cost those classes. Each terrain has its own style if there are few.
// Otherwise those of one cost share a style, and if that is not enough, those of similar costs.
func mapKey(legend *maps.Legend, classes []muster.Class) *terrainKey {
	var priced, unpriced []*terrainStyle
	area := 0 // of the open, priced terrains
	named := map[string]*terrainStyle{}
	for i, terrain := range legend.Terrains {
		costs := slice.Map(classes, func(class muster.Class) float64 { return terrain.Costs[class] })
		s := &terrainStyle{terrains: []int{i}, costs: costs, squares: terrain.Count, wall: isWall(slices.Min(costs))}
		area += either(s.wall || isUnpriced(costs), 0, s.squares)
		switch twin := named[terrain.Name]; {
		case twin != nil && slices.Compare(twin.costs, costs) == 0: // they differ only for other classes
			twin.terrains, twin.squares = append(twin.terrains, i), twin.squares+s.squares
		case isUnpriced(costs):
			unpriced, named[terrain.Name] = append(unpriced, s), s
		default:
			priced, named[terrain.Name] = append(priced, s), s
		}
	}
	order := func(a, b *terrainStyle) int { return cmp.Or(slices.Compare(a.costs, b.costs), b.squares-a.squares) }
	slices.SortStableFunc(unpriced, order)
	slices.SortStableFunc(priced, order)
	if len(unpriced) > mostUnpriced {
		unpriced = merge(unpriced, func(before, _ *terrainStyle) bool { return before == unpriced[mostUnpriced] })
	}
	if len(priced) > mostStyles {
		priced = merge(priced, func(a, b *terrainStyle) bool { return slices.Equal(a.costs, b.costs) })
	}
	k := &terrainKey{byTerrain: make([]*terrainStyle, len(legend.Terrains)), banded: len(priced) > mostStyles}
	if k.banded && len(classes) > 1 { // bands follow one class
		return mapKey(legend, classes[:1])
	} else if k.banded {
		// The bands cover about equal areas. With equal ranges, a few dear squares would push all the rest into one.
		priced = merge(priced, func(band, next *terrainStyle) bool { return !next.wall && band.squares*mostStyles < area })
	}
	k.styles = append(unpriced, priced...)
	for _, style := range k.styles {
		k.describe(style, legend, classes)
		k.varies = k.varies || k.banded || !style.wall && !slices.Equal(style.costs, k.styles[0].costs)
		for _, i := range style.terrains {
			k.byTerrain[i] = style
		}
	}
	k.chooseSymbols(legend)
	k.chooseColours(legend)

	k.at = func(at muster.Square) *terrainStyle { return k.byTerrain[legend.At(at)] }
	if own := k.at; legend.Rules.Radius > 0 || legend.Rules.Radii != nil {
		near := &terrainStyle{shade: shade{colour: radiusColour, meaning: "too near a wall"}, symbol: "#", wall: true}
		k.styles, k.at = append(k.styles, near), func(at muster.Square) *terrainStyle {
			open := slices.ContainsFunc(classes, func(c muster.Class) bool { return !isWall(legend.Cost(at, c)) })
			return either(open || own(at).wall, own(at), near)
		}
	}
	return k
}

// merge adds each style to the one before it, if it belongs there.
func merge(styles []*terrainStyle, belongs func(before, next *terrainStyle) bool) (merged []*terrainStyle) {
	for _, next := range styles {
		if merged == nil || !belongs(merged[len(merged)-1], next) {
			merged = append(merged, next)
			continue
		}
		s := merged[len(merged)-1]
		s.terrains, s.squares, s.costs = append(s.terrains, next.terrains...), s.squares+next.squares, next.costs
	}
	return merged
}

func isWall(cost float64) bool { return math.IsInf(cost, 1) }

func isUnpriced(costs []float64) bool { return slices.ContainsFunc(costs, math.IsNaN) }

// isBand reports whether a style also stands for the costs down to the style before.
func (k *terrainKey) isBand(s *terrainStyle) bool { return k.banded && !s.wall && !isUnpriced(s.costs) }

// describe gives a style its words. Its price is the first class's cost and then those that differ: "2, horse 3".
func (k *terrainKey) describe(s *terrainStyle, legend *maps.Legend, classes []muster.Class) {
	var names, others []string
	for _, i := range first(s.terrains, namesInKey+1) {
		name := terrainName(legend.Terrains[i].Name)
		cost, err := strconv.ParseFloat(legend.Terrains[i].Name, 64)
		isPrice := err == nil && slices.Contains(s.costs, cost) ||
			s.wall && (name == "#" || strings.EqualFold(name, "wall"))
		if !isPrice && name != "." && !k.isBand(s) && !slices.Contains(names, shown(name)) {
			names = append(names, shown(name))
		}
	}
	s.label = strings.Join(first(names, namesInKey), ", ") + when(len(names) > namesInKey, ", …")
	for i, cost := range s.costs {
		if cmp.Compare(cost, s.costs[0]) != 0 { // unlike !=, this takes NaN
			others = append(others, shown(legend.Classes[classes[i]])+" "+terrainCost(cost))
		}
	}
	whose := when(classes[0] != 0 && (k.isBand(s) || others != nil), "%s ", shown(legend.Classes[classes[0]]))
	s.price = whose + when(k.isBand(s), "up to ") + terrainCost(s.costs[0])
	s.price = plain.Clip(join(", ", s.price, strings.Join(others, ", ")), 2*longestName)
	s.meaning = s.entry(s.label)
}

// entry is a style's line in a key, such as "Forest: 2, horse 3".
func (s *terrainStyle) entry(label string) string {
	_, notNumber := strconv.ParseFloat(label, 64)
	if s.costs[0] < math.Inf(1) && (label == "" || notNumber == nil) { // "10: 2" would not say which is the cost
		return join(" ", label, "costs", s.price)
	}
	return join(": ", label, s.price)
}

// entries explain the symbols of the open terrain, if it varies.
func (k *terrainKey) entries() (entries []string) {
	for _, s := range k.styles {
		if k.varies && !s.wall {
			entries = append(entries, s.symbol+" "+s.entry(either(s.label == s.symbol, "", s.label)))
		}
	}
	return entries
}

func terrainCost(cost float64) string {
	return either(isWall(cost), "wall", either(math.IsNaN(cost), "unpriced", plain.Number(cost)))
}

// terrainName rounds a raster's names, which are numbers or ranges with all their digits.
func terrainName(name string) string {
	ends := strings.Split(name, " to ")
	for i, end := range ends {
		if n, err := strconv.ParseFloat(end, 64); err == nil && strings.ContainsAny(end, ".+-") {
			ends[i] = plain.Number(n)
		}
	}
	return strings.Join(ends, " to ")
}

// chooseSymbols keeps a drawing's own characters, or a name's initial, where it
// can. Capitals and brackets are kept for the pieces and the answer.
func (k *terrainKey) chooseSymbols(legend *maps.Legend) {
	free := `.,:;-=+*ox%$"^'~!abcdefghijklmnpqrstuvwyz0123456789` // the first twelve run from light to dark, for bands
	take := func(style *terrainStyle, symbol string) {
		if style.symbol == "" && len(symbol) == 1 && strings.Contains(free, symbol) {
			style.symbol, free = symbol, strings.Replace(free, symbol, "", 1)
		}
	}
	for _, style := range k.styles {
		switch {
		case style.wall:
			style.symbol = "#"
		case isUnpriced(style.costs) && (k.banded || len(style.terrains) > 1):
			style.symbol = "?"
		case k.banded:
			take(style, free[:1])
		case len(style.terrains) == 1:
			take(style, legend.Terrains[style.terrains[0]].Name)
		}
	}
	if i := slices.IndexFunc(k.styles, func(s *terrainStyle) bool { return !isUnpriced(s.costs) }); i >= 0 {
		take(k.styles[i], ".") // the cheapest
	}
	free = strings.TrimPrefix(free, ".") // anything else would pass for open ground
	for _, style := range k.styles {
		if name := strings.ToLower(style.label); name >= "a" {
			take(style, name[:1])
		}
		take(style, free[:1])
	}
}

// commonest returns the style that covers most of a patch. A wall must cover two thirds to win, so that
// narrow passages still show.
func (k *terrainKey) commonest(patch image.Rectangle) *terrainStyle {
	if len(k.styles) == 1 { // an open board may be far too large to count
		return k.styles[0]
	}
	counts, walls := make([]int, len(k.styles)), 0
	for at := range SquaresIn(patch) {
		style := k.at(at)
		if counts[slices.Index(k.styles, style)]++; style.wall {
			walls++
		}
	}
	for i, style := range k.styles {
		if style.wall != (3*walls > 2*patch.Dx()*patch.Dy()) {
			counts[i] = 0
		}
	}
	return k.styles[slices.Index(counts, slices.Max(counts))]
}
