package json

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"
	"unique"

	"example.com/muster"
	"example.com/muster/format/internal/contest"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
)

// rows reads the terrain of each square. Rows of '.' and '#' alone are a board of walls.
func (t *tokens) rows(in *syntax.Input) *diag.Error {
	var rows []syntax.Row
	width, hasWalls, hasTerrain := 0, false, false
	fault := t.array("the rows", func() *diag.Error {
		read := t.characters
		if t.Peek(0) == '[' {
			read = t.cells
		}
		row, fault := read()
		if fault != nil {
			return fault
		}
		hasWalls = hasWalls || row.Cells != nil || strings.Trim(row.ASCII, ".") != ""
		hasTerrain = hasTerrain || row.Cells != nil || strings.Trim(row.ASCII, ".#") != ""
		if err := contest.CheckRow("row %d", len(rows), row.Len(), width, hasWalls); err != nil {
			return t.ErrorAt(row.Pos(width), err)
		}
		rows, width = append(rows, row), row.Len()
		return nil
	})
	var err error
	switch {
	case fault != nil:
	case len(rows) == 0:
		err = fmt.Errorf("%w: there are no rows", muster.ErrBadBoard)
	case hasTerrain:
		in.Rows = rows
	case hasWalls:
		in.Board, err = muster.NewBoardFunc(width, len(rows), func(s muster.Square) bool { return rows[s.Y].ASCII[s.X] == '#' })
	default:
		in.Board, err = in.OpenBoard(width, len(rows))
	}
	if err != nil {
		return t.Errorf(t.Offset(), "%w", err)
	}
	return fault
}

func (t *tokens) characters() (syntax.Row, *diag.Error) {
	r := syntax.Row{At: t.Pos(t.Offset() + int64(t.Quote()))}
	text, err := t.readString("a row in quotes", true)
	if err != nil {
		return r, err
	}
	if utf8.RuneCount(text) == len(text) {
		r.ASCII = string(text)
	} else {
		r.Cells = strings.Split(string(text), "")
	}
	if x := bytes.IndexFunc(text, func(c rune) bool { return c <= ' ' || c == utf8.RuneError }); x >= 0 {
		c, _ := utf8.DecodeRune(text[x:])
		return r, t.ErrorAt(r.Pos(x), fmt.Errorf("a row has %q, which is not a square", c)).Hint(contest.WriteEmpties)
	}
	return r, nil
}

func (t *tokens) cells() (syntax.Row, *diag.Error) {
	r := syntax.Row{At: t.Here(), Cells: []string{}}
	err := t.array("a row", func() *diag.Error {
		if len(r.Cells) == muster.MaxSide {
			return t.PastLimit(t.Offset(), muster.MaxSide, "squares a side")
		}
		name, err := t.scalar(aNumber | aText)
		r.Cells = append(r.Cells, unique.Make(string(name)).Value())
		return err
	})
	return r, err
}
