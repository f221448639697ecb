package contest

import (
	"strings"

	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/drawing"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/stray"
)

// Grid is one drawing without a header, bare or in TopCoder's braces. It is tried last,
// and takes whatever is left.
var Grid = draft.Format{Name: "grid", Recognise: func(*draft.Draft) bool { return true }, Open: openGrid}

func openGrid(d *draft.Draft) (draft.Parser, *lex.Error) {
	width, gapFollows := 0, false
	d.Probe(func() bool {
		if d.AtTitle() {
			d.SkipPossibleTitles()
			d.SkipSpace()
			width = drawing.RowWidth(&d.Lexer)
		}
		return true
	})
	err := d.OpenWithOwnBoard(func(line string) bool {
		if stray.CouldBeRow(line, width) {
			return true
		}
		// A spreadsheet pads a title with commas, and writes a blank line as commas too.
		gapFollows = strings.ContainsAny(line, ",;") && d.Probe(func() bool {
			d.SkipLine()
			return lex.IsComma(d.Peek(0)) && skipPadding(&d.Lexer)
		})
		return false
	})
	if err == nil && gapFollows {
		err = d.Errorf(d.Offset(), "this may be a gap below the title, or a row of empty squares").
			WithHint("delete it, or %s", drawing.WriteEmpties)
	}
	return gridParser{}, err
}

type gridParser struct{ draft.OneCase }

func (gridParser) Read(d *draft.Draft) (err *lex.Error) {
	var canvas drawing.Canvas
	rows := drawing.NewRowParser(d, &canvas)
	if d.SkipSpace() == '{' {
		err = rows.Braces()
	} else {
		err = rows.Lines()
	}
	if err != nil {
		return err
	}
	return canvas.Finish(d)
}
