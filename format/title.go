package format

import (
	"bytes"
	"slices"
	"strings"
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
	first := string(bytes.Fields(line)[0])
	return !isMostlySquares(first) && !strings.Contains(first, "/")
}

// startsWithWord reports whether text starts with three or more letters, not run into a digit.
func startsWithWord(text []byte) bool {
	rest := bytes.TrimLeftFunc(text, unicode.IsLetter)
	return utf8.RuneCount(text[:len(text)-len(rest)]) >= 3 && (len(rest) == 0 || !scan.IsDigit(int(rest[0])))
}

func isMostlySquares(token string) bool {
	squares := 0
	for _, c := range []byte(token) {
		if boardAlphabet.has(int(c)) {
			squares++
		}
	}
	return 2*squares > len(token) || 2*squares == len(token) && strings.ContainsAny(token, ".#")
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
		padded := bytes.ContainsAny(r.Line(maxHeadLine), ",;")
		r.noteTitle()
		if r.SkipLine(); padded && r.format == Grid && isComma(r.Peek(0)) && r.Probe(r.skipPadding) {
			return r.errorf(r.Offset(), "this may be a gap below the title, or a row of empty squares").hint("delete it, or %s", writeEmpties)
		}
	}
	return nil
}

func (r *reading) noteTitle() {
	r.note("skipped the title %s", quoted(bytes.Trim(r.Line(maxHeadLine), " \t,;\"")))
}

// couldBeData reports whether a line could be a mistyped part of the data below
// it, or a label with data after it. A grid's rows have the given width.
func couldBeData(line []byte, f Format, width int) bool {
	tokens := strings.FieldsFunc(string(line), func(r rune) bool { return isGap(int(r)) || r == ':' })
	has := func(like func(token string) bool) bool { return slices.ContainsFunc(tokens, like) }
	endsInHeader := len(tokens) > 2 && madeOf(tokens[len(tokens)-2]+tokens[len(tokens)-1], decimal)
	switch f {
	case Grid:
		return endsInHeader || couldBeRow(strings.TrimSpace(string(line)), width) ||
			len(tokens) == width && bytes.ContainsAny(line, ",;") || // the names of columns
			has(func(t string) bool { return t == "." || len(t) == width && isMostlySquares(t) })
	case IOI:
		return endsInHeader || has(isSquareList)
	case FEN:
		const fen = "KQRBNPkqrbnp*/" + decimal
		return madeOf(tokens[0], fen) || has(func(t string) bool { return madeOf(t, fen) && strings.Contains(t, "/") })
	}
	return has(func(t string) bool { return t[0] == '{' })
}

// couldBeRow takes line for a row in the wrong letters if it is one letter repeated,
// or ends in squares, or has a row's length and is not a word such as Board.
func couldBeRow(line string, width int) bool {
	rest := strings.TrimLeftFunc(line, unicode.IsLetter)
	word := line[:len(line)-len(rest)]
	switch {
	case rest != "":
		return madeOf(rest, ".#"+decimal) || len(line) == width && !strings.ContainsAny(line, " :")
	case madeOf(word, word[:1]):
		return true
	}
	capitalised := unicode.IsUpper(rune(word[0])) && strings.ToLower(word[1:]) == word[1:]
	return len(word) == width && (!capitalised || boardAlphabet.has(int(word[0])))
}

const decimal = "0123456789"

func madeOf(text, characters string) bool { return strings.Trim(text, characters) == "" }

// isSquareList reports whether text is like D4A3.
func isSquareList(text string) bool {
	return len(text) >= 2 && scan.IsLetter(int(text[0])) && scan.IsDigit(int(text[1])) && scan.IsDigit(int(text[len(text)-1]))
}
