package render

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/muster"
	"example.com/muster/internal/plain"
)

// spareSymbols are the characters that may stand for terrains. The first twelve run from light to dark,
// for bands of cost.
const spareSymbols = `.,:;-=+*ox%$"^'~!abcdefghijklmnpqrstuvwyz0123456789`

// chooseSymbols keeps a drawing's own characters, or a name's initial, where it
// can. Capitals and brackets are kept for the pieces and the answer.
func (k *terrainKey) chooseSymbols() {
	free := spareSymbols
	take := func(style *terrainStyle, symbol string) {
		if style.symbol == "" && len(symbol) == 1 && strings.Contains(free, symbol) {
			style.symbol, free = symbol, strings.Replace(free, symbol, "", 1)
		}
	}
	for _, style := range k.styles {
		switch {
		case style.wall:
			style.symbol = "#"
		case isUnpriced(style.costs) && (k.banded || len(style.names) > 1):
			style.symbol = "?"
		case k.banded:
			take(style, free[:1])
		case len(style.names) == 1:
			take(style, style.names[0])
		}
	}
	if i := slices.IndexFunc(k.styles, func(s *terrainStyle) bool { return !isUnpriced(s.costs) }); i >= 0 {
		take(k.styles[i], ".") // the cheapest
	}
	for _, style := range k.styles {
		if name := style.label(); name != "" && unicode.IsLetter(rune(name[0])) {
			take(style, strings.ToLower(name[:1]))
		}
		take(style, free[:1])
	}
}

// lines explain the symbols of the open terrain, if it varies.
func (k *terrainKey) lines() []string {
	var entries []string
	for _, style := range k.styles {
		if !style.wall && k.varies() {
			entries = append(entries, style.symbol+" "+style.entry(style.symbol))
		}
	}
	return fillLines(entries)
}

// label names the style's terrains. It leaves out a name that says no more than the cost does.
func (s *terrainStyle) label() string {
	var names []string
	for _, name := range s.names {
		cost, err := strconv.ParseFloat(name, 64)
		isCost := err == nil && slices.Contains(s.costs, cost) || s.wall && (name == "#" || strings.EqualFold(name, "wall"))
		if !isCost && name != "." && !s.band {
			names = append(names, plain.Clip(terrainName(name), longestName))
		}
	}
	if len(names) > namesInKey {
		names[namesInKey] = "…"
	}
	return strings.Join(names, ", ")
}

// entry is a style's line in a key, such as "Forest: 2, horse 3". It does not repeat the symbol that stands before it.
func (s *terrainStyle) entry(symbol string) string {
	label, first := s.label(), s.costs[0]
	if label == symbol {
		label = ""
	}
	_, notNumber := strconv.ParseFloat(label, 64)
	switch {
	case !isWall(first) && !math.IsNaN(first) && (label == "" || notNumber == nil): // "10: 2" would not say which is the cost
		return strings.TrimSpace(label + " costs " + s.price)
	case label == "":
		return s.price
	}
	return label + ": " + s.price
}

// costsText gives the first class's cost, and then those that differ from it: "2, horse 3".
func (s *terrainStyle) costsText(names []string, classes []muster.Class) string {
	first := terrainCost(s.costs[0])
	differs := func(cost float64) bool { return cmp.Compare(cost, s.costs[0]) != 0 } // unlike !=, this takes NaN
	if s.band {
		first = "up to " + first
	}
	if classes[0] != 0 && (s.band || slices.ContainsFunc(s.costs, differs)) {
		first = className(names, classes[0]) + " " + first
	}
	parts := []string{first}
	for i, cost := range s.costs[1:] {
		if differs(cost) {
			parts = append(parts, className(names, classes[i+1])+" "+terrainCost(cost))
		}
	}
	return plain.Clip(strings.Join(parts, ", "), 2*longestName)
}

func terrainCost(cost float64) string {
	switch {
	case isWall(cost):
		return "wall"
	case math.IsNaN(cost):
		return "unpriced"
	}
	return plain.Number(cost)
}

// terrainName returns a name fit to show. A raster's names are numbers or ranges with all their digits, so
// it rounds them.
func terrainName(name string) string {
	ends := strings.Split(name, " to ")
	for i, end := range ends {
		if n, err := strconv.ParseFloat(end, 64); err == nil && strings.ContainsAny(end, ".+-") {
			ends[i] = plain.Number(n)
		}
	}
	return plain.Text(strings.Join(ends, " to "))
}

func className(names []string, class muster.Class) string {
	return plain.Clip(plain.Text(names[class]), longestName)
}
