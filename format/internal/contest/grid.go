package contest

import (
	"strings"

	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/scan"
)

// Grid is one drawing without a header, bare or in TopCoder's braces. It is tried last, and accepts any
// input that no other format has recognised.
var Grid = syntax.Format{Name: "grid", Chess: true, Recognise: func(*syntax.Input) bool { return true }, Open: openGrid}

func openGrid(in *syntax.Input) (syntax.Parser, *diag.Error) {
	width, gapFollows := 0, false
	in.Probe(func() bool {
		if in.AtTitle() {
			in.SkipPossibleTitles()
			in.SkipSpace()
			width = RowWidth(in.Scanner)
		}
		return true
	})
	err := openChess(in, "grid", func(line string) bool {
		if scan.CouldBeRow(line, width) {
			return true
		}
		// A spreadsheet pads a title with commas, and writes a blank line as commas too.
		gapFollows = strings.ContainsAny(line, ",;") && in.Probe(func() bool {
			in.SkipLine()
			return scan.IsComma(in.Peek(0)) && skipPadding(in.Scanner)
		})
		return false
	})
	if err == nil && gapFollows {
		err = in.Errorf(in.Offset(), "this may be a gap below the title, or a row of empty squares").
			Hint("delete it, or %s", WriteEmpties)
	}
	return gridParser{}, err
}

type gridParser struct{ syntax.OneCase }

func (gridParser) Read(in *syntax.Input) (err *diag.Error) {
	var drawn canvas
	rows := newRowParser(in, &drawn)
	if in.SkipSpace() == '{' {
		err = rows.Braces()
	} else {
		err = rows.Lines()
	}
	if err != nil {
		return err
	}
	return drawn.Finish(in)
}
