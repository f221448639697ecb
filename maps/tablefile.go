package maps

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// ReadCosts sets r.Costs from a table as a spreadsheet saves it. The table has the header
// "terrain,default" and any more classes, and then a row for each terrain. It may instead be two columns
// without a header. An empty cell is no entry. If there is only one column of costs, it is the default
// whatever it is called; see [Rules.ForClasses]. A column that holds only words, such as descriptions, is
// ignored with a note.
func (r *Rules) ReadCosts(in io.Reader, name string) (notes []string, err error) {
	return r.readTable(in, name, false)
}

// ReadSpeeds is [Rules.ReadCosts] for a table in km/h, in which 0 is a wall. The costs are then
// minutes a metre, and unless r has a unit already, that is "minutes".
func (r *Rules) ReadSpeeds(in io.Reader, name string) (notes []string, err error) {
	r.perMetre, r.Unit = true, cmp.Or(r.Unit, "minutes")
	return r.readTable(in, name, true)
}

func (r *Rules) readTable(in io.Reader, name string, speeds bool) (notes []string, err error) {
	s := scan.New(in, name)
	s.Notes = func(note string) { notes = append(notes, note) }
	fault := diag.Catch(func() {
		file := parseTable(s, speeds)
		r.Costs, r.onlyColumn = file.table(), file.onlyColumn
	})
	return notes, s.Conclude(fault).OrNil()
}

// ForClasses returns the rules for pieces of those classes. If a table's only column was taken as the
// default, but is named after one of the classes, it becomes that class's column. Otherwise the result is
// r.
func (r Rules) ForClasses(classes []string) Rules {
	if r.onlyColumn != "" && classNumber(classes, r.onlyColumn) >= 0 {
		table := Table{}
		for terrain, costs := range r.Costs {
			table.Set(terrain, r.onlyColumn, costs[defaultClass])
		}
		r.Costs = table
	}
	return r
}

// A tableFile is a cost table as it was written.
type tableFile struct {
	*scan.Scanner
	separator, trustedMark byte
	speeds                 bool // it holds km/h, and not costs

	rows       []tableRow // below any header; none is empty
	terrains   int        // the column of names
	classes    []string   // by column; "" where there is none
	ignored    map[int]bool
	onlyColumn string // the header of the column that is taken for the default, or ""
}

type tableRow struct {
	scan.Row
	offset int64
}

func (r *tableRow) cell(column int) string { return unescape(r.String(column)) }

func (f *tableFile) blame(row *tableRow, column int, format string, args ...any) *diag.Error {
	return f.Errorf(row.offset+row.Start(column), format, args...)
}

func parseTable(s *scan.Scanner, speeds bool) *tableFile {
	diag.Raise(s.ExpectText())
	text := wholeText(s, maxHeld) // so the rows stay where they are
	f := &tableFile{Scanner: s, speeds: speeds, classes: []string{"", defaultClass}}
	f.separator = s.SkipToHeader(func(row scan.Row) bool { return terrainColumn(row) >= 0 && !isBareRow(row) }, isBareRow)
	hasHeader := f.separator != 0
	if !hasHeader {
		separators := s.SkipPreamble(scan.Separators)
		if f.separator = bareSeparator(s.Line(scan.MaxHeadLine), separators); len(separators) == 1 {
			f.separator = separators[0]
		}
	}
	for f.trustedMark = trustedMark(text, f.separator); s.Peek(0) != scan.End; {
		row := tableRow{offset: s.Offset()}
		diag.Raise(s.PeekRow(&row.Row, f.separator))
		if s.SkipRow(&row.Row); row.Filled() > 0 {
			f.rows = append(f.rows, row)
		}
	}
	if hasHeader {
		header := &f.rows[0]
		f.rows = f.rows[1:]
		f.readHeader(header)
	}
	return f
}

func isBareRow(row scan.Row) bool {
	_, err := parseCost(row.String(1), '.')
	return err == nil || row.String(1) == "0" // as a speed may be
}

// bareSeparator returns the separator under which the first line of a table without a header is a terrain and a cost.
func bareSeparator(line []byte, separators string) byte {
	for _, separator := range []byte(separators) {
		if isBareRow(scan.SplitLine(line, separator)) {
			return separator
		}
	}
	return cmp.Or(separatorOf(line), ',')
}

// terrainColumn returns the column of names if row is a header, or -1. A raster's
// legend calls that column "code" or "value".
func terrainColumn(row scan.Row) int {
	titles := make([]string, row.Filled())
	for column := range titles {
		titles[column] = strings.ToLower(row.String(column))
	}
	switch terrain := slices.Index(titles, "terrain"); {
	case len(titles) < 2:
		return -1
	case terrain >= 0:
		return terrain
	case isDefaultColumn(titles[1]):
		return 0
	}
	code := slices.IndexFunc(titles, func(title string) bool { return title == "code" || title == "value" })
	if code < 0 && slices.ContainsFunc(titles[1:], speaksOfSpeed) {
		return 0
	}
	return code
}

func isDefaultColumn(title string) bool {
	title, _ = scan.CutUnit(title)
	return strings.EqualFold(title, defaultClass) || strings.EqualFold(title, "cost")
}

// readHeader decides which class each column prices.
func (f *tableFile) readHeader(header *tableRow) {
	f.terrains, f.classes, f.ignored = terrainColumn(header.Row), nil, map[int]bool{}
	var filled []int // the columns that hold costs
	for column := range header.Cells {
		class := header.cell(column)
		cells, words := f.count(column)
		switch {
		case column == f.terrains:
			class = ""
		case isDefaultColumn(class):
			class = defaultClass
		case class != "" && cells > 0 && words == cells: // one number makes it a column of costs, in which a word is a mistake
			if f.ignored[column] = true; f.Notes != nil {
				f.Notes(diag.Errorf(f.Name, "ignored the column %s, which holds no costs", plain.Quote(class)).Error())
			}
			class = ""
		}
		if class != "" && classNumber(slices.DeleteFunc(slices.Clone(f.classes), func(c string) bool { return c == "" }), class) >= 0 {
			diag.Raise(f.blame(header, column, "the class %s has two columns", plain.Quote(class)))
		}
		if f.classes = append(f.classes, class); class != "" && cells > 0 {
			filled = append(filled, column)
			if f.speeds && speaksOf(header.cell(column), "mph m/s mps knots") {
				diag.Raise(f.blame(header, column, "the column %s is not in km/h", plain.Quote(header.cell(column))))
			}
		}
	}
	if len(filled) == 1 && !slices.Contains(f.classes, defaultClass) {
		f.onlyColumn, f.classes[filled[0]] = f.classes[filled[0]], defaultClass
	}
	if !f.speeds && speaksOfSpeed(f.onlyColumn) {
		diag.Raise(f.blame(header, filled[0], "the column %s holds speeds, but a table of costs is wanted", plain.Quote(f.onlyColumn)).
			Suggest("give a table of speeds with", "speeds"))
	}
}

// count returns how many cells of a column are filled, and how many of those with words.
func (f *tableFile) count(column int) (cells, words int) {
	for i := range f.rows {
		cell := f.rows[i].cell(column)
		_, notCost := parseCost(cell, '.')
		if _, err := strconv.ParseFloat(cell, 64); notCost != nil && errors.Is(err, strconv.ErrSyntax) && strings.ContainsFunc(cell, unicode.IsLetter) {
			words++
		}
		cells += min(len(cell), 1)
	}
	return cells, words
}

func speaksOfSpeed(title string) bool {
	return speaksOf(title, "speed speeds velocity kmh kph km/h km/hr kmph mph m/s speedkmh")
}

func speaksOf(title, anyOf string) bool {
	words := strings.FieldsFunc(strings.ToLower(title), func(c rune) bool { return !unicode.IsLetter(c) && c != '/' })
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(strings.Fields(anyOf), word) })
}

// parseCell returns the cost that a cell stands for.
func (f *tableFile) parseCell(text string) (float64, error) {
	const minutesAMetre = 0.06 // at 1 km/h
	cost, err := parseCost(text, f.trustedMark)
	switch speed, bad := scan.Typed([]byte(text), f.trustedMark); {
	case !f.speeds || cost == wall && !strings.HasPrefix(strings.ToLower(text), "inf") || bad == scan.ErrGrouped:
		return cost, err
	case bad != nil || speed < 0:
		return 0, costError(plain.Quote(text) + " is not a speed, which is a number of km/h, or 0 for a wall")
	default:
		return minutesAMetre / speed, nil
	}
}

const tableShape = "a cost table has the header terrain,default and any more classes, or else two columns: a terrain and its cost"

func (f *tableFile) table() Table {
	table := Table{}
	for i := range f.rows {
		row := &f.rows[i]
		terrain := row.cell(f.terrains)
		switch {
		case terrain == "":
			diag.Raise(f.blame(row, f.terrains, "this row names no terrain"))
		case len(row.Cells) == 1:
			diag.Raise(f.blame(row, 0, "expected a terrain and a cost, found only %s", plain.Quote(terrain)).Hint(tableShape))
		}
		for column := range row.Cells {
			written := row.cell(column)
			if column == f.terrains || f.ignored[column] || written == "" {
				continue
			}
			if column >= len(f.classes) || f.classes[column] == "" {
				diag.Raise(f.blame(row, column, "%s is in a column that names no class", plain.Quote(written)).Hint(tableShape))
			}
			cost, err := f.parseCell(written)
			if err != nil {
				diag.Raise(f.blame(row, column, "%w", err).Hint(tableShape))
			}
			if earlier, ok := table[canonical(terrain)][f.classes[column]]; ok && earlier != cost {
				diag.Raise(f.blame(row, column, "%s has another cost in an earlier row", plain.Quote(terrain)))
			}
			table.Set(terrain, f.classes[column], cost)
		}
	}
	return table
}
