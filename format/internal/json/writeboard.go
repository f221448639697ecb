package json

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/muster"
)

// writeBoard writes the keys that say what a board is.
func writeBoard(out *bufio.Writer, b *muster.Board) {
	spec := b.Spec()
	switch {
	case b.HasTerrain():
		terrains := findTerrains(b, max(len(spec.Classes), 1))
		writeRows(out, b, len(terrains.costs) > len(letters), terrains.at)
		terrains.writeCosts(out, spec.Classes)
		writeRules(out, &spec)
	case b.HasWalls():
		writeRows(out, b, false, func(s muster.Square) string {
			if b.IsWall(s) {
				return "#"
			}
			return "."
		})
	default:
		fmt.Fprintf(out, `"width": %d, "height": %d`, b.Width(), b.Height())
	}
	if spec.Layout != muster.SquareLayout {
		fmt.Fprintf(out, `, "layout": "%v"`, spec.Layout)
	}
}

// writeRows writes each row as a string, or as an array if names may be longer than a character.
func writeRows(out *bufio.Writer, b *muster.Board, asArrays bool, terrain func(muster.Square) string) {
	opening, between, closing := `"`, "", `"`
	if asArrays {
		opening, between, closing = `["`, `","`, `"]`
	}
	out.WriteString(`"rows": [`)
	for y := range b.Height() {
		out.Write(append(appendComma(out.AvailableBuffer(), y), opening...))
		for x := range b.Width() {
			if x > 0 {
				out.WriteString(between)
			}
			out.WriteString(terrain(muster.Square{X: x, Y: y}))
		}
		out.WriteString(closing)
	}
	out.WriteByte(']')
}

// writeRules always gives the decimals, which keeps a board whose costs are all 1 one with terrain.
func writeRules(out *bufio.Writer, spec *muster.BoardSpec) {
	if spec.Diagonal == math.Sqrt2 {
		out.WriteString(`, "diagonal": "sqrt2"`)
	} else if spec.Diagonal > 1 {
		fmt.Fprintf(out, `, "diagonal": %v`, spec.Diagonal)
	}
	if spec.Charge != muster.ChargeEntered {
		fmt.Fprintf(out, `, "charge": "%v"`, spec.Charge)
	}
	if spec.Scale != 0 && spec.Scale != 1 {
		fmt.Fprintf(out, `, "scale": %v`, spec.Scale)
	}
	fmt.Fprintf(out, `, "decimals": %d`, *spec.Decimals)
}

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// terrains names a board's squares, which it knows only by their costs.
type terrains struct {
	board   *muster.Board
	classes int
	costs   [][]float64 // of each terrain, by class
	names   []string
	byCosts map[string]int // the index in those
	key     []byte
}

func findTerrains(b *muster.Board, classes int) *terrains {
	t := &terrains{board: b, classes: classes, byCosts: map[string]int{}}
	for y := range b.Height() {
		for x := range b.Width() {
			t.at(muster.Square{X: x, Y: y})
		}
	}
	return t
}

// at returns the name of a square's terrain, and makes one up the first time.
func (t *terrains) at(s muster.Square) string {
	t.key = t.key[:0]
	for class := range muster.Class(t.classes) {
		t.key = binary.LittleEndian.AppendUint64(t.key, math.Float64bits(t.board.Cost(s, class)))
	}
	if i, ok := t.byCosts[string(t.key)]; ok {
		return t.names[i]
	}
	i, costs := len(t.names), make([]float64, t.classes)
	for class := range costs {
		costs[class] = t.board.Cost(s, muster.Class(class))
	}
	name := "t" + strconv.Itoa(i)
	switch {
	case t.board.IsWall(s):
		name = "#"
	case slices.Min(costs) == 1 && slices.Max(costs) == 1:
		name = "."
	case i < len(letters):
		name = letters[i : i+1]
	}
	t.byCosts[string(t.key)], t.costs, t.names = i, append(t.costs, costs), append(t.names, name)
	return name
}

// writeCosts names every class for every terrain, as a class exists only by its costs.
func (t *terrains) writeCosts(out *bufio.Writer, classes []string) {
	out.WriteString(`, "costs": {`)
	for i, costs := range t.costs {
		text := append(appendString(appendComma(out.AvailableBuffer(), i), t.names[i]), ": "...)
		if len(costs) == 1 {
			out.Write(appendCost(text, costs[0]))
			continue
		}
		text = appendCost(append(text, `{"default": `...), costs[0])
		for class := 1; class < len(costs); class++ {
			text = appendCost(append(appendString(append(text, ", "...), classes[class]), ": "...), costs[class])
		}
		out.Write(append(text, '}'))
	}
	out.WriteByte('}')
}

func appendCost(dst []byte, cost float64) []byte {
	if math.IsInf(cost, 1) {
		return append(dst, `"wall"`...)
	}
	return strconv.AppendFloat(dst, cost, 'g', -1, 64)
}
