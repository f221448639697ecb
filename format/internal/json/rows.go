package json

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
	"unique"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/drawing"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

// rows are the value of "rows": the terrain of each square.
type rows struct {
	given      bool
	width      int
	all        []row
	hasWalls   bool // some square is not "."
	hasTerrain bool // some square is not "#" either
}

// A row is written as a string of a character a square, or as an array of names.
type row struct {
	at    scan.Pos
	ascii string   // if it is such a string
	cells []string // if not
}

func (r *row) terrain(x int) string {
	if r.cells != nil {
		return r.cells[x]
	}
	return r.ascii[x : x+1]
}

// pos returns where square x is written, if a string without escapes shows that, and
// else where the row starts.
func (r *row) pos(x int) scan.Pos {
	if r.cells != nil {
		return r.at
	}
	return scan.Pos{Offset: r.at.Offset + int64(x), Line: r.at.Line, Column: r.at.Column + x}
}

func (r *rows) read(t *tokens) *lex.Error {
	r.given = true
	err := t.array("the rows", func() *lex.Error { return r.readRow(t) })
	if err == nil && len(r.all) == 0 {
		return t.Errorf(t.Offset(), "%w: there are no rows", muster.ErrBadBoard)
	}
	return err
}

func (r *rows) readRow(t *tokens) *lex.Error {
	read := readCharacters
	if t.Peek(0) == '[' {
		read = readCells
	}
	row, fault := read(t)
	if fault != nil {
		return fault
	}
	r.hasWalls = r.hasWalls || row.cells != nil || strings.Trim(row.ascii, ".") != ""
	r.hasTerrain = r.hasTerrain || row.cells != nil || strings.Trim(row.ascii, ".#") != ""
	squares := len(row.ascii) + len(row.cells)
	if err := drawing.CheckRow("row %d", len(r.all), squares, r.width, r.hasWalls); err != nil {
		return t.ErrorAt(row.pos(min(squares, r.width)), err)
	}
	r.all, r.width = append(r.all, row), squares
	return nil
}

func readCharacters(t *tokens) (row, *lex.Error) {
	r := row{at: t.Pos(t.Offset() + int64(t.Quote()))}
	text, err := t.readString("a row in quotes", true)
	if err != nil {
		return r, err
	}
	if utf8.RuneCount(text) == len(text) {
		r.ascii = string(text)
	} else {
		r.cells = strings.Split(string(text), "")
	}
	if x := bytes.IndexFunc(text, func(c rune) bool { return c <= ' ' }); x >= 0 {
		return r, t.ErrorAt(r.pos(x), fmt.Errorf("a row has %q, which is not a square", text[x])).WithHint(drawing.WriteEmpties)
	}
	return r, nil
}

func readCells(t *tokens) (row, *lex.Error) {
	r := row{at: t.Pos(t.Offset()), cells: []string{}}
	err := t.array("a row", func() (err *lex.Error) {
		if len(r.cells) == muster.MaxSide {
			return t.PastLimit(t.Offset(), muster.MaxSide, "squares a side")
		}
		name := t.numberText()
		if _, ok := lex.Real(name); ok {
			t.Skip(len(name))
		} else if name, err = t.quoted("a number, or a terrain in quotes"); err != nil {
			return err
		}
		r.cells = append(r.cells, unique.Make(string(name)).Value())
		return nil
	})
	return r, err
}

// use gives the draft the board of the rows, under the problem's own rules.
func (r *rows) use(d *draft.Draft, own *draft.Rules) *lex.Error {
	if !r.hasTerrain {
		board, err := r.plainBoard(d)
		if err != nil {
			return d.BoardError(err)
		}
		return d.UseBoard(board, own)
	}
	m, err := maps.New(d.Name, r.width, len(r.all), func(s muster.Square) string { return r.all[s.Y].terrain(s.X) })
	if err != nil {
		return d.BoardError(err)
	}
	fault := d.UseMap(m, own.Over(maps.Rules{}))
	if fault == nil {
		return nil
	}
	if unpriced, ok := errors.AsType[*maps.UnpricedError](fault.Err); ok {
		return r.unpriced(d, unpriced)
	}
	if bad, ok := errors.AsType[*muster.CostError](fault.Err); ok {
		return d.ErrorAt(r.all[bad.At.Y].pos(bad.At.X), fault.Err).WithHint("%s", fault.Hint)
	}
	return fault
}

func (r *rows) plainBoard(d *draft.Draft) (*muster.Board, error) {
	if !r.hasWalls {
		return d.OpenBoard(r.width, len(r.all))
	}
	return muster.NewBoardFunc(r.width, len(r.all), func(s muster.Square) bool { return r.all[s.Y].ascii[s.X] == '#' })
}

// unpriced blames the first square of a terrain that has no cost.
func (r *rows) unpriced(d *draft.Draft, err *maps.UnpricedError) *lex.Error {
	name, first := err.Terrains[0], muster.Square{}
	for _, terrain := range d.Map.Terrains {
		if terrain.Name == name {
			first = terrain.First
		}
	}
	shown := lex.Quoted(name)
	if c, size := utf8.DecodeRuneInString(name); size == len(name) {
		shown = strconv.QuoteRune(c)
	}
	fault := d.ErrorAt(r.all[first.Y].pos(first.X), fmt.Errorf("row %d has %s: %w", first.Y+1, shown, err))
	fault.WithHint(`give each terrain a cost, as in "costs": {%[1]s: 2}, or {%[1]s: "wall"}`, lex.Quoted(name))
	if name == "0" {
		fault.WithHint("0 is a wall in some tools and open in others: --cost 0=wall, or --cost 0=1 --cost 1=wall")
	}
	return fault
}
