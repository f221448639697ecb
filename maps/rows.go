package maps

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// gaps may stand between the squares of a row.
const gaps = " " + scan.Separators

const writeEmpties = "write . for an empty square"

// A rowReader reads the rows of a drawing, a table of cells or a Moving AI map.
// While it reads a row, the cursor stays at the row's start.
type rowReader struct {
	*scan.Scanner
	m         *drawing
	limit     int  // on the squares
	promised  int  // the rows that a header has announced
	separator byte // of a table, once a row has shown it

	emptyRow  *diag.Error // blames the first row that has nothing in it
	emptyRowY int

	// These describe the latest row.
	line    []byte
	squares int
	end     int // where in line its last square that fits the board ends
}

func (l *loader) readRows(s *scan.Scanner) {
	r := &rowReader{Scanner: s, m: newDrawing(l.Map), limit: l.limit}
	s.Notes = func(note string) { l.Notes = append(l.Notes, note) }
	if r.skipPreamble(); r.atMovingAIKey() {
		l.Format = MovingAI
		r.movingAI()
	} else {
		l.Format = Drawing
		r.rows()
	}
	// Where open squares are written out, a row of nothing may as well be a spreadsheet's gap.
	_, hasOpen := r.m.indexes["."]
	if r.m.finish(); hasOpen && l.Plain && r.emptyRowY < l.Height {
		diag.Raise(r.emptyRow)
	}
}

// rows reads a row a line, to the end of the input.
func (r *rowReader) rows() {
	for indent := r.Here().Column; ; {
		column := r.Here().Column
		if r.row(); column != indent && (bytes.IndexByte(r.line, '\t') >= 0 || r.squares == 1) { // the blanks may be meant as squares
			diag.Raise(r.blame(0, "row %d is not in line with the first", r.m.Height).Hint(writeEmpties))
		}
		if r.SkipLine(); scan.EndsLine(r.SkipBlanks()) {
			break
		}
	}
	if r.SkipSpace() != scan.End {
		r.fail(0, "text after a blank line: a drawing is one board, with no blank line between its rows")
	}
}

// row reads the line at the cursor, which starts with something visible.
func (r *rowReader) row() {
	line := r.Line(scan.MaxValue)
	if len(line) == scan.MaxValue {
		diag.Raise(r.PastLimit(r.Offset(), scan.MaxValue, "bytes in a row"))
	}
	r.line = append(r.line[:0], bytes.TrimRight(line, " \t")...) // looking ahead for an excerpt may move line
	r.squares, r.end = 0, 0
	if separatorOf(r.line) == 0 {
		r.characters()
	} else {
		r.cells()
	}
	m := r.m
	if m.Width > 0 && r.squares != m.Width {
		fault := r.blame(r.end, "row %d has %s, but the board is %d wide", m.Height+1, plain.Plural(r.squares, "square"), m.Width)
		if m.Height == 0 && r.squares == r.promised {
			fault.Hint("it would fit with width and height swapped")
		} else if separator := separatorOf(r.line); separator != 0 && utf8.RuneCount(r.line) == m.Width {
			fault.Hint("%q separates cells, so draw that square with another character, such as . for open ground", separator)
		}
		diag.Raise(fault)
	}
	m.Width, m.Height = r.squares, m.Height+1
	r.checkSize(m.Width, max(m.Height, r.promised))
}

// checkSize checks the board's size. A board may be too large to search only if all its squares are open.
func (r *rowReader) checkSize(width, height int) {
	err := checkSize(width, height, r.limit)
	if t := r.m.terrains; err != nil && height > 0 && r.limit == muster.MaxSquares && (len(t) == 0 || len(t) == 1 && t[0].name == ".") {
		_, err = muster.NewBoard(width, max(height, 5)) // more rows may follow
	}
	r.Check(r.Offset()+int64(r.end), err)
}

// characters reads a character a square.
func (r *rowReader) characters() {
	for i := r.putKnown(0); i < len(r.line); i = r.putKnown(i) {
		c, size := utf8.DecodeRune(r.line[i:])
		if c == '…' {
			diag.Raise(r.blame(i, "row %d has %q, which is not a square", r.m.Height+1, c).Hint("an editor has joined three dots into one character"))
		}
		r.put(string(c), i, i+size)
		i += size
	}
}

// putKnown is the fast path, which reads most of a drawing. It draws characters from index i of the line
// while they have been seen before and fit the board, and returns where it stopped.
func (r *rowReader) putKnown(i int) int {
	cells, known := &r.m.cells, &r.m.ascii
	if cells.wide != nil {
		return i
	}
	run := r.line[i:][:max(min(len(r.line)-i, r.m.Width-r.squares), 0)]
	if used := len(cells.narrow); used+len(run) > cap(cells.narrow) {
		// Growing in large steps leaves little garbage, but a false header must not take much memory.
		claimed := r.m.Width*r.promised - used
		cells.narrow = slices.Grow(cells.narrow, max(min(claimed, 16*used), len(run)))
	}
	room, n := cells.narrow[len(cells.narrow):][:len(run)], 0
	for ; n < len(run) && known[run[n]] != 0; n++ {
		room[n] = known[run[n]] - 1
	}
	if cells.narrow, r.squares = cells.narrow[:len(cells.narrow)+n], r.squares+n; n > 0 {
		r.end = i + n
	}
	return i + n
}

// cells reads a row with separators, whose cells may be names or numbers of any length.
func (r *rowReader) cells() {
	separator, isPlain := cmp.Or(r.separator, separatorOf(r.line)), isPlainRow(r.line)
	if tabs := bytes.Index(r.line, []byte("\t\t")); isPlain && tabs >= 0 { // they may only be lining the squares up
		diag.Raise(r.blame(tabs+2, "row %d has nothing between two tabs", r.m.Height+1).Hint(writeEmpties))
	}
	if !isPlain { // a later row's commas may then be decimal ones
		r.separator = separator
	}
	cells, at, err := scan.Split(nil, r.line, separator)
	r.Check(r.Offset()+int64(at), err)
	row := scan.Row{Text: r.line, Cells: cells}
	if row.Filled() == 0 && r.emptyRow == nil {
		r.emptyRow, r.emptyRowY = r.blame(0, "this may be a gap, or a row of open squares").Hint("delete it, or %s", writeEmpties), r.m.Height
	}
	mark := trustedMark(r.line, separator)
	for i, c := range cells {
		name := row.String(i)
		if len(name) > 1 && r.m.Format == Drawing {
			r.m.Format = Cells
		}
		if _, err := scan.Typed(row.Bytes(i), mark); err == scan.ErrGrouped {
			r.fail(int(c.From), "%s %w", name, err)
		}
		r.put(cmp.Or(name, emptyCell), int(c.From), int(c.To))
	}
}

// put draws a square whose name lies between two indexes of the line. Squares beyond the board's width are
// only counted.
func (r *rowReader) put(name string, from, to int) {
	m := r.m
	if name[0] < ' ' || name == string(utf8.RuneError) { // the second stands for any byte that is not text
		r.fail(from, "row %d has %q, which is not a square", m.Height+1, []rune(name)[0])
	}
	if r.squares++; m.Width > 0 && r.squares > m.Width {
		return
	}
	known := len(m.terrains)
	index := m.indexOf(name)
	m.cells.add(index)
	if r.end = to; known < len(m.terrains) && m.terrains[index].cost != 1 && m.terrains[index].cost != wall {
		m.notePlace(m.terrains[index].name, r.Scanner, r.Offset()+int64(from))
	}
}

// blame returns an error at i in the line.
func (r *rowReader) blame(i int, format string, args ...any) *diag.Error {
	return r.Errorf(r.Offset()+int64(i), format, args...)
}

func (r *rowReader) fail(i int, format string, args ...any) { diag.Raise(r.blame(i, format, args...)) }

func isPlainRow(line []byte) bool { return len(bytes.Trim(line, ".#"+gaps)) == 0 }

// separatorOf returns the separator of a line's cells, or 0. It prefers the others to the comma, which may
// then be a decimal comma.
func separatorOf(line []byte) byte {
	for _, separator := range []byte(scan.Separators + " ") {
		if bytes.IndexByte(line, separator) >= 0 && (separator != '\t' || !bytes.Contains(line, []byte(",\t"))) {
			return separator
		}
	}
	return 0
}

// trustedMark returns '.' as the decimal mark, or 0 if the text may come from a country that uses the
// comma.
func trustedMark(text []byte, separator byte) byte {
	if separator == ';' || separator == '\t' && bytes.IndexByte(text, ',') >= 0 {
		return 0
	}
	return '.'
}
