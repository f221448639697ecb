package scan

import (
	"bytes"
	"errors"
)

// What Split can find wrong with a record.
var (
	ErrOpenQuote  = errors.New("this quote is never closed")
	ErrAfterQuote = errors.New("text follows the closing quote")
	ErrManyCells  = errors.New("the row is past the limit of 65536 cells")
)

const maxCells = 65536

// A Cell is where a cell's text lies in its record, without the quotes and the
// blanks around it.
type Cell struct {
	From, To int32
	Quoted   bool
}

// Unquote returns the cell's text, with each doubled quote made single.
func (c Cell) Unquote(record []byte) string {
	text := record[c.From:c.To]
	if c.Quoted {
		text = bytes.ReplaceAll(text, []byte(`""`), []byte(`"`))
	}
	return string(text)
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
