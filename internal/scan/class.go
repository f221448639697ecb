package scan

import "unicode/utf8"

func IsBlank(c int) bool { return c == ' ' || c == '\t' }

func IsSpace(c int) bool { return c == ' ' || c == '\n' || c == '\t' }

func EndsLine(c int) bool { return c == '\n' || c == End }

func IsDigit(c int) bool { return uint(c-'0') < 10 }

func IsLetter(c int) bool { return uint(c|0x20-'a') < 26 }

// IsComma includes the semicolon, which is the comma of spreadsheets in much of Europe.
func IsComma(c int) bool { return c == ',' || c == ';' }

// IsGap reports whether c is white space or a comma.
func IsGap(c int) bool { return IsSpace(c) || IsComma(c) }

// IsGapInLine is IsGap without the line break.
func IsGapInLine(c int) bool { return IsBlank(c) || IsComma(c) }

// IsVisible reports whether c is anything but white space.
func IsVisible(c int) bool { return !IsSpace(c) }

// QuoteLen returns the length in bytes of the straight or curly double quote at the start of text, or 0.
// The decoder does not straighten curly quotes, since inside straight ones they are part of a name.
func QuoteLen(text []byte) int {
	switch r, size := utf8.DecodeRune(text); r {
	case '"', '“', '”', '„':
		return size
	}
	return 0
}

// Quote is QuoteLen at the cursor. The window never ends inside a character.
func (s *Scanner) Quote() int {
	s.Peek(0)
	return QuoteLen(s.Window())
}
