package maps

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// WriteTable writes a table for the user to fill in and give to [Rules.ReadCosts]. It has a row for each
// name on the map, with its prices so far. Names are escaped so that a spreadsheet takes none for a
// formula. If there is an old table, it is written unchanged, followed by the rows that it lacks.
func (l *Legend) WriteTable(w io.Writer, old []byte, name string) error {
	var text []byte
	err := catch(name, func() { text = l.tableText(old, name) })
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

func (l *Legend) tableText(old []byte, name string) []byte {
	file := &tableFile{separator: ',', classes: append([]string{""}, l.Classes...)}
	text, lineEnd := bytes.Clone(old), "\n"
	if len(bytes.TrimSpace(old)) == 0 {
		text = file.appendRow(nil, "terrain", func(column int) string { return escape(file.classes[column]) })
	} else if bytes.IndexByte(old, 0) >= 0 {
		diag.Raise(diag.Errorf(name, "rows cannot be added to this file").Hint("save it as UTF-8"))
	} else {
		file = parseTable(scan.New(bytes.NewReader(old), name), false)
		file.table() // which checks it
	}
	if bytes.IndexByte(old, '\r') >= 0 {
		lineEnd = "\r\n"
	}
	text = append(bytes.TrimRight(text, "\r\n"), lineEnd...)
	has, known := set{}, l.knownNames()
	for _, row := range file.rows {
		has.add(l.Map.standsFor(canonical(row.cell(file.terrains)), known)...)
	}
	ownCost := map[string]float64{}
	for _, t := range l.Map.terrains {
		ownCost[t.name] = l.costOf(t, 0)
	}
	for _, name := range has.appendNew(nil, slices.Concat(l.offered(), sortedKeys(l.prices))...) {
		text = append(file.appendRow(text, escape(name), func(column int) string {
			class := classNumber(l.Classes, file.classes[column])
			if own, ok := ownCost[name]; ok && class == 0 && len(old) == 0 { // in a table that has prices, a new code must not look priced
				return costName(own)
			} else if l.prices[name] != nil && class >= 0 {
				return costName(l.prices[name][class])
			}
			return ""
		}), lineEnd...)
	}
	return text
}

// appendRow appends a row of the file, with what cell gives for each column of costs.
func (f *tableFile) appendRow(text []byte, terrain string, cell func(column int) string) []byte {
	cells := make([]string, len(f.classes))
	for column, class := range f.classes {
		if class != "" {
			cells[column] = cell(column)
		}
	}
	cells[f.terrains] = terrain
	return append(text, strings.Join(cells, string(f.separator))...)
}

func costName(cost float64) string {
	switch {
	case cost == wall:
		return "wall"
	case cost == skip:
		return "skip"
	case !isPriced(cost):
		return ""
	}
	return plain.Exact(cost)
}

// escaped are the characters with which a formula starts, and the apostrophe that disarms them.
const escaped = "=+-@'"

// escape returns a name as a cell that stays text.
func escape(name string) string {
	if !isNumber(name) && strings.IndexAny(name, escaped) == 0 {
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
