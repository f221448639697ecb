package contest

import (
	"bytes"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// isRider looks for a header.
func isRider(s *scan.Scanner) bool {
	if s.Ahead(isSpacedRow) {
		return s.Ahead(isCountAndSize) || addsUp(s, true) || addsUp(s, false)
	}
	digits := len(s.Run(plain.MaxQuoted, scan.IsDigit))
	if !scan.IsDigit(s.Peek(0)) || !s.SkipNumber() {
		return false
	}
	if !scan.EndsLine(s.SkipWhile(scan.IsGapInLine)) {
		return s.SkipNumber()
	}
	for rows := 1; digits >= 3 && rows < muster.MaxSide && s.SkipSpace() != scan.End; rows++ {
		if RowWidth(s) != digits {
			return true
		}
	}
	return digits < 3
}

// isCountAndSize reports whether a line such as 1 3 4 is COUNT ROWS COLS rather
// than a row: the next line is COLS squares, and they are not separated as its are.
func isCountAndSize(s *scan.Scanner) bool {
	sized := skipSize(s)
	columns, ok := s.Number()
	if !sized || !ok || s.SkipBlanks() != '\n' {
		return false
	}
	s.SkipSpace()
	return len(s.Run(columns, isSquare)) == columns && RowWidth(s) == columns
}

// hasCaseCount tells COUNT ROWS COLS from ROWS COLS and a row, which may be of
// digits too: by the line breaks where they are the judge's, and else by which fits.
func hasCaseCount(s *scan.Scanner) bool {
	if s.Ahead(isSpacedRow) {
		if counted := addsUp(s, true); counted || addsUp(s, false) {
			return counted
		}
	}
	endsLine := func() bool { return scan.EndsLine(s.SkipWhile(scan.IsGapInLine)) }
	if !s.SkipNumber() {
		return false
	}
	firstAlone := endsLine()
	second, ok := s.Number()
	if !ok {
		return firstAlone
	}
	pairAlone := endsLine() && !firstAlone
	s.SkipSpace()
	thirdIsRow := len(s.Run(second+1, scan.IsVisible)) == second
	third, ok := s.Number()
	switch {
	case !ok:
		return firstAlone && (!thirdIsRow || second == 1) // one wide, a drawing without a header is likelier
	case firstAlone:
		return true
	case pairAlone && (thirdIsRow || !endsLine()):
		return false
	}
	s.SkipSpace()
	return len(s.Run(third+1, scan.IsVisible)) == third || !pairAlone && !thirdIsRow
}

// addsUp reports whether all that is left is one line of single characters, such as
// 1 2 1 . 5, that are exactly a count, if asked for, and headers with their boards.
// A leading 1 is never taken for ROWS: 1 1 3 is likelier a row than a board of one square.
func addsUp(s *scan.Scanner, counted bool) bool {
	tokens := bytes.Fields(s.Line(scan.MaxHeadLine))
	if len(tokens) == 0 {
		return false
	}
	first, _ := scan.Digits(tokens[0])
	fits := first > 1 && countCases(tokens) > 0
	if counted {
		fits = first > 0 && countCases(tokens[1:]) == first
	}
	return fits && s.Probe(func() bool { s.SkipLine(); return s.SkipSpace() == scan.End })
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
