package maps

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"

	"example.com/muster/internal/scan"
)

// ReadTable reads a table as a spreadsheet saves it: the header "terrain,default"
// and any more classes, above a row a terrain; or two bare columns. An empty cell
// is no entry. Its error is an [*Error].
func ReadTable(r io.Reader, name string) (Table, error) {
	t := newText(r, cmp.Or(name, "input"))
	if err := t.conclude(t.expectStart()); err != nil {
		return nil, err
	}
	source, err := t.all(maxHeld)
	if err != nil {
		return nil, err
	}
	reader := tableReader{text: t, source: source, classes: []string{"", defaultClass}, table: Table{}}
	return result(reader.table, reader.read())
}

type tableReader struct {
	*text
	source    []byte
	separator byte
	terrains  int      // the column of names
	classes   []string // by column; "" where there is none
	table     Table
}

// A record is a row of the file.
type record struct {
	cells []scan.Cell
	text  []byte // from its start on
	start int
}

func (r record) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return unescape(r.cells[column].Unquote(r.text))
}

func (r record) at(column int) int64 {
	return int64(r.start) + int64(r.cells[min(column, len(r.cells)-1)].From)
}

func (r record) isEmpty() bool {
	return !slices.ContainsFunc(r.cells, func(c scan.Cell) bool { return c.From != c.To })
}

func (r *tableReader) read() *Error {
	start, hasHeader := r.findStart()
	for row := (record{start: start}); row.start < len(r.source); {
		row.text = r.source[row.start:]
		cells, end, err := scan.Split(row.cells[:0], row.text, r.separator)
		var fault *Error
		switch row.cells = cells; {
		case err != nil:
			fault = r.errorAt(int64(row.start+end), err)
		case hasHeader:
			fault, hasHeader = r.header(row), false
		case !row.isEmpty():
			fault = r.row(row)
		}
		if fault != nil {
			return fault
		}
		row.start += end + 1
	}
	return nil
}

// findStart settles the separator, and returns where the header or the first row
// is. Titles are skipped only above a header.
func (r *tableReader) findStart() (start int, hasHeader bool) {
	separators, next, titles := ";\t, ", 0, 0
	for line := range bytes.Lines(r.source) {
		at := next
		next += len(line)
		if declared := declaredSeparator(bytes.TrimSpace(line)); declared != 0 && titles == 0 {
			separators, start = string(declared), next
			continue
		}
		if len(bytes.Trim(line, gaps+"\"\n")) == 0 {
			continue
		}
		for _, separator := range []byte(separators) {
			row := record{text: line}
			row.cells, _, _ = scan.Split(nil, line, separator)
			if separator == ' ' && bytes.ContainsAny(line, ",;\t") {
				break
			}
			if _, err := ParseCost(row.cell(1)); err == nil && titles == 0 {
				r.separator = separator
				return start, false
			}
			if separator != ' ' && terrainColumn(row) >= 0 {
				r.separator = separator
				return at, true
			}
		}
		if titles++; titles > maxTitles {
			break
		}
	}
	if r.separator = separatorOf(r.source); r.separator == ' ' {
		r.separator = ','
	}
	return start, false
}

// terrainColumn returns the column of names if row is a header, or -1.
func terrainColumn(row record) int {
	for column := range row.cells {
		if strings.EqualFold(row.cell(column), "terrain") && len(row.cells) > 1 {
			return column
		}
	}
	if isDefaultColumn(row.cell(1)) {
		return 0
	}
	return -1
}

func isDefaultColumn(title string) bool {
	return strings.EqualFold(title, defaultClass) || strings.EqualFold(title, "cost")
}

func (r *tableReader) header(row record) *Error {
	r.terrains, r.classes = terrainColumn(row), nil
	for column := range row.cells {
		class := row.cell(column)
		switch {
		case column == r.terrains:
			class = ""
		case isDefaultColumn(class):
			class = defaultClass
		}
		if class != "" && slices.ContainsFunc(r.classes, func(other string) bool { return strings.EqualFold(other, class) }) {
			return r.errorf(row.at(column), "the class %s has two columns", quoted(class))
		}
		r.classes = append(r.classes, class)
	}
	return nil
}

const writeNoMark = "write thousands without a mark, and a decimal with two places or four"

const tableShape = "a cost table has the header terrain,default and any more classes, or else two columns: a terrain and its cost"

func (r *tableReader) row(row record) *Error {
	terrain := row.cell(r.terrains)
	switch {
	case terrain == "":
		return r.errorf(row.at(r.terrains), "this row names no terrain")
	case len(row.cells) == 1:
		return r.errorf(row.at(0), "expected a terrain and a cost, found only %s", quoted(terrain)).hint(tableShape)
	}
	for column := range row.cells {
		written := row.cell(column)
		if column == r.terrains || written == "" {
			continue
		}
		if column >= len(r.classes) || r.classes[column] == "" {
			return r.errorf(row.at(column), "%s is in a column that names no class", quoted(written)).hint(tableShape)
		}
		class := r.classes[column]
		cost, err := ParseCost(written)
		if err := checkMarks(written, r.source, r.separator); err != nil {
			return r.errorAt(row.at(column), err).hint(writeNoMark)
		}
		if err != nil {
			return r.errorAt(row.at(column), err).hint(tableShape)
		}
		if earlier, ok := r.table[canonical(terrain)][class]; ok && earlier != cost {
			return r.errorf(row.at(column), "%s has another cost in an earlier row", quoted(terrain))
		}
		r.table.Put(terrain, class, cost)
	}
	return nil
}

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
