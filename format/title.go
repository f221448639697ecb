package format

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/muster/internal/scan"
	"example.com/muster/internal/stray"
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
	return len(line) < maxHeadLine/2 && stray.LikeTitle(line)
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
	tokens := stray.Tokens(string(line))
	has := func(like func(token string) bool) bool { return slices.ContainsFunc(tokens, like) }
	switch f {
	case Grid:
		return stray.CouldBeRow(string(line), width)
	case IOI:
		return stray.EndsInSize(tokens) || has(isSquareList)
	case FEN:
		const fen = "KQRBNPkqrbnp*/" + decimal
		return madeOf(tokens[0], fen) || has(func(t string) bool { return madeOf(t, fen) && strings.Contains(t, "/") })
	}
	return has(func(t string) bool { return t[0] == '{' })
}

const decimal = "0123456789"

func madeOf(text, characters string) bool { return strings.Trim(text, characters) == "" }

// isSquareList reports whether text is like D4A3.
func isSquareList(text string) bool {
	return len(text) >= 2 && scan.IsLetter(int(text[0])) && scan.IsDigit(int(text[1])) && scan.IsDigit(int(text[len(text)-1]))
}
