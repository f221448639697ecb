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

// isCountAndSize reports whether a line such as 1 3 4 is COUNT ROWS COLS and not a row. It is if the next
// line has COLS squares with no separators.
func isCountAndSize(s *scan.Scanner) bool {
	sized := skipSize(s)
	columns, ok := s.Number()
	if !sized || !ok || s.SkipBlanks() != '\n' {
		return false
	}
	s.SkipSpace()
	return len(s.Run(columns, isSquare)) == columns && RowWidth(s) == columns
}

// hasCaseCount reports whether the input starts with COUNT ROWS COLS, and not with ROWS COLS and a row of
// digits. It goes by the line breaks if they are where the judge puts them, and otherwise by which reading
// fits.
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
		return firstAlone && (!thirdIsRow || second == 1) // at a width of 1, a drawing without a header is likelier
	case firstAlone:
		return true
	case pairAlone && (thirdIsRow || !endsLine()):
		return false
	}
	s.SkipSpace()
	return len(s.Run(third+1, scan.IsVisible)) == third || !pairAlone && !thirdIsRow
}

// addsUp reports whether the rest of the input is one line, such as 1 2 1 . 5, that reads exactly as
// headers and their boards, after a count if counted is set. A leading 1 is never taken for ROWS, since 1
// 1 3 is more likely a row than a board of one square.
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
