package app

import (
	"math"
	"slices"
	"unicode"

	"example.com/muster"
	"example.com/muster/internal/render"
	"example.com/muster/maps"
)

// prices are one terrain's costs by class, each a number or "wall".
type prices map[string]any

func (p prices) put(class string, cost float64) {
	if p[class] = cost; math.IsInf(cost, 1) {
		p[class] = "wall"
	}
}

// A label is how the page shows a terrain. Without a colour it goes by the cost.
type label struct {
	Name   string `json:"name"`
	Colour string `json:"colour,omitempty"`
}

// The page holds a square as one UTF-16 unit. Terrains with longer names get
// ASCII, which is the quickest to read, and when that runs out the ideographs.
const (
	spareASCII     = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!$%()*+-/:=?@^_|~"
	firstIdeograph = 0x4e00
	maxTerrains    = 20_000
)

// paint fills in the rows, the costs and the legend of a position on a map.
func (p *position) paint(l *maps.Legend) error {
	if len(l.Terrains) > maxTerrains || slices.ContainsFunc(l.Terrains, func(t maps.Terrain) bool { return t.Range }) {
		return pastLimit("terrains on the page", maxTerrains)
	}
	p.Costs, p.Legend = map[string]prices{}, map[string]label{}
	c := painter{position: p, legend: l, symbols: map[variant]rune{}}
	for _, ownSymbols := range []bool{true, false} { // first, so that no other terrain takes them
		for i, t := range l.Terrains {
			if isSymbol(t.Name) == ownSymbols {
				c.symbolOf(variant{terrain: i})
			}
		}
	}
	row := make([]rune, p.Width)
	for square := range squaresOf(p.Width, p.Height) {
		if row[square.X] = c.symbolOf(c.variantAt(square)); square.X == p.Width-1 {
			p.Rows = append(p.Rows, string(row))
		}
	}
	// A link may price terrains that are not painted yet.
	for name, costs := range l.Rules.Costs {
		if isSymbol(name) && p.Costs[name] == nil {
			p.Costs[name] = prices{}
			for class, cost := range costs {
				p.Costs[name].put(class, cost)
			}
		}
	}
	return nil
}

// A variant is a terrain, less the classes that a radius keeps off it.
type variant struct {
	terrain int
	barred  uint64 // a bit a class
}

// A painter gives each variant on a map a symbol.
type painter struct {
	position *position
	legend   *maps.Legend
	symbols  map[variant]rune
	tried    int // how many spare symbols are taken
}

func (c *painter) variantAt(square muster.Square) variant {
	v := variant{terrain: c.legend.At(square)}
	for class, cost := range c.legend.Terrains[v.terrain].Costs {
		if c.legend.Cost(square, muster.Class(class)) != cost {
			v.barred |= 1 << class
		}
	}
	return v
}

func (c *painter) symbolOf(v variant) rune {
	if symbol, known := c.symbols[v]; known {
		return symbol
	}
	t := c.legend.Terrains[v.terrain]
	wanted, shown := lookOf(t.Name)
	if v.barred != 0 {
		wanted, shown = "", label{t.Name + ", near a wall", "#9a9fa8"}
	}
	symbol := c.freeSymbol(wanted)
	if symbol != t.Name {
		c.position.Legend[symbol] = shown
	}
	c.position.Costs[symbol] = c.pricesOf(v)
	c.symbols[v] = []rune(symbol)[0]
	return c.symbols[v]
}

// pricesOf leaves out a class that pays the default, but the first terrain names
// them all, since a class exists only if something prices it.
func (c *painter) pricesOf(v variant) prices {
	costs, entry := slices.Clone(c.legend.Terrains[v.terrain].Costs), prices{}
	for class, name := range c.legend.Classes {
		if v.barred&(1<<class) != 0 {
			costs[class] = math.Inf(1)
		}
		if class == 0 || costs[class] != costs[0] || len(c.symbols) == 0 && !c.differsSomewhere(class) {
			entry.put(name, costs[class])
		}
	}
	return entry
}

func (c *painter) differsSomewhere(class int) bool {
	return slices.ContainsFunc(c.legend.Terrains, func(t maps.Terrain) bool { return t.Costs[class] != t.Costs[0] })
}

func (c *painter) freeSymbol(wanted string) string {
	for wanted == "" || c.position.Costs[wanted] != nil {
		if wanted = string(rune(firstIdeograph + c.tried)); c.tried < len(spareASCII) {
			wanted = spareASCII[c.tried : c.tried+1]
		}
		c.tried++
	}
	return wanted
}

// lookOf returns the symbol that would suit a terrain, if any, and its label.
func lookOf(name string) (string, label) {
	switch {
	case name == "free" || name == "#ffffff":
		return ".", label{Name: name}
	case name == "occupied" || name == "wall" || name == "#000000":
		return "#", label{Name: name}
	case isSymbol(name):
		return name, label{Name: name}
	}
	return "", label{name, render.ColourOf(name)}
}

// isSymbol reports whether a terrain's name can stand for it in the page's rows.
func isSymbol(name string) bool {
	runes := []rune(name)
	return len(runes) == 1 && runes[0] <= 0xffff && unicode.In(runes[0], unicode.L, unicode.N, unicode.P, unicode.S)
}
