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
	if !r.Probe(r.startsStream) && r.hasCSVHeader() {
		return CSV
	}
	var f Format
	r.Probe(func() bool {
		r.skipTitleLines()
		switch first := r.skipEmptyLines(); {
		case first == '{' && r.Probe(r.isTopCoder):
			f = Grid
		case first == '{' || first == '[':
			f = JSON
		case r.options.Board != nil || !r.Probe(r.startsStream) && r.Probe(r.isBareCSV):
			f = CSV
		default:
			f = r.detectWithOwnBoard()
		}
		return true
	})
	return f
}

// startsStream reports whether the line is plainly not CSV, so that we need not
// wait for its end, which may be many cases away.
func (s *source) startsStream() bool {
	c := s.SkipSpace()
	return c == '{' || c == '[' || scan.IsDigit(c) && s.skipNumber() && s.Peek(0) == ' ' && !isComma(s.SkipBlanks())
}

// isTopCoder tells {"1.1", …} from {"key": …}.
func (s *source) isTopCoder() bool {
	s.SkipSpace()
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

// detectWithOwnBoard chooses among the formats that are neither JSON nor CSV.
func (s *source) detectWithOwnBoard() Format {
	switch s.SkipSpace(); {
	case s.Probe(s.isCamelot):
		return Camelot
	case s.Probe(s.isRider):
		return Rider
	case s.Probe(s.isFEN):
		return FEN
	case s.Probe(s.isIOI):
		return IOI
	}
	return Grid
}

// isCamelot looks for ROWS COLS and a square. K and N can start a row as well.
func (s *source) isCamelot() bool {
	if s.Probe(s.isSpacedRow) || !scan.IsDigit(s.Peek(0)) || !s.skipNumber() {
		return false
	}
	columns, ok := s.headerNumber()
	if !ok || !scan.IsLetter(s.skipGap()) {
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
	hasRank := s.Probe(func() bool { s.Skip(length); return scan.IsDigit(s.skipGap()) })
	line := s.Line(maxHeadLine)
	if !hasRank || bytes.ContainsAny(line, ".#") {
		return false
	}
	spacedPair := columns == 2 && scan.IsBlank(s.Peek(1))
	return onBoard || spacedPair || s.rowWidth() != columns
}

// isSpacedRow reports whether the line is three or more separated squares.
func (s *source) isSpacedRow() bool {
	return isGapInLine(s.Peek(1)) && !s.Probe(s.isPaddedHeader) && s.rowWidth() >= 3
}

// isPaddedHeader knows a header that a spreadsheet has filled out with commas. Only
// what is below tells 3,3, from a row: Camelot's king, or a row that it fits.
func (s *source) isPaddedHeader() bool {
	if !scan.IsDigit(s.Peek(0)) || !s.skipNumber() || !isComma(s.Peek(0)) {
		return false
	}
	counted := s.Probe(s.skipPadding)
	if counted {
		for s.skipPadding() {
		}
		if !scan.IsDigit(s.Peek(0)) || !s.skipNumber() {
			return false
		}
	}
	if !isComma(s.Peek(0)) || !scan.IsDigit(s.Peek(1)) {
		return false
	}
	columns, ok := s.headerNumber()
	if !ok || !s.skipPadding() {
		return false
	}
	if c := s.Peek(0); scan.IsLetter(c) && !boardAlphabet.has(c) {
		return !counted
	}
	width := s.rowWidth()
	return columns == width || counted && 0 < columns && columns < width // a later case may be the widest
}

// skipPadding moves to the next line if this one has only commas and blanks left.
func (s *source) skipPadding() bool {
	n := len(s.Run(maxHeadLine, isGapInLine))
	if s.Peek(n) != '\n' {
		return false
	}
	s.Skip(n + 1)
	return true
}

// isRider looks for a header.
func (s *source) isRider() bool {
	if s.Probe(s.isSpacedRow) {
		return s.Probe(s.isCountAndSize) || s.addsUp(true) || s.addsUp(false)
	}
	digits := len(s.Run(maxQuoted, scan.IsDigit))
	if !scan.IsDigit(s.Peek(0)) || !s.skipNumber() {
		return false
	}
	if !scan.EndsLine(s.SkipWhile(isGapInLine)) {
		return s.skipNumber()
	}
	for rows := 1; digits >= 3 && rows < muster.MaxSide && s.SkipSpace() != scan.End; rows++ {
		if s.rowWidth() != digits {
			return true
		}
	}
	return digits < 3
}

// isCountAndSize reports whether a line such as 1 3 4 is COUNT ROWS COLS rather
// than a row: the next line is COLS squares, and they are not separated as its are.
func (s *source) isCountAndSize() bool {
	sized := s.skipSize()
	columns, ok := s.headerNumber()
	if !sized || !ok || s.SkipBlanks() != '\n' {
		return false
	}
	s.SkipSpace()
	return len(s.Run(columns, boardAlphabet.has)) == columns && s.rowWidth() == columns
}

func (s *source) isFEN() bool {
	return s.SkipWhile(func(c int) bool { return c != '/' && c > ' ' }) == '/'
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
