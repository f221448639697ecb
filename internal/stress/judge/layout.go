package judge

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"

	"example.com/muster/internal/diag"
)

// validate returns the first way in which input breaks the judge's layout or limits, or nil. It does not
// check that the pieces can gather.
func (j *Judge) validate(name string, input []byte) error {
	return diag.Catch(func() {
		c := &cursor{name: name, text: input}
		j.layout(j, c)
		c.expect(!c.more(), "the end of the file")
	}).OrNil()
}

func (j *Judge) riderLayout(c *cursor) {
	cases := c.number("the number of cases", Range{1, j.MaxCases})
	c.endOfLine()
	for n := 1; n <= cases; n++ {
		c.expect(c.skip('\n', '\n'), fmt.Sprintf("an empty line and case %d of %d", n, cases))
		start := c.at
		rows, columns := j.header(c)
		drawing := c.at
		for range rows {
			for range columns {
				c.expect(c.skip('.', '.') || c.skip('1', '9'), `"." or a digit from 1 to 9`)
			}
			c.endOfLine()
		}
		if !bytes.ContainsAny(c.text[drawing:c.at], "123456789") {
			c.failAt(start, "case %d has no rider", n)
		}
	}
}

func (j *Judge) camelotLayout(c *cursor) {
	rows, columns := j.header(c)
	c.square(columns, rows, true, map[string]bool{}) // a knight may share the king's square
	c.endOfLine()
	taken := map[string]bool{}
	for ; c.more() && !c.sees('\n', '\n'); c.endOfLine() {
		c.square(columns, rows, true, taken)
		for !bytes.HasPrefix(c.text[c.at:], []byte(" \n")) && c.skip(' ', ' ') {
			c.square(columns, rows, true, taken)
		}
	}
}

func (j *Judge) ioiLayout(c *cursor) {
	taken := map[string]bool{}
	for len(taken) == 0 || c.sees('A', 'Z') {
		c.square(j.Columns.Max, j.Rows.Max, false, taken)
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

// square reads a square, as "D 4" if it is spaced and else as "D4", which must not be taken yet.
func (c *cursor) square(columns, rows int, spaced bool, taken map[string]bool) {
	start, last := c.at, byte('A'+columns-1)
	if c.expect(c.skip('A', last), "a column from A to "+string(last)); spaced {
		c.space()
	}
	c.number("the row", Range{1, rows})
	name := string(c.text[start:c.at])
	if taken[name] {
		c.failAt(start, "%s is given twice", name)
	}
	taken[name] = true
}

// A cursor reads an input byte for byte, as a judge's validator does, and raises the first fault.
type cursor struct {
	name string
	text []byte
	at   int
}

func (c *cursor) failAt(offset int, message string, args ...any) {
	diag.Raise(faultAt(c.name, c.text, offset, message, args...))
}

// faultAt returns an error for a place in a file that is ASCII up to there.
func faultAt(name string, text []byte, offset int, message string, args ...any) *diag.Error {
	fault, before := diag.Errorf(name, message, args...), text[:offset]
	fault.Line, fault.Column = bytes.Count(before, []byte("\n"))+1, offset-bytes.LastIndexByte(before, '\n')
	return fault
}

func (c *cursor) more() bool { return c.at < len(c.text) }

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

func (c *cursor) expect(ok bool, what string) {
	if !ok {
		c.failAt(c.at, "expected %s, found %s", what, c.found())
	}
}

func (c *cursor) space()     { c.expect(c.skip(' ', ' '), "a space") }
func (c *cursor) endOfLine() { c.expect(c.skip('\n', '\n'), "a newline") }

// found returns the next character for a message, or its name if it is invisible.
func (c *cursor) found() string {
	text := c.text[c.at:]
	if !c.more() {
		return "the end of the file"
	} else if text[0] == '\n' && (c.at == 0 || c.text[c.at-1] == '\n') {
		return "an empty line"
	}
	for _, known := range [...]struct{ prefix, name string }{
		{"\r\n", "a CRLF line ending"}, {"\r", "a carriage return"}, {"\n", "the end of the line"},
		{" \n", "a trailing space"}, {" ", "a space"}, {"\t", "a tab"},
		{"\xef\xbb\xbf", "a byte-order mark"}, {"\xff\xfe", "UTF-16 text"}, {"\xfe\xff", "UTF-16 text"},
	} {
		if bytes.HasPrefix(text, []byte(known.prefix)) {
			return known.name
		}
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
	if c.expect(digits != "", what); len(digits) > 1 && digits[0] == '0' {
		c.failAt(start, "%s has a leading zero", what)
	} else if !within.Contains(n) {
		c.failAt(start, "%s is %.20s, but must be from %d to %d", what, digits, within.Min, within.Max)
	}
	return n
}
