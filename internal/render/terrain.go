package render

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"example.com/muster"
	"example.com/muster/maps"
)

const (
	mostStyles   = 12 // for priced terrains; more are merged by cost, and then into bands of cost
	mostUnpriced = 20 // the commonest unpriced terrains get a style each
	namesInKey   = 3  // for one style
	costBands    = 24
)

// A terrainKey gives the terrains of a map a few styles, and says what each means.
type terrainKey struct {
	legend  *maps.Legend
	classes []muster.Class // whose costs are shown
	styles  []*terrainStyle
	byIndex []*terrainStyle // for each of the legend's terrains
	radius  *terrainStyle   // for open terrain that --radius closes; nil without one

	// bands holds the costs, for the first class, at which the bands start, and
	// then the greatest. It is nil if the terrains are few enough to be named.
	bands []float64
}

// A terrainStyle is how one or more terrains are shown.
type terrainStyle struct {
	names   []string  // the first few: one more than the key shows
	costs   []float64 // for the key's classes; nil for a band
	squares int
	wall    bool // to all those classes
	symbol  string
	colour  color.NRGBA
}

// classes returns those that the pieces have, or else the default.
func (s *Scene) classes() []muster.Class {
	var classes []muster.Class
	for _, piece := range s.Problem.Pieces {
		if !slices.Contains(classes, piece.Class) {
			classes = append(classes, piece.Class)
		}
	}
	if slices.Sort(classes); classes == nil {
		return []muster.Class{0}
	}
	return classes
}

func newTerrainKey(legend *maps.Legend, classes []muster.Class) *terrainKey {
	k := &terrainKey{legend: legend, classes: classes}
	if !k.groupBy(true) && !k.groupBy(false) {
		k.groupInBands()
	}
	k.chooseSymbols()
	k.chooseColours()
	if legend.Rules.Radius > 0 {
		k.radius = &terrainStyle{names: []string{"too near a wall"}, wall: true, symbol: "#", colour: radiusColour}
		k.styles = append(k.styles, k.radius)
	}
	return k
}

func isWall(cost float64) bool { return math.IsInf(cost, 1) }

func isUnpriced(costs []float64) bool { return slices.ContainsFunc(costs, math.IsNaN) }

// groupBy gives one style to the terrains of the same costs and, if asked, the
// same name. It reports false if that takes too many.
func (k *terrainKey) groupBy(name bool) bool {
	terrains := k.legend.Terrains
	k.styles, k.byIndex = nil, make([]*terrainStyle, len(terrains))
	byLikeness := map[string]*terrainStyle{}
	priced, commonUnpriced := 0, greatest(len(terrains), mostUnpriced, func(i int) int64 {
		if !isUnpriced(terrains[i].Costs) {
			return 0
		}
		return int64(terrains[i].Count)
	})
	for i, terrain := range terrains {
		var costs []float64
		for _, class := range k.classes {
			costs = append(costs, terrain.Costs[class])
		}
		likeness := fmt.Sprint(costs)
		if isUnpriced(costs) && !slices.Contains(commonUnpriced, i) {
			likeness = "unpriced"
		} else if isUnpriced(costs) || name {
			likeness += terrain.Name
		}
		style := byLikeness[likeness]
		if style == nil {
			style = &terrainStyle{costs: costs, wall: isWall(slices.Min(costs))}
			byLikeness[likeness], k.styles = style, append(k.styles, style)
			if !isUnpriced(costs) {
				priced++
			}
		}
		if priced > mostStyles {
			return false
		}
		k.assign(i, style)
	}
	slices.SortStableFunc(k.styles, func(a, b *terrainStyle) int { return slices.Compare(a.costs, b.costs) })
	return true
}

// groupInBands cuts the costs of the first class into bands of about equal area,
// so that a few very dear squares do not flatten all the rest.
func (k *terrainKey) groupInBands() {
	terrains := k.legend.Terrains
	k.styles, k.classes = nil, k.classes[:1]
	cost := func(i int) float64 { return terrains[i].Costs[k.classes[0]] }
	wall := &terrainStyle{costs: []float64{math.Inf(1)}, wall: true}
	unpriced := &terrainStyle{costs: []float64{math.NaN()}}
	var open []int
	area := 0
	for i := range terrains {
		switch {
		case isWall(cost(i)):
			k.assign(i, wall)
		case math.IsNaN(cost(i)):
			k.assign(i, unpriced)
		default:
			open, area = append(open, i), area+terrains[i].Count
		}
	}
	slices.SortFunc(open, func(i, j int) int { return cmp.Compare(cost(i), cost(j)) })
	for n, i := range open {
		if n == 0 || cost(i) > cost(open[n-1]) && k.styles[len(k.styles)-1].squares*costBands >= area {
			k.styles, k.bands = append(k.styles, &terrainStyle{}), append(k.bands, cost(i))
		}
		k.assign(i, k.styles[len(k.styles)-1])
	}
	if open != nil {
		k.bands = append(k.bands, cost(open[len(open)-1]))
	}
	for _, style := range []*terrainStyle{unpriced, wall} {
		if style.names != nil {
			k.styles = append(k.styles, style)
		}
	}
}

func (k *terrainKey) assign(index int, style *terrainStyle) {
	terrain := k.legend.Terrains[index]
	k.byIndex[index] = style
	style.squares += terrain.Count
	if len(style.names) <= namesInKey && !slices.Contains(style.names, terrain.Name) {
		style.names = append(style.names, terrain.Name)
	}
}

// at returns the style of a square.
func (k *terrainKey) at(square muster.Square) *terrainStyle {
	style := k.byIndex[k.legend.At(square)]
	if k.radius != nil && !style.wall && !slices.ContainsFunc(k.classes, func(c muster.Class) bool { return !isWall(k.legend.Cost(square, c)) }) {
		return k.radius
	}
	return style
}

// varies reports whether the open squares differ in cost.
func (k *terrainKey) varies() bool {
	open := slices.DeleteFunc(slices.Clone(k.styles), func(s *terrainStyle) bool { return s.wall })
	return k.bands != nil || slices.ContainsFunc(open, func(s *terrainStyle) bool { return !slices.Equal(s.costs, open[0].costs) })
}

// named returns the styles that a key lists one by one: all but the bands.
func (k *terrainKey) named() []*terrainStyle { return k.styles[max(len(k.bands)-1, 0):] }
