package format

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"example.com/muster/internal/scan"
)

const (
	maxTitles   = 10       // lines
	maxHeadLine = 64 << 10 // how much of a line is searched for a title or a CSV header
)

// skipEmptyLines moves to the start of the next line with text, keeping its
// indentation, which may be empty cells. It returns the first byte of that text.
func (s *source) skipEmptyLines() int {
	for {
		n := len(s.Run(maxHeadLine, scan.IsBlank))
		switch c := s.Peek(n); {
		case c == '\n':
			s.Skip(n + 1)
		case c == scan.End || scan.IsBlank(c):
			if s.Skip(n); c == scan.End {
				return c
			}
		default:
			return c
		}
	}
}

// atTitle reports whether the line at the cursor starts as a title does, and is
// plainly neither a row nor FEN.
func (s *source) atTitle() bool {
	if c := s.skipEmptyLines(); !scan.IsLetter(c) && c < utf8.RuneSelf {
		return false
	}
	line := bytes.TrimSpace(s.Line(maxHeadLine))
	if len(line) >= maxHeadLine/2 || !startsWithWord(line) {
		return false
	}
	first := bytes.Fields(line)[0]
	return !isMostlySquares(first) && bytes.IndexByte(first, '/') < 0
}

// startsWithWord reports whether text starts with three or more letters, not run into a digit.
func startsWithWord(text []byte) bool {
	rest := bytes.TrimLeftFunc(text, unicode.IsLetter)
	return utf8.RuneCount(text[:len(text)-len(rest)]) >= 3 && (len(rest) == 0 || !scan.IsDigit(int(rest[0])))
}

func isMostlySquares(token []byte) bool {
	squares := 0
	for _, c := range token {
		if boardAlphabet.has(int(c)) {
			squares++
		}
	}
	return 2*squares > len(token) || 2*squares == len(token) && bytes.ContainsAny(token, ".#")
}

// skipTitleLines moves over the lines that start as titles do.
func (s *source) skipTitleLines() {
	for n := 0; n < maxTitles && s.atTitle(); n++ {
		s.SkipLine()
	}
}

// skipTitles moves over the titles, now that the format says what they could be
// mistaken for. A line in doubt stays, for the parser to refuse.
func (r *reading) skipTitles() *Error {
	width := 0
	if r.format == Grid && r.atTitle() {
		r.Probe(func() bool {
			r.skipTitleLines()
			r.SkipSpace()
			width = r.rowWidth()
			return true
		})
	}
	for n := 0; n < maxTitles && r.atTitle() && !couldBeData(r.Line(maxHeadLine), r.format, width); n++ {
		if r.Probe(func() bool { r.SkipLine(); return r.SkipSpace() == scan.End }) {
			return r.errorf(r.Offset(), "expected a problem, found only %s", quoted(r.Line(maxHeadLine)))
		}
		r.noteTitle()
		r.SkipLine()
	}
	return nil
}

func (r *reading) noteTitle() {
	r.note("skipped the title %s", quoted(bytes.Trim(r.Line(maxHeadLine), " \t,;\"")))
}

// couldBeData reports whether a line above a format that has no header could be
// a mistyped part of it, or a label with data after it. A grid's rows have the given width.
func couldBeData(line []byte, f Format, width int) bool {
	tokens := bytes.FieldsFunc(line, func(r rune) bool { return isGap(int(r)) || r == ':' })
	numbers := 0 // at the end of the line
	for numbers < len(tokens) && len(bytes.Trim(tokens[len(tokens)-1-numbers], "0123456789")) == 0 {
		numbers++
	}
	switch f {
	case Grid:
		oneLetter := len(bytes.Trim(tokens[0], string(tokens[0][:1])+".#0123456789")) == 0
		return numbers >= 2 || oneLetter || len(tokens) == 1 && utf8.RuneCount(bytes.TrimSpace(line)) == width ||
			slices.ContainsFunc(tokens[1:], func(t []byte) bool {
				return isMostlySquares(t) && len(t) == width || len(t) == 1 && (t[0] == '.' || t[0] == '#')
			})
	case IOI:
		return numbers >= 2 || slices.ContainsFunc(tokens, isSquareList)
	case FEN:
		return len(bytes.Trim(bytes.ToLower(tokens[0]), "kqrbnp*0123456789")) == 0 ||
			slices.ContainsFunc(tokens, func(t []byte) bool {
				return bytes.ContainsRune(t, '/') && bytes.ContainsAny(t, "KQRBNkqrbn") && bytes.ContainsAny(t, "12345678")
			})
	}
	return slices.ContainsFunc(tokens, func(t []byte) bool { return t[0] == '{' })
}

// isSquareList reports whether text is like D4A3.
func isSquareList(text []byte) bool {
	return len(text) >= 2 && scan.IsLetter(int(text[0])) && scan.IsDigit(int(text[1])) && scan.IsDigit(int(text[len(text)-1]))
}
