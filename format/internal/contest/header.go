// Package contest reads the formats that bring their own board: the judges' Rider, Camelot
// and IOI, which it also writes, a bare drawing, and FEN.
package contest

import (
	"slices"

	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/drawing"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/stray"
)

// readSize reads the judges' ROWS COLS, and gives the draft that board without walls.
func readSize(d *draft.Draft) *lex.Error {
	if !scan.IsDigit(d.SkipSpace()) {
		return d.Expected("the board's size as ROWS COLS")
	}
	at := d.Offset()
	rows, ok := d.Number()
	if !ok {
		return d.Expected("the number of rows")
	}
	columns, ok := d.Number()
	if !ok {
		return d.Expected("the number of columns")
	}
	var err error
	if d.Problem.Board, err = d.OpenBoard(columns, rows); err != nil {
		return d.ErrorAt(d.Pos(at), err)
	}
	return nil
}

func skipSize(l *lex.Lexer) bool {
	hasRows := l.SkipNumber()
	return hasRows && l.SkipNumber()
}

// isSpacedRow reports whether the line is three or more separated squares.
func isSpacedRow(l *lex.Lexer) bool {
	return lex.IsGapInLine(l.Peek(1)) && !l.Ahead(isPaddedHeader) && drawing.RowWidth(l) >= 3
}

// isPaddedHeader knows a header that a spreadsheet has filled out with commas. Only
// what is below tells 3,3, from a row: Camelot's king, or a row that it fits.
func isPaddedHeader(l *lex.Lexer) bool {
	if !scan.IsDigit(l.Peek(0)) || !l.SkipNumber() || !lex.IsComma(l.Peek(0)) {
		return false
	}
	counted := l.Ahead(skipPadding)
	if counted {
		for skipPadding(l) {
		}
		if !scan.IsDigit(l.Peek(0)) || !l.SkipNumber() {
			return false
		}
	}
	if !lex.IsComma(l.Peek(0)) || !scan.IsDigit(l.Peek(1)) {
		return false
	}
	columns, ok := l.Number()
	if !ok || !skipPadding(l) {
		return false
	}
	if c := l.Peek(0); scan.IsLetter(c) && !drawing.IsSquare(c) {
		return !counted
	}
	width := drawing.RowWidth(l)
	return columns == width || counted && 0 < columns && columns < width // a later case may be the widest
}

// skipPadding moves to the next line if this one has only commas and blanks left.
func skipPadding(l *lex.Lexer) bool {
	n := len(l.Run(lex.MaxHeadLine, lex.IsGapInLine))
	if l.Peek(n) != '\n' {
		return false
	}
	l.Skip(n + 1)
	return true
}

// belowTitles makes a format's Recognise from a look at the text below any titles.
func belowTitles(is func(*lex.Lexer) bool) func(*draft.Draft) bool {
	return func(d *draft.Draft) bool {
		d.SkipPossibleTitles()
		d.SkipSpace()
		return is(&d.Lexer)
	}
}

// hasToken reports whether some word of a line is like that.
func hasToken(line string, like func(token string) bool) bool {
	return slices.ContainsFunc(stray.Tokens(line), like)
}
