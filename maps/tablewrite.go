package maps

import (
	"bufio"
	"io"
	"maps"
	"slices"
	"strings"
)

// WriteTable writes a table to fill in, for [ReadTable]: a row for each name on the
// map, with the table's entries and what the map says of it. A spreadsheet takes
// no name for a formula.
func (l *Legend) WriteTable(w io.Writer) error {
	rows := slices.Clone(l.offered())
	costs := maps.Clone(l.prices)
	for _, t := range l.Map.terrains {
		if l.Map.level == nil && t.count > 0 && !isPriced(l.entry(t, 0)) {
			own := slices.Repeat([]float64{unpriced}, len(l.Classes))
			copy(own, costs[t.name])
			own[0], costs[t.name] = t.cost, own
		}
	}
	out := bufio.NewWriter(w)
	out.WriteString("terrain")
	for _, class := range l.Classes {
		out.WriteString("," + escape(class))
	}
	for _, name := range append(rows, l.unused()...) {
		out.WriteString("\n" + escape(name))
		for class := range l.Classes {
			out.WriteString(",")
			if costs[name] != nil && isPriced(costs[name][class]) {
				out.WriteString(costName(costs[name][class]))
			}
		}
	}
	out.WriteString("\n")
	return out.Flush()
}

func costName(cost float64) string {
	if cost == wall {
		return "wall"
	}
	return numberName(cost)
}

// escaped are the characters with which a formula starts, and the apostrophe that disarms them.
const escaped = "=+-@'"

// escape returns a name as a cell that stays text.
func escape(name string) string {
	if _, isNumber := parseNumber(name); !isNumber && strings.IndexAny(name, escaped) == 0 {
		name = "'" + name
	}
	if strings.ContainsAny(name, "\",;\t\n“”„") {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}

func unescape(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok && strings.IndexAny(rest, escaped) == 0 {
		return rest
	}
	return cell
}
