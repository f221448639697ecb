package format

import (
	"bytes"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

// detect recognises the format from the start of the input, and leaves the cursor
// where it is. It picks the likeliest even for bad input, so that the error is the
// parser's. It looks no further than it must, as the input may be waiting for an answer.
func (r *reading) detect() Format {
	var first int
	var braces, spacedNumber bool
	r.Probe(func() bool {
		r.skipTitleLines()
		first = r.SkipSpace()
		braces = first == '{' && r.Probe(r.isTopCoder)
		_, number := r.headerNumber()
		spacedNumber = number && r.Peek(0) == ' ' && !r.Probe(func() bool { return isComma(r.SkipBlanks()) })
		return true
	})
	startsWithData := !r.Probe(r.atTitle)
	switch {
	case startsWithData && (first == '{' || first == '[' || spacedNumber): // do not wait for the line to end
	case r.hasCSVHeader():
		return CSV
	}
	switch {
	case braces:
		return Grid
	case first == '{' || first == '[':
		return JSON
	case r.options.Board != nil || !spacedNumber && r.Probe(r.isBareCSV):
		return CSV
	}
	return r.detectBelowTitles()
}

// isTopCoder tells {"1.1", …} from {"key": …}.
func (s *source) isTopCoder() bool {
	s.Skip(1)
	if s.SkipSpace(); s.Quote() == 0 {
		return false
	}
	s.Skip(s.Quote())
	isRow := boardAlphabet.has(s.Peek(0)) && !scan.IsLetter(s.Peek(0))
	for !scan.EndsLine(s.Peek(0)) && s.Quote() == 0 {
		s.Skip(1)
	}
	s.Skip(s.Quote())
	next := s.SkipSpace()
	return next == ',' || next == '}' || isRow && next != ':'
}

// isBareCSV knows rows of x,y that lack their --board, lest they pass for a drawing.
func (s *source) isBareCSV() bool {
	separators := s.skipCSVPreamble(",;")
	if len(separators) == 1 {
		return true
	}
	for range 2 {
		s.skipEmptyLines()
		line := s.Line(maxHeadLine)
		separator, rest := rowSeparator(line, separators)
		if separator == 0 {
			return false
		}
		if len(rest) > 0 {
			_, err := muster.ParseKind(rest[0].Unquote(line))
			return err == nil
		}
		s.SkipLine()
	}
	return true
}

// detectBelowTitles chooses among the formats that carry their own board.
func (s *source) detectBelowTitles() (f Format) {
	s.Probe(func() bool {
		s.skipTitleLines()
		s.SkipSpace()
		switch {
		case s.Probe(s.isCamelot):
			f = Camelot
		case s.Probe(s.isRider):
			f = Rider
		case s.Probe(s.isFEN):
			f = FEN
		case s.Probe(s.isIOI):
			f = IOI
		default:
			f = Grid
		}
		return true
	})
	return f
}

// isCamelot looks for ROWS COLS and a square. K and N can start a row as well.
func (s *source) isCamelot() bool {
	if s.Probe(s.isSpacedRow) || !scan.IsDigit(s.Peek(0)) || !s.skipNumber() {
		return false
	}
	columns, ok := s.headerNumber()
	if !ok || !scan.IsLetter(s.SkipWhile(isGap)) {
		return false
	}
	if bytes.ContainsAny(s.Run(maxQuoted, isVisible), ".#") {
		return false
	}
	letters := s.Run(maxQuoted, scan.IsLetter)
	length := len(letters)
	if len(bytes.Trim(letters, "KNkn")) > 0 {
		return true
	}
	onBoard := length == 1 && int(letters[0]|0x20-'a') < columns || length > 1 && columns > 26
	hasRank := s.Probe(func() bool { s.Skip(length); return scan.IsDigit(s.SkipWhile(isGap)) })
	line := s.Line(maxHeadLine)
	if !hasRank || bytes.ContainsAny(line, ".#") {
		return false
	}
	spacedPair := columns == 2 && scan.IsBlank(s.Peek(1))
	return onBoard || spacedPair || s.rowWidth() != columns
}

// isSpacedRow reports whether the line is three or more separated squares.
func (s *source) isSpacedRow() bool {
	return isGapInLine(s.Peek(1)) && s.rowWidth() >= 3
}

// isRider looks for a header.
func (s *source) isRider() bool {
	if s.Probe(s.isSpacedRow) {
		return s.isCountAndSize()
	}
	digits := len(s.Run(maxQuoted, scan.IsDigit))
	if !scan.IsDigit(s.Peek(0)) || !s.skipNumber() {
		return false
	}
	if !scan.EndsLine(s.SkipWhile(isGapInLine)) {
		return s.skipNumber()
	}
	for digits >= 3 && s.SkipSpace() != scan.End {
		if s.rowWidth() != digits {
			return true
		}
	}
	return digits < 3
}

// isCountAndSize reports whether a line such as 1 3 4 is COUNT ROWS COLS rather
// than a row: the next line is COLS wide, and does not look like it.
func (s *source) isCountAndSize() bool {
	sized := s.skipSize()
	columns, ok := s.headerNumber()
	if !sized || !ok || s.SkipBlanks() != '\n' || s.SkipSpace() == scan.End {
		return false
	}
	return (columns != 3 || !s.Probe(s.isSpacedRow)) && s.rowWidth() == columns
}

func (s *source) isFEN() bool {
	return s.SkipWhile(func(c int) bool { return c != '/' && isVisible(c) }) == '/'
}

// isIOI looks for a square that is not the start of a row.
func (s *source) isIOI() bool {
	c := s.Peek(0)
	if !scan.IsLetter(c) || boardAlphabet.has(c) {
		return false
	}
	s.Skip(1)
	return scan.IsDigit(s.SkipWhile(isGapInLine))
}
