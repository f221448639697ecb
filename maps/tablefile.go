package maps

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// ReadTable reads a table as a spreadsheet saves it: the header "terrain,default"
// and any more classes, above a row a terrain; or two bare columns. An empty cell
// is no entry. A column of words alone, such as descriptions, is ignored, and the
// notes say so. Its error is an [*Error].
func ReadTable(r io.Reader, name string) (table Table, notes []string, err error) {
	t := newText(r, cmp.Or(name, "input"))
	if err := t.conclude(t.expectStart()); err != nil {
		return nil, nil, err
	}
	source, fault := t.all(maxHeld)
	if fault != nil {
		return nil, nil, fault
	}
	reader := tableReader{text: t, source: source, classes: []string{"", defaultClass}, table: Table{}}
	if err := reader.read(); err != nil {
		return nil, nil, err
	}
	return reader.table, reader.notes, nil
}

type tableReader struct {
	*text
	source    []byte
	separator byte
	terrains  int      // the column of names
	classes   []string // by column; "" where there is none
	ignored   map[int]bool
	table     Table
	notes     []string
}

// A record is a row of the file.
type record struct {
	cells []scan.Cell
	text  []byte // from its start on
	start int
	next  int // the start of the row after it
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
	for row, err := range r.records(start) {
		switch {
		case err != nil:
		case hasHeader:
			err, hasHeader = r.header(row), false
		case !row.isEmpty():
			err = r.row(row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// records yields the rows from an offset on, until one cannot be split.
func (r *tableReader) records(start int) iter.Seq2[record, *Error] {
	return func(yield func(record, *Error) bool) {
		for row := (record{start: start}); row.start < len(r.source); row.start = row.next {
			row.text = r.source[row.start:]
			cells, end, err := scan.Split(row.cells[:0], row.text, r.separator)
			if err != nil {
				yield(record{}, r.errorAt(int64(row.start+end), err))
				return
			}
			if row.cells, row.next = cells, row.start+end+1; !yield(row, nil) {
				return
			}
		}
	}
}

// columnsOfWords tells, for each column that has anything from an offset on, whether that
// is all words. One number makes it a column of costs, in which a word is a mistake.
func (r *tableReader) columnsOfWords(start int) map[int]bool {
	words := map[int]bool{}
	for row := range r.records(start) {
		for column := range row.cells {
			if sofar, seen := words[column]; row.cell(column) != "" && (sofar || !seen) {
				words[column] = isWords(row.cell(column))
			}
		}
	}
	return words
}

func isWords(cell string) bool {
	_, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return errors.Is(err, strconv.ErrSyntax) && strings.ContainsFunc(cell, unicode.IsLetter) && !strings.EqualFold(cell, "wall")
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
			if _, err := parseCost(row.cell(1)); err == nil && titles == 0 {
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

// terrainColumn returns the column of names if row is a header, or -1. A raster's
// legend calls that column "code" or "value".
func terrainColumn(row record) int {
	titles := make([]string, len(row.cells))
	for column := range titles {
		titles[column] = strings.ToLower(row.cell(column))
	}
	code := slices.IndexFunc(titles, func(title string) bool { return title == "code" || title == "value" })
	switch terrain := slices.Index(titles, "terrain"); {
	case terrain >= 0 && len(titles) > 1:
		return terrain
	case isDefaultColumn(row.cell(1)):
		return 0
	case slices.ContainsFunc(titles, isDefaultColumn):
		return code
	}
	return -1
}

func isDefaultColumn(title string) bool {
	return strings.EqualFold(title, defaultClass) || strings.EqualFold(title, "cost")
}

func (r *tableReader) header(row record) *Error {
	r.terrains, r.classes, r.ignored = terrainColumn(row), nil, map[int]bool{}
	words := r.columnsOfWords(row.next)
	for column := range row.cells {
		class := row.cell(column)
		switch {
		case column == r.terrains:
			class = ""
		case isDefaultColumn(class):
			class = defaultClass
		case words[column] && class != "":
			r.notes = append(r.notes, plain.Text(fmt.Sprintf("%s: ignored the column %s, which holds no costs", r.name, quoted(class))))
			class, r.ignored[column] = "", true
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
		if column == r.terrains || r.ignored[column] || written == "" {
			continue
		}
		if column >= len(r.classes) || r.classes[column] == "" {
			return r.errorf(row.at(column), "%s is in a column that names no class", quoted(written)).hint(tableShape)
		}
		class := r.classes[column]
		cost, err := parseCost(written)
		if err := checkMarks(written, r.source, r.separator); err != nil {
			return r.errorAt(row.at(column), err).hint(writeNoMark)
		}
		if err != nil {
			return r.errorAt(row.at(column), err).hint(tableShape)
		}
		if earlier, ok := r.table[canonical(terrain)][class]; ok && earlier != cost {
			return r.errorf(row.at(column), "%s has another cost in an earlier row", quoted(terrain))
		}
		r.table.Set(terrain, class, cost)
	}
	return nil
}
