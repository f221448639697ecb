package format

import (
	"bytes"

	"example.com/muster/internal/scan"
)

// hasCaseCount tells COUNT ROWS COLS from ROWS COLS and a row, which may be of
// digits too: by the line breaks where they are the judge's, and else by which fits.
func (s *source) hasCaseCount() bool {
	if s.Probe(s.isSpacedRow) {
		if counted := s.addsUp(true); counted || s.addsUp(false) {
			return counted
		}
	}
	endsLine := func() bool { return scan.EndsLine(s.SkipWhile(isGapInLine)) }
	if !s.skipNumber() {
		return false
	}
	firstAlone := endsLine()
	second, ok := s.headerNumber()
	if !ok {
		return firstAlone
	}
	pairAlone := endsLine() && !firstAlone
	s.SkipSpace()
	thirdIsRow := len(s.Run(second+1, isVisible)) == second
	third, ok := s.headerNumber()
	switch {
	case !ok:
		return firstAlone && (!thirdIsRow || second == 1) // one wide, a drawing without a header is likelier
	case firstAlone:
		return true
	case pairAlone && (thirdIsRow || !endsLine()):
		return false
	}
	s.SkipSpace()
	return len(s.Run(third+1, isVisible)) == third || !pairAlone && !thirdIsRow
}

// addsUp reports whether all that is left is one line of single characters, such as
// 1 2 1 . 5, that are exactly a count, if asked for, and headers with their boards.
// A leading 1 is never taken for ROWS: 1 1 3 is likelier a row than a board of one square.
func (s *source) addsUp(counted bool) bool {
	tokens := bytes.Fields(s.Line(maxHeadLine))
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
