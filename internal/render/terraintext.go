package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
)

const (
	bandSymbols  = ".,:;=+*%" // from cheap to dear
	spareSymbols = `,:;=+*%"^'~!$abcdefghijklmnopqrstuvwxyz.0123456789`
)

// chooseSymbols keeps a drawing's own characters, or a name's initial, where it
// can. Capitals and brackets are kept for the pieces and the answer.
func (k *terrainKey) chooseSymbols() {
	free := spareSymbols
	take := func(style *terrainStyle, symbol string) {
		if style.symbol == "" && len(symbol) == 1 && strings.Contains(free, symbol) {
			style.symbol, free = symbol, strings.Replace(free, symbol, "", 1)
		}
	}
	for i, style := range k.styles {
		switch {
		case style.wall:
			style.symbol = "#"
		case isUnpriced(style.costs) && (k.bands != nil || len(style.names) > 1):
			style.symbol = "?"
		case k.bands != nil:
			style.symbol = string(bandSymbols[i*len(bandSymbols)/(len(k.bands)-1)])
		case len(style.names) == 1:
			take(style, style.names[0])
		}
	}
	if i := slices.IndexFunc(k.styles, func(s *terrainStyle) bool { return !isUnpriced(s.costs) }); i >= 0 {
		take(k.styles[i], ".") // the cheapest
	}
	for _, style := range k.styles {
		if name := style.label(); name != "" && (name[0] < '0' || name[0] > '9') {
			take(style, strings.ToLower(name[:1]))
		}
		take(style, free[:1])
	}
}

// terrainKeyLines explain the symbols of the open terrain, if it varies.
func (v view) terrainKeyLines() []string {
	k := v.terrain
	if k == nil || !k.varies() {
		return nil
	}
	var entries []string
	if k.bands != nil {
		entries = append(entries, fmt.Sprintf("%s %s, from %v to %v", bandSymbols, k.bandsMeaning(), k.bands[0], k.bands[len(k.bands)-1]))
	}
	for _, style := range k.named() {
		if !style.wall {
			entries = append(entries, k.symbolMeaning(style))
		}
	}
	return fillLines(entries, "   ")
}

// label names the style's terrains. It leaves out a name that says no more than the cost does.
func (s *terrainStyle) label() string {
	var names []string
	for _, name := range s.names {
		cost, err := strconv.ParseFloat(name, 64)
		isCost := err == nil && slices.Contains(s.costs, cost) || s.wall && (name == "#" || strings.EqualFold(name, "wall"))
		if !isCost && name != "." {
			names = append(names, plain.Clip(plain.Text(name), longestName))
		}
	}
	if len(names) > namesInKey {
		names[namesInKey] = "…"
	}
	return strings.Join(names, ", ")
}

// meaning is a style's entry in a picture's key, such as "Forest: 2, horse 3".
func (k *terrainKey) meaning(style *terrainStyle) string {
	if style == k.radius {
		return style.label()
	}
	return k.entry(style.label(), style)
}

// symbolMeaning is a style's entry in a diagram's key, which starts with its symbol.
func (k *terrainKey) symbolMeaning(style *terrainStyle) string {
	label := style.label()
	if label == style.symbol {
		label = ""
	}
	return style.symbol + " " + k.entry(label, style)
}

func (k *terrainKey) entry(label string, style *terrainStyle) string {
	costs, first := k.costsText(style), style.costs[0]
	_, notNumber := strconv.ParseFloat(label, 64)
	switch {
	case !isWall(first) && !math.IsNaN(first) && (label == "" || notNumber == nil): // "10: 2" would not say which is the cost
		return strings.TrimSpace(label + " costs " + costs)
	case label == "":
		return costs
	}
	return label + ": " + costs
}

// costsText gives the first class's cost, and then those that differ from it: "2, horse 3".
func (k *terrainKey) costsText(style *terrainStyle) string {
	first := style.costs[0]
	differs := func(cost float64) bool { return cmp.Compare(cost, first) != 0 } // unlike !=, this takes NaN
	if !slices.ContainsFunc(style.costs, differs) {
		return terrainCost(first)
	}
	var parts []string
	for i, cost := range style.costs {
		if class := k.classes[i]; class == 0 {
			parts = append(parts, terrainCost(cost))
		} else if k.classes[0] != 0 || differs(cost) {
			parts = append(parts, className(k.legend.Classes, class)+" "+terrainCost(cost))
		}
	}
	return plain.Clip(strings.Join(parts, ", "), 2*longestName)
}

// bandsMeaning introduces the range of the bands.
func (k *terrainKey) bandsMeaning() string {
	if class := k.classes[0]; class != 0 {
		return "a square's cost for " + className(k.legend.Classes, class)
	}
	return "a square's cost"
}

func terrainCost(cost float64) string {
	switch {
	case isWall(cost):
		return "wall"
	case math.IsNaN(cost):
		return "unpriced"
	}
	return fmt.Sprint(cost)
}

func className(names []string, class muster.Class) string {
	return plain.Clip(plain.Text(names[class]), longestName)
}
