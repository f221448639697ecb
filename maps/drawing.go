package maps

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// An alphabet is the characters that a plain map prices for itself.
type alphabet struct{ open, walls, legend string }

var wallAlphabet = alphabet{".", "#", "a square is . (open) or # (a wall)"}

func (a *alphabet) has(c byte) bool {
	return strings.IndexByte(a.open, c) >= 0 || strings.IndexByte(a.walls, c) >= 0
}

func (a *alphabet) cost(c byte) float64 {
	if strings.IndexByte(a.walls, c) >= 0 {
		return wall
	}
	return 1
}

// gaps may stand between the squares of a row.
const gaps = " \t,;"

const writeEmpties = "write . for an empty square"

// maxPlaces is how many terrains remember where the text first has them.
const maxPlaces = 256

// A rowReader reads the rows of a drawing, a table of cells or a Moving AI map.
// While it reads a row, the cursor stays at the row's start.
type rowReader struct {
	*text
	*draft
	wallsOnly bool // a character outside the alphabet is an error
	promised  int  // the rows that a header has announced
	searched  bool // some square is not plainly open, so the smaller limit on size holds
	separator byte // of a table, once a row has shown it

	known [256]uint8 // one more than the index of each ASCII character seen

	// Of the latest row:
	line    []byte
	squares int
	end     int  // where in line its last square that fits the board ends
	tabbed  bool // tabs separate its squares
}

func readDrawing(t *text, wallsOnly bool) (*Map, *Error) {
	r := &rowReader{text: t, draft: newDraft(&Map{Name: t.name, Format: Drawing}), wallsOnly: wallsOnly, searched: t.limit < usualLimit}
	err := t.expectStart()
	if err == nil {
		err = r.skipPreamble()
	}
	switch c := r.SkipSpace(); {
	case err != nil:
	case r.atMovingAIKey() || wallsOnly && scan.IsLetter(c):
		err = r.movingAI()
	default:
		err = r.rows()
	}
	if err != nil {
		return nil, err
	}
	r.dropPadding()
	return r.finishDrawing(), nil
}

// rows reads a row a line, to the end of the input.
func (r *rowReader) rows() *Error {
	for indent := r.Pos(r.Offset()).Column; ; {
		start := r.Offset()
		column := r.Pos(start).Column
		if err := r.row(); err != nil {
			return err
		}
		if column != indent && (r.tabbed || r.squares == 1) { // the blanks may be meant as squares
			return r.text.errorf(start, "row %d is not in line with the first", r.Height).hint(writeEmpties)
		}
		r.SkipLine()
		if !scan.EndsLine(r.SkipBlanks()) {
			continue
		}
		if r.SkipSpace() == scan.End {
			return nil
		}
		return r.text.errorf(r.Offset(), "text after a blank line: a drawing is one board, with no blank line between its rows")
	}
}

// row reads the line at the cursor, which starts with something visible.
func (r *rowReader) row() (err *Error) {
	line := r.Line(maxLine)
	if len(line) == maxLine {
		return r.blame(0, &muster.LimitError{What: "bytes in a row", Limit: maxLine})
	}
	r.line = append(r.line[:0], bytes.TrimRight(line, " \t")...) // looking ahead for an excerpt may move line
	r.squares, r.end, r.tabbed = 0, 0, false
	switch gap := indexGap(r.line); {
	case gap < 0:
		err = r.packedRow(r.line)
	case !r.wallsOnly && r.Format != MovingAI && (r.separator != 0 || !isPlainRow(r.line)):
		err = r.tableRow()
	case gap <= 1:
		err = r.separatedRow()
	default:
		if err = r.packedRow(r.line[:gap]); err == nil {
			err = r.blamef(gap, "row %d has a separator after %s: a separated cell is one character", r.Height+1, plain.Plural(r.squares, "square"))
		}
	}
	if err != nil {
		return err
	}
	return r.endRow()
}

// indexGap is bytes.IndexAny(line, gaps), but many times faster on a long row.
func indexGap(line []byte) int {
	first := -1
	for _, gap := range []byte(gaps) {
		if i := bytes.IndexByte(line, gap); i >= 0 {
			first, line = i, line[:i]
		}
	}
	return first
}

func isPlainRow(line []byte) bool { return len(bytes.Trim(line, ".#"+gaps)) == 0 }

// packedRow reads a character a square.
func (r *rowReader) packedRow(line []byte) *Error {
	for i := 0; i < len(line); {
		if known := r.putKnown(line[i:]); known > 0 {
			i += known
			r.end = i
			continue
		}
		size, err := r.putCharacter(i)
		if err != nil {
			return err
		}
		i += size
	}
	return nil
}

// putKnown draws the characters with which run starts, as far as they have been
// seen before and fit the board, and returns how many that is.
func (r *rowReader) putKnown(run []byte) int {
	if r.cells.wide != nil {
		return 0
	}
	run = run[:max(min(len(run), r.Width-r.squares), 0)]
	room, known, n := r.cells.room(len(run), r.Width*r.promised)[:len(run)], &r.known, 0
	for ; n < len(run); n++ {
		index := known[run[n]]
		if index == 0 {
			break
		}
		room[n] = index - 1
	}
	r.cells.narrow, r.squares = r.cells.narrow[:len(r.cells.narrow)+n], r.squares+n
	return n
}

// separatedRow reads single characters between any mixture of gaps. Nothing
// between two commas is an open square.
func (r *rowReader) separatedRow() (err *Error) {
	afterComma, tabs := false, 0
	for i := 0; i < len(r.line) && err == nil; i++ {
		switch c := r.line[i]; {
		case c == ',' || c == ';':
			if afterComma || r.squares == 0 {
				err = r.put(".", i, i)
			}
			afterComma = true
		case c == '\t':
			tabs++
		case c == ' ':
		case !r.alphabet().has(c):
			return r.badCharacter(i)
		case tabs > 1 && !afterComma:
			return r.blamef(i, "row %d has nothing between two tabs", r.Height+1).hint(writeEmpties)
		case i+1 < len(r.line) && strings.IndexByte(gaps, r.line[i+1]) < 0:
			cell := r.line[i:]
			if end := indexGap(cell); end >= 0 {
				cell = cell[:end]
			}
			return r.blamef(i, "row %d has %s between separators: a separated cell is one character", r.Height+1, quoted(string(cell)))
		default:
			_, err = r.putCharacter(i)
			r.tabbed = r.tabbed || tabs > 0
			afterComma, tabs = false, 0
		}
	}
	if afterComma && err == nil {
		return r.put(".", len(r.line), len(r.line))
	}
	return err
}

// putCharacter draws the character at i in the line, and returns its length.
func (r *rowReader) putCharacter(i int) (int, *Error) {
	c, size := utf8.DecodeRune(r.line[i:])
	if c == '…' || c < ' ' || r.wallsOnly && !r.alphabet().has(r.line[i]) {
		return 0, r.badCharacter(i)
	}
	err := r.put(string(c), i, i+size)
	if index, known := r.indexes[string(c)]; known && c < utf8.RuneSelf && index < math.MaxUint8 {
		r.known[c] = uint8(index + 1)
	}
	return size, err
}

func (r *rowReader) badCharacter(i int) *Error {
	c, _ := utf8.DecodeRune(r.line[i:])
	err := r.blamef(i, "row %d has %q, which is not a square", r.Height+1, c)
	if c == '…' {
		return err.hint("an editor has joined three dots into one character")
	}
	return err.hint("%s", r.alphabet().legend)
}

// put draws a square that is written from one place in the line to another. What
// overhangs the board is only counted.
func (r *rowReader) put(name string, from, to int) *Error {
	if r.squares++; r.Width > 0 && r.squares > r.Width {
		return nil
	}
	if r.end = to; r.squares > muster.MaxOpenSide {
		return r.blame(from, &muster.LimitError{What: "squares a side", Limit: muster.MaxOpenSide})
	}
	known := len(r.terrains)
	r.cells.add(r.cell(name))
	if len(r.terrains) == known {
		return nil
	}
	t := &r.terrains[known]
	if known < maxPlaces && t.cost != 1 && t.cost != wall {
		t.place = r.blame(from, nil)
	}
	if len(name) > 1 || !strings.Contains(r.alphabet().open, name) {
		r.searched = true
	}
	if err := r.limit.check(max(r.Width, r.squares), max(r.promised, r.Height+1)); err != nil && r.searched {
		return r.blamef(from, "a board with walls is %w", err)
	}
	return nil
}

func (r *rowReader) endRow() *Error {
	switch {
	case r.Height == muster.MaxOpenSide:
		return r.blame(r.end, &muster.LimitError{What: "squares a side", Limit: muster.MaxOpenSide})
	case r.Width > 0 && r.squares != r.Width:
		return r.blamef(r.end, "row %d has %s, but the board is %d wide", r.Height+1, plain.Plural(r.squares, "square"), r.Width)
	}
	r.Width, r.Height = r.squares, r.Height+1
	if err := r.limit.check(r.Width, r.Height); err != nil {
		if r.searched || r.Width < 5 { // no later row can make this an open board of the larger limit
			return r.blame(r.end, err)
		}
		r.cells.narrow = r.cells.narrow[:0]
	}
	return nil
}

// blame returns an error at i in the line.
func (r *rowReader) blame(i int, err error) *Error { return r.errorAt(r.Offset()+int64(i), err) }

func (r *rowReader) blamef(i int, format string, args ...any) *Error {
	return r.blame(i, fmt.Errorf(format, args...))
}
