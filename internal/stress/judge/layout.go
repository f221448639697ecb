package judge

import (
	"bytes"
	"fmt"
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
