package contest

import (
	"bytes"

	"example.com/muster"
	"example.com/muster/format/internal/drawing"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

// isRider looks for a header.
func isRider(l *lex.Lexer) bool {
	if l.Ahead(isSpacedRow) {
		return l.Ahead(isCountAndSize) || addsUp(l, true) || addsUp(l, false)
	}
	digits := len(l.Run(lex.MaxQuoted, scan.IsDigit))
	if !scan.IsDigit(l.Peek(0)) || !l.SkipNumber() {
		return false
	}
	if !scan.EndsLine(l.SkipWhile(lex.IsGapInLine)) {
		return l.SkipNumber()
	}
	for rows := 1; digits >= 3 && rows < muster.MaxSide && l.SkipSpace() != scan.End; rows++ {
		if drawing.RowWidth(l) != digits {
			return true
		}
	}
	return digits < 3
}

// isCountAndSize reports whether a line such as 1 3 4 is COUNT ROWS COLS rather
// than a row: the next line is COLS squares, and they are not separated as its are.
func isCountAndSize(l *lex.Lexer) bool {
	sized := skipSize(l)
	columns, ok := l.Number()
	if !sized || !ok || l.SkipBlanks() != '\n' {
		return false
	}
	l.SkipSpace()
	return len(l.Run(columns, drawing.IsSquare)) == columns && drawing.RowWidth(l) == columns
}

// hasCaseCount tells COUNT ROWS COLS from ROWS COLS and a row, which may be of
// digits too: by the line breaks where they are the judge's, and else by which fits.
func hasCaseCount(l *lex.Lexer) bool {
	if l.Ahead(isSpacedRow) {
		if counted := addsUp(l, true); counted || addsUp(l, false) {
			return counted
		}
	}
	endsLine := func() bool { return scan.EndsLine(l.SkipWhile(lex.IsGapInLine)) }
	if !l.SkipNumber() {
		return false
	}
	firstAlone := endsLine()
	second, ok := l.Number()
	if !ok {
		return firstAlone
	}
	pairAlone := endsLine() && !firstAlone
	l.SkipSpace()
	thirdIsRow := len(l.Run(second+1, lex.IsVisible)) == second
	third, ok := l.Number()
	switch {
	case !ok:
		return firstAlone && (!thirdIsRow || second == 1) // one wide, a drawing without a header is likelier
	case firstAlone:
		return true
	case pairAlone && (thirdIsRow || !endsLine()):
		return false
	}
	l.SkipSpace()
	return len(l.Run(third+1, lex.IsVisible)) == third || !pairAlone && !thirdIsRow
}

// addsUp reports whether all that is left is one line of single characters, such as
// 1 2 1 . 5, that are exactly a count, if asked for, and headers with their boards.
// A leading 1 is never taken for ROWS: 1 1 3 is likelier a row than a board of one square.
func addsUp(l *lex.Lexer, counted bool) bool {
	tokens := bytes.Fields(l.Line(lex.MaxHeadLine))
	if len(tokens) == 0 {
		return false
	}
	first, _ := scan.Digits(tokens[0])
	fits := first > 1 && countCases(tokens) > 0
	if counted {
		fits = first > 0 && countCases(tokens[1:]) == first
	}
	return fits && l.Probe(func() bool { l.SkipLine(); return l.SkipSpace() == scan.End })
}

// countCases returns how many times tokens are ROWS, COLS and that many squares, or 0 if some are left over.
func countCases(tokens [][]byte) int {
	for cases := 1; len(tokens) > 2; cases++ {
		rows, _ := scan.Digits(tokens[0])
		columns, _ := scan.Digits(tokens[1])
		squares := rows * columns
		if squares == 0 || 2+squares > len(tokens) {
			break
		}
		if tokens = tokens[2+squares:]; len(tokens) == 0 {
			return cases
		}
	}
	return 0
}
