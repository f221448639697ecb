package format

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	stdmaps "maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/maps"
)

// writeBoard writes the keys that say what a board is.
func writeBoard(out *bufio.Writer, d *Document, spec *muster.BoardSpec) {
	if b := d.Problem.Board; b.HasTerrain() || b.HasWalls() {
		newKey(d, spec).write(out)
	} else {
		fmt.Fprintf(out, `"width": %d, "height": %d`, spec.Width, spec.Height)
	}
	if spec.Diagonal == math.Sqrt2 {
		out.WriteString(`, "diagonal": "sqrt2"`)
	} else if spec.Diagonal > 1 {
		fmt.Fprintf(out, `, "diagonal": %v`, spec.Diagonal)
	}
	if spec.Charge != muster.ChargeEntered {
		fmt.Fprintf(out, `, "charge": "%v"`, spec.Charge)
	}
	if spec.Scale != 0 && spec.Scale != 1 {
		fmt.Fprintf(out, `, "scale": %s`, plain.Exact(spec.Scale))
	}
	if spec.CellSize != nil {
		var sizes []string
		for y := range spec.Height {
			width, height := spec.CellSize(y)
			sizes = append(sizes, string(appendPoint(nil, width, height)))
		}
		if !slices.ContainsFunc(sizes, func(size string) bool { return size != sizes[0] }) {
			sizes = sizes[:1]
		}
		fmt.Fprintf(out, `, "cellSizes": [%s]`, strings.Join(sizes, ", "))
	}
	if spec.Decimals != nil && (d.Map == nil || d.Map.Rules.Decimals != nil) { // else they follow any later change of the costs
		fmt.Fprintf(out, `, "decimals": %d`, *spec.Decimals)
	}
	if spec.Layout != muster.SquareLayout {
		fmt.Fprintf(out, `, "layout": "%v"`, spec.Layout)
	}
	if !d.HasWorld() {
		return
	}
	f := d.Map.Map.Frame
	fmt.Fprintf(out, `, "coordinates": {"origin": %s, "step": %s, "yUp": %t, "unit": %s`,
		appendPoint(nil, f.X, f.Y), appendPoint(nil, f.StepX, f.StepY), f.YUp, appendString(nil, f.Unit))
	if f.Yaw != 0 {
		fmt.Fprintf(out, `, "yaw": %s`, plain.Exact(f.Yaw))
	}
	if f.Projection != "" {
		fmt.Fprintf(out, `, "projection": %s`, appendString(nil, f.Projection))
	}
	out.WriteByte('}')
}

// Rows are written with one character for each square. A terrain with a longer name is given a spare ASCII
// character, which is the quickest to read, or a CJK ideograph when those run out. With more than
// maxSymbols terrains, rows are arrays.
const (
	spareASCII     = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!$%()*+-/:=?@^_|~"
	firstIdeograph = 0x4e00
	maxSymbols     = 20_000
)

// A key has an entry for each sort of square on a board.
type key struct {
	*Document
	classes []string
	entries []*entry
	byID    map[string]*entry
	id      []byte
}

// An entry stands for the squares of one terrain that have the same costs. A radius can split a terrain
// into two entries.
type entry struct {
	symbol string
	label  maps.Label
	costs  []float64 // by class
}

func newKey(d *Document, spec *muster.BoardSpec) *key {
	k := &key{Document: d, classes: spec.Classes, byID: map[string]*entry{}}
	for y := range spec.Height {
		for x := range spec.Width {
			k.at(muster.Square{X: x, Y: y})
		}
	}
	// A problem may price terrains that no square has yet, as while it is being painted.
	// A Tiled map's table is of tiles and layers, not of terrains.
	if d.Map != nil && d.Problem.Board.HasTerrain() && d.Map.Map.Format != maps.Tiled {
		for _, name := range slices.Sorted(stdmaps.Keys(d.Map.Rules.Costs)) {
			if isSymbol(name) && !slices.ContainsFunc(k.entries, func(e *entry) bool { return e.symbol == name }) {
				k.entries = append(k.entries, &entry{symbol: name, label: d.Map.Map.Labels[name]})
			}
		}
	}
	taken := map[string]bool{"": true}
	var unnamed []*entry
	for _, e := range k.entries {
		if taken[e.symbol] {
			unnamed = append(unnamed, e)
		}
		taken[e.symbol] = true
	}
	for n := 0; len(unnamed) > 0; n++ {
		symbol := "t" + strconv.Itoa(n)
		if len(k.entries) <= maxSymbols {
			if symbol = string(rune(firstIdeograph + n)); n < len(spareASCII) {
				symbol = spareASCII[n : n+1]
			}
		}
		if !taken[symbol] {
			unnamed[0].symbol, unnamed = symbol, unnamed[1:]
		}
	}
	return k
}

// at returns the entry of a square, which it adds the first time.
func (k *key) at(s muster.Square) *entry {
	board, terrain := k.Problem.Board, -1
	if k.Map != nil && board.HasTerrain() {
		terrain = k.Map.At(s)
	}
	k.id = binary.AppendVarint(k.id[:0], int64(terrain))
	for class := range k.classes {
		k.id = binary.LittleEndian.AppendUint64(k.id, math.Float64bits(board.Cost(s, muster.Class(class))))
	}
	if e := k.byID[string(k.id)]; e != nil {
		return e
	}
	e := new(entry)
	for class := range k.classes {
		e.costs = append(e.costs, board.Cost(s, muster.Class(class)))
	}
	if board.IsWall(s) {
		e.symbol = "#"
	} else if slices.Min(e.costs) == 1 && slices.Max(e.costs) == 1 {
		e.symbol = "."
	}
	if terrain >= 0 {
		e.describe(&k.Map.Terrains[terrain])
	}
	k.byID[string(k.id)], k.entries = e, append(k.entries, e)
	return e
}

// describe gives an entry the name, the colour and the symbol of its terrain. The entry keeps the symbol
// "." or "#" only if the terrain is plain floor or wall.
func (e *entry) describe(t *maps.Terrain) {
	e.label = maps.Label{Name: t.Name, Colour: t.Colour}
	switch {
	case t.Range:
		e.symbol, e.label = "", maps.Label{}
	case !slices.Equal(e.costs, t.Costs):
		e.symbol, e.label = "", maps.Label{Name: t.Name + ", near a wall", Colour: "#9a9fa8"}
	case len(t.Also) == 1 && isSymbol(t.Also[0]):
		e.symbol = t.Also[0]
	case isSymbol(t.Name):
		e.symbol = t.Name
	case !slices.Contains([]string{"free", "#ffffff", "occupied", "wall", "#000000"}, t.Name):
		e.symbol = ""
	}
}

// isSymbol reports whether a terrain's name can stand for it in a row, as one unit of UTF-16.
func isSymbol(name string) bool {
	runes := []rune(name)
	return len(runes) == 1 && runes[0] < 0xfffd && unicode.In(runes[0], unicode.L, unicode.N, unicode.P, unicode.S) && !strings.ContainsRune("“”„", runes[0])
}

// write writes the rows, and with terrain the costs and the legend.
func (k *key) write(out *bufio.Writer) {
	board := k.Problem.Board
	out.WriteString(`"rows": [`)
	row := make([]string, board.Width())
	for y := range board.Height() {
		for x := range row {
			row[x] = k.at(muster.Square{X: x, Y: y}).symbol
		}
		text := appendComma(out.AvailableBuffer(), y)
		if len(k.entries) <= maxSymbols {
			out.Write(appendString(text, strings.Join(row, "")))
			continue
		}
		for x, symbol := range row {
			text = appendString(append(text, "[,"[min(x, 1)]), symbol)
		}
		out.Write(append(text, ']'))
	}
	if out.WriteByte(']'); !board.HasTerrain() {
		return
	}
	var costs, legend []byte
	for i, e := range k.entries {
		costs = k.appendCosts(append(appendString(appendComma(costs, i), e.symbol), ": "...), e, i == 0)
		if e.label.Colour != "" || e.label.Name != "" && e.label.Name != e.symbol {
			legend = append(appendString(appendComma(legend, len(legend)), e.symbol), `: {"name": `...)
			if legend = appendString(legend, cmp.Or(e.label.Name, e.symbol)); e.label.Colour != "" {
				legend = appendString(append(legend, `, "colour": `...), e.label.Colour)
			}
			legend = append(legend, '}')
		}
	}
	if fmt.Fprintf(out, `, "costs": {%s}`, costs); legend != nil {
		fmt.Fprintf(out, `, "legend": {%s}`, legend)
	}
}

// appendCosts appends an entry's costs, leaving out each class that pays the default. A class exists only
// if something prices it, so the first entry also lists the classes that never differ from the default.
func (k *key) appendCosts(dst []byte, e *entry, isFirst bool) []byte {
	costs := map[string]float64{}
	for class, cost := range e.costs {
		differs := func(e *entry) bool { return e.costs != nil && e.costs[class] != e.costs[0] }
		if class == 0 {
			costs["default"] = cost
		} else if differs(e) || isFirst && !slices.ContainsFunc(k.entries, differs) {
			costs[k.classes[class]] = cost
		}
	}
	if e.costs == nil {
		costs = k.Map.Rules.Costs[e.symbol]
	}
	price := func(dst []byte, cost float64) []byte {
		if math.IsInf(cost, 1) {
			return append(dst, `"wall"`...)
		}
		return append(dst, plain.Exact(cost)...)
	}
	if cost, ok := costs["default"]; ok && len(costs) == 1 {
		return price(dst, cost)
	}
	dst = append(dst, '{')
	for i, class := range slices.Sorted(stdmaps.Keys(costs)) {
		dst = price(append(appendString(appendComma(dst, i), class), ": "...), costs[class])
	}
	return append(dst, '}')
}
