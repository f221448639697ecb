package scan

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"example.com/muster/internal/diag"
)

// Separators lists what may separate the cells of a table. The comma is last, since in a table that has
// the others it may be a decimal comma.
const Separators = ";\t,"

// What Split can find wrong with a record.
var (
	ErrOpenQuote  = errors.New("this quote is never closed")
	ErrAfterQuote = errors.New("text follows the closing quote")
	ErrManyCells  = errors.New("the row is past the limit of 65536 cells")
)

const maxCells = 65536

// A Row is a record of a table as a spreadsheet saves it.
type Row struct {
	Text  []byte
	Cells []Cell
}

// A Cell is where a cell's text lies in its row, without the quotes and the blanks around it.
type Cell struct {
	From, To int32
	Quoted   bool
}

// Split appends the cells of the CSV record at the start of text, and returns where the record ends: at a
// line break, or at len(text). With an error, it returns where the fault is.
//
// It accepts what encoding/csv does, and also curly quotes and padding, without copying the text. If the
// separator is a space, cells are separated by runs of blanks, and quotes mean nothing.
func Split(cells []Cell, text []byte, separator byte) (_ []Cell, end int, err error) {
	if separator == ' ' {
		line, _, _ := bytes.Cut(text, []byte{'\n'})
		for word := range bytes.FieldsSeq(line) {
			from := end + bytes.Index(line[end:], word)
			end = from + len(word)
			cells = append(cells, Cell{From: int32(from), To: int32(end)})
		}
		return cells, len(line), nil
	}
	isPadding := func(c byte) bool { return c <= ' ' && IsBlank(int(c)) && c != separator }
	for i := 0; len(cells) < maxCells; i++ {
		for i < len(text) && isPadding(text[i]) {
			i++
		}
		from, to, quote := i, i, 0
		if i < len(text) && (text[i] == '"' || text[i] == "“"[0] && inCurlyQuotes(text[i:], separator)) {
			quote = QuoteLen(text[i:])
		}
		if quote > 0 {
			from += quote
			if to, i = closingQuote(text, from, quote > 1); to < 0 {
				return cells, from - quote, ErrOpenQuote
			}
			for i < len(text) && isPadding(text[i]) {
				i++
			}
			if i < len(text) && text[i] != separator && text[i] != '\n' {
				return cells, i, ErrAfterQuote
			}
			for from < to && IsSpace(int(text[from])) {
				from++
			}
		} else {
			for i < len(text) && text[i] != separator && text[i] != '\n' {
				i++
			}
			to = i
		}
		for to > from && text[to-1] <= ' ' && IsSpace(int(text[to-1])) {
			to--
		}
		cells = append(cells, Cell{int32(from), int32(to), quote > 0})
		if i == len(text) || text[i] == '\n' {
			return cells, i, nil
		}
	}
	return cells, 0, ErrManyCells
}

// inCurlyQuotes reports whether text starts with a whole cell in curly quotes, on one line. Programs never
// quote cells that way, so in any other position curly quotes are just text.
func inCurlyQuotes(text []byte, separator byte) bool {
	line, _, _ := bytes.Cut(text, []byte{'\n'})
	_, end := closingQuote(line, QuoteLen(line), true)
	if QuoteLen(line) == 0 || end < 0 {
		return false
	}
	rest, _, _ := bytes.Cut(line[end:], []byte{separator})
	return len(bytes.Trim(rest, " \t")) == 0
}

// closingQuote returns where the quote that closes a cell starts and ends, or -1.
func closingQuote(text []byte, i int, curly bool) (from, to int) {
	for ; i < len(text); i++ {
		switch {
		case text[i] == '"' && i+1 < len(text) && text[i+1] == '"':
			i++
		case text[i] == '"' || curly && QuoteLen(text[i:]) > 0:
			return i, i + QuoteLen(text[i:])
		}
	}
	return -1, -1
}

// SplitLine splits a line into cells, stopping at the first fault.
func SplitLine(line []byte, separator byte) Row {
	cells, _, _ := Split(nil, line, separator)
	return Row{line, cells}
}

// cell returns a cell, or an empty one at the row's end if the row is shorter.
func (r *Row) cell(column int) Cell {
	if uint(column) >= uint(len(r.Cells)) {
		return Cell{From: int32(len(r.Text)), To: int32(len(r.Text))}
	}
	return r.Cells[column]
}

// Start returns where in the row a cell starts.
func (r *Row) Start(column int) int64 { return int64(r.cell(column).From) }

// Bytes returns a cell as it is written.
func (r *Row) Bytes(column int) []byte { return r.Text[r.cell(column).From:r.cell(column).To] }

// String is Bytes, with each doubled quote made single.
func (r *Row) String(column int) string {
	if r.cell(column).Quoted {
		return strings.ReplaceAll(string(r.Bytes(column)), `""`, `"`)
	}
	return string(r.Bytes(column))
}

// Filled returns the number of cells up to the last that holds something.
func (r *Row) Filled() int {
	n := len(r.Cells)
	for n > 0 && r.Cells[n-1].From == r.Cells[n-1].To {
		n--
	}
	return n
}

// PeekRow reads the row at the cursor without moving the cursor. It doubles the window until the whole row
// fits.
func (s *Scanner) PeekRow(row *Row, separator byte) *diag.Error {
	for ended := false; ; {
		text := s.Window()
		cells, end, err := Split(row.Cells[:0], text, separator)
		cut := !ended && (err == ErrOpenQuote || end == len(text) || err != nil && bytes.IndexByte(text[end:], '\n') < 0)
		switch {
		case end > MaxValue || cut && len(text) > MaxValue:
			return s.PastLimit(s.Offset(), MaxValue, "bytes in a row")
		case cut:
			ended = s.Peek(min(2*len(text), MaxValue)) == End
		case err != nil:
			return s.Errorf(s.Offset()+int64(end), "%w", err)
		default:
			row.Text, row.Cells = text[:end], cells
			return nil
		}
	}
}

// SkipRow moves over the row that PeekRow has found.
func (s *Scanner) SkipRow(row *Row) { s.Skip(min(len(row.Text)+1, len(s.Window()))) }

// DeclaredSeparator returns what a spreadsheet's "sep=;" line declares, or 0.
func DeclaredSeparator(line []byte) byte {
	bare := strings.Trim(string(line[:min(len(line), MaxHeadLine)]), ` "`)
	if len(bare) < len("sep=;") || !strings.EqualFold(bare[:4], "sep=") || bare[4] >= 0x80 || strings.Trim(bare[5:], Separators+` "`) != "" {
		return 0
	}
	return bare[4]
}

// SkipPreamble moves over a sep= line and empty rows, and returns which of the separators the table may then have.
func (s *Scanner) SkipPreamble(separators string) string {
	for s.SkipEmptyLines() != End {
		line := s.Line(MaxHeadLine)
		if declared := DeclaredSeparator(line); declared != 0 {
			separators = string(declared)
		} else if len(line) == MaxHeadLine || len(bytes.Trim(line, `" `+separators)) > 0 {
			break
		}
		s.SkipLine()
	}
	return separators
}

// SkipToHeader skips any titles above a table's header, with a note for each, and returns the separator
// that cuts the header into the most cells. If there is no header, it returns 0 and does not move.
func (s *Scanner) SkipToHeader(isHeader, isData func(Row) bool) (separator byte) {
	find := func() bool {
		separators := Separators
		for range MaxTitles + 1 {
			separators = s.SkipPreamble(separators)
			line, most, data := s.Line(MaxHeadLine), 0, false
			for _, each := range []byte(separators) {
				row := SplitLine(line, each)
				if data = data || isData(row); isHeader(row) && len(row.Cells) >= most {
					separator, most = each, len(row.Cells)
				}
			}
			if most > 0 || data || !StartsWithWord(bytes.TrimLeft(line, `"“ `+separators)) {
				return most > 0
			}
			s.NoteTitle()
			s.SkipLine()
		}
		return false
	}
	if s.Probe(find) {
		find()
	}
	return separator
}

// CutUnit splits a column's title into its name and its unit, as in "Speed (km/h)" or "x_m".
func CutUnit(title string) (name, unit string) {
	if i := strings.IndexAny(title, "(["); i > 0 {
		return strings.TrimSpace(title[:i]), strings.Trim(title[i:], "()[] ")
	}
	units := strings.Fields("m km metres meters px kg t s min km/h km_h kmh kph mph m/s m_s mps ms")
	if i := strings.IndexAny(title, "_ "); i > 0 && slices.Contains(units, strings.ToLower(title[i+1:])) {
		return title[:i], title[i+1:]
	}
	return title, ""
}
