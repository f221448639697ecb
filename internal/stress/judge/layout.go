package judge

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"

	"example.com/muster/format"
)

// validate returns the first way in which input breaks the judge's layout or limits, or nil. It does not
// check that the pieces can gather.
func (j *Judge) validate(name string, input []byte) error {
	c := &cursor{name: name, text: input}
	j.layout(j, c)
	c.endOfFile()
	return c.fault
}

func (j *Judge) riderLayout(c *cursor) {
	cases := c.number("the number of cases", Range{1, j.MaxCases})
	c.endOfLine()
	for n := 1; n <= cases; n++ {
		c.expect('\n', fmt.Sprintf("an empty line and case %d of %d", n, cases))
		start, riders := c.at, 0
		rows, columns := j.header(c)
		for range rows {
			for range columns {
				if c.skip('1', '9') {
					riders++
				} else {
					c.expect('.', `"." or a digit from 1 to 9`)
				}
			}
			c.endOfLine()
		}
		if riders == 0 {
			c.failAt(start, "case %d has no rider", n)
		}
	}
}

func (j *Judge) camelotLayout(c *cursor) {
	rows, columns := j.header(c)
	square := func() [2]int {
		column := columnLetter(c, columns)
		c.space()
		return [2]int{column, c.number("the row", Range{1, rows})}
	}
	square()
	c.endOfLine()
	taken := map[[2]int]bool{} // by knights only, as one may share the king's square
	for c.more() && !c.sees('\n', '\n') {
		occupy(c, taken, square)
		for !bytes.HasPrefix(c.text[c.at:], []byte(" \n")) && c.skip(' ', ' ') {
			occupy(c, taken, square)
		}
		c.endOfLine()
	}
}

func (j *Judge) ioiLayout(c *cursor) {
	square := func() [2]int {
		return [2]int{columnLetter(c, j.Columns.Max), c.number("the row", Range{1, j.Rows.Max})}
	}
	taken := map[[2]int]bool{}
	occupy(c, taken, square)
	for c.sees('A', 'Z') {
		occupy(c, taken, square)
	}
	c.endOfLine()
}

func (j *Judge) header(c *cursor) (rows, columns int) {
	rows = c.number("the number of rows", j.Rows)
	c.space()
	columns = c.number("the number of columns", j.Columns)
	c.endOfLine()
	return rows, columns
}

func columnLetter(c *cursor, columns int) int {
	last := byte('A' + columns - 1)
	if !c.skip('A', last) {
		c.unexpected(fmt.Sprintf("a column from A to %c", last))
		return 0
	}
	return int(c.text[c.at-1] - 'A')
}

// occupy reads a square that must not be taken yet.
func occupy(c *cursor, taken map[[2]int]bool, read func() [2]int) {
	start := c.at
	square := read()
	if taken[square] {
		c.failAt(start, "%s is given twice", c.text[start:c.at])
	}
	taken[square] = true
}

// A cursor reads an input byte for byte, as a judge's validator does. It records only the first fault.
// After that it reads nothing, and its methods that test the text report false.
type cursor struct {
	name  string
	text  []byte
	at    int
	fault error
}

func (c *cursor) failAt(offset int, message string, args ...any) {
	if c.fault == nil {
		c.fault = faultAt(c.name, c.text, offset, message, args...)
	}
}

// faultAt returns a [*format.Error] for a place in a file that is ASCII up to there.
func faultAt(name string, text []byte, offset int, message string, args ...any) error {
	before := text[:offset]
	return &format.Error{
		File:   name,
		Line:   bytes.Count(before, []byte("\n")) + 1,
		Column: offset - bytes.LastIndexByte(before, '\n'),
		Err:    fmt.Errorf(message, args...),
	}
}

// more reports whether there is anything left to read.
func (c *cursor) more() bool { return c.fault == nil && c.at < len(c.text) }

// sees reports whether the next byte is from least to most.
func (c *cursor) sees(least, most byte) bool {
	return c.more() && least <= c.text[c.at] && c.text[c.at] <= most
}

// skip reads the next byte if it is from least to most.
func (c *cursor) skip(least, most byte) bool {
	if !c.sees(least, most) {
		return false
	}
	c.at++
	return true
}

func (c *cursor) expect(b byte, what string) {
	if !c.skip(b, b) {
		c.unexpected(what)
	}
}

func (c *cursor) space()     { c.expect(' ', "a space") }
func (c *cursor) endOfLine() { c.expect('\n', "a newline") }

func (c *cursor) endOfFile() {
	if c.more() {
		c.unexpected("the end of the file")
	}
}

func (c *cursor) unexpected(wanted string) {
	found := describe(c.text[c.at:])
	if c.sees('\n', '\n') && (c.at == 0 || c.text[c.at-1] == '\n') {
		found = "an empty line"
	}
	c.failAt(c.at, "expected %s, found %s", wanted, found)
}

// describe returns the first character of text for a message, or its name if it is invisible.
func describe(text []byte) string {
	for _, known := range [...]struct{ prefix, name string }{
		{"\r\n", "a CRLF line ending"}, {"\r", "a carriage return"}, {"\n", "the end of the line"},
		{" \n", "a trailing space"}, {" ", "a space"}, {"\t", "a tab"},
		{"\xef\xbb\xbf", "a byte-order mark"}, {"\xff\xfe", "UTF-16 text"}, {"\xfe\xff", "UTF-16 text"},
	} {
		if bytes.HasPrefix(text, []byte(known.prefix)) {
			return known.name
		}
	}
	if len(text) == 0 {
		return "the end of the file"
	}
	_, size := utf8.DecodeRune(text)
	return strconv.QuoteToASCII(string(text[:size]))
}

// number reads a plain decimal that must lie in a range.
func (c *cursor) number(what string, within Range) int {
	start := c.at
	for c.skip('0', '9') {
	}
	digits := string(c.text[start:c.at])
	n, _ := strconv.Atoi(digits) // an overflow gives the largest number
	switch {
	case digits == "":
		c.unexpected(what)
	case len(digits) > 1 && digits[0] == '0':
		c.failAt(start, "%s has a leading zero", what)
	case !within.Contains(n):
		c.failAt(start, "%s is %.20s, but must be from %d to %d", what, digits, within.Min, within.Max)
	default:
		return n
	}
	return 0
}
