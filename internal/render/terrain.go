package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"example.com/muster"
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
	banded    bool            // a style may stand for a range of costs
}

// A terrainStyle is how one or more terrains are shown.
type terrainStyle struct {
	shade
	symbol string
	price  string // its costs in words
	wall   bool   // to all the classes that are shown

	terrains []int     // their indexes on the map
	names    []string  // the first few: one more than the key shows
	costs    []float64 // by class; in a band, the greatest
	band     bool      // whether it also stands for the costs down to the style before
	squares  int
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

// mapKey shows what a map's terrains cost those classes.
func mapKey(legend *maps.Legend, classes []muster.Class) *terrainKey {
	priced, unpriced := styleEach(legend.Terrains, classes)
	if len(priced) > mostStyles {
		priced = merge(priced, func(a, b *terrainStyle) bool { return slices.Equal(a.costs, b.costs) })
	}
	k := &terrainKey{byTerrain: make([]*terrainStyle, len(legend.Terrains)), banded: len(priced) > mostStyles}
	if k.banded && len(classes) > 1 { // bands follow one class
		return mapKey(legend, classes[:1])
	} else if k.banded {
		priced = inBands(priced)
	}
	if len(unpriced) > mostUnpriced {
		unpriced = merge(unpriced, func(before, _ *terrainStyle) bool { return before == unpriced[mostUnpriced] })
	}
	k.styles = append(unpriced, priced...)
	for _, style := range k.styles {
		style.price = style.costsText(legend.Classes, classes)
		style.meaning = style.entry("")
		for _, i := range style.terrains {
			k.byTerrain[i] = style
		}
	}
	k.chooseSymbols()
	k.chooseColours(legend)

	k.at = func(at muster.Square) *terrainStyle { return k.byTerrain[legend.At(at)] }
	if legend.Rules.Radius > 0 || legend.Rules.Radii != nil {
		closed, own := &terrainStyle{shade: shade{colour: radiusColour, meaning: "too near a wall"}, symbol: "#", wall: true}, k.at
		k.styles, k.at = append(k.styles, closed), func(at muster.Square) *terrainStyle {
			if own(at).wall || slices.ContainsFunc(classes, func(c muster.Class) bool { return !isWall(legend.Cost(at, c)) }) {
				return own(at)
			}
			return closed
		}
	}
	return k
}

// styleEach gives one style to each distinct name and cost. The styles are ordered from cheap to dear, and
// then from common to rare.
func styleEach(terrains []maps.Terrain, classes []muster.Class) (priced, unpriced []*terrainStyle) {
	order := func(a, b *terrainStyle) int {
		return cmp.Or(slices.Compare(a.costs, b.costs), cmp.Compare(a.names[0], b.names[0]))
	}
	var all []*terrainStyle
	for i, terrain := range terrains {
		s := &terrainStyle{terrains: []int{i}, names: []string{terrain.Name}, squares: terrain.Count}
		for _, class := range classes {
			s.costs = append(s.costs, terrain.Costs[class])
		}
		s.wall = isWall(slices.Min(s.costs))
		all = append(all, s)
	}
	slices.SortFunc(all, order)
	all = merge(all, func(a, b *terrainStyle) bool { return order(a, b) == 0 })
	slices.SortStableFunc(all, func(a, b *terrainStyle) int { return cmp.Or(slices.Compare(a.costs, b.costs), b.squares-a.squares) })
	for _, s := range all {
		if isUnpriced(s.costs) {
			unpriced = append(unpriced, s)
		} else {
			priced = append(priced, s)
		}
	}
	return priced, unpriced
}

// inBands merges styles into bands of cost that each cover about the same area. Bands of equal range would
// let a few very dear squares push all the rest into one band.
func inBands(styles []*terrainStyle) []*terrainStyle {
	area := 0
	for _, s := range styles {
		if s.band = !s.wall; s.band {
			area += s.squares
		}
	}
	return merge(styles, func(band, next *terrainStyle) bool { return next.band && band.squares*mostStyles < area })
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
		if len(s.names) <= namesInKey && !slices.Contains(s.names, next.names[0]) {
			s.names = append(s.names, next.names[0])
		}
	}
	return merged
}

func isWall(cost float64) bool { return math.IsInf(cost, 1) }

func isUnpriced(costs []float64) bool { return slices.ContainsFunc(costs, math.IsNaN) }

// varies reports whether the open squares differ in cost.
func (k *terrainKey) varies() bool {
	open := slices.DeleteFunc(slices.Clone(k.styles), func(s *terrainStyle) bool { return s.wall })
	return k.banded || slices.ContainsFunc(open, func(s *terrainStyle) bool { return !slices.Equal(s.costs, open[0].costs) })
}

// commonest returns the style that covers most of a patch. A wall must cover two thirds to win, so that
// narrow passages still show.
func (k *terrainKey) commonest(patch image.Rectangle) *terrainStyle {
	if len(k.styles) == 1 { // an open board may be far too large to count
		return k.styles[0]
	}
	counts, walls := make([]int, len(k.styles)), 0
	for at := range squaresIn(patch) {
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
