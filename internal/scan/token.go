package scan

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"example.com/muster"
	"example.com/muster/internal/plain"
)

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

// SkipQuote moves over a quote, if one is at the cursor.
func (s *Scanner) SkipQuote() bool {
	n := s.Quote()
	s.Skip(n)
	return n > 0
}

// Found describes what is at the cursor.
func (s *Scanner) Found() string {
	switch s.Peek(0) {
	case End:
		return "the end of the input"
	case '\n':
		return "the end of the line"
	case ' ', '\t':
		return "a space"
	}
	token := s.Run(plain.MaxQuoted*utf8.UTFMax+1, IsVisible)
	if end := bytes.IndexAny(token[1:], ",]}"); end >= 0 {
		token = token[:1+end]
	}
	return plain.Quote(token)
}

func (s *Scanner) Char() rune {
	r, _ := utf8.DecodeRune(s.Window())
	return r
}

// SkipWord moves over word, in any letter case, if it is at the cursor and no letter follows.
func (s *Scanner) SkipWord(word string) bool {
	for i := range len(word) {
		if s.Peek(i)|0x20 != int(word[i]) {
			return false
		}
	}
	if IsLetter(s.Peek(len(word))) {
		return false
	}
	s.Skip(len(word))
	return true
}

// SkipGap moves over white space and commas, and returns what follows.
func (s *Scanner) SkipGap() int { return s.SkipWhile(IsGap) }

// SkipEmptyLines moves to the start of the next line with text, keeping its
// indentation, which may be empty cells. It returns the first byte of that text.
func (s *Scanner) SkipEmptyLines() int {
	for {
		n := len(s.Run(MaxHeadLine, IsBlank))
		switch c := s.Peek(n); {
		case c == '\n':
			s.Skip(n + 1)
		case c == End || IsBlank(c):
			if s.Skip(n); c == End {
				return c
			}
		default:
			return c
		}
	}
}

// Number returns HugeNumber for anything that large or larger, so that no number overflows.
const HugeNumber = 1 << (strconv.IntSize - 5)

// Number reads digits that stand alone, after any gap. If there are none, it
// moves over nothing but the gap.
func (s *Scanner) Number() (n int, ok bool) {
	c, length := s.SkipGap(), 0
	for ; IsDigit(c) && length < plain.MaxQuoted; c = s.Peek(length) {
		n = min(n*10+c-'0', HugeNumber)
		length++
	}
	if length == 0 || c != End && !IsGap(c) {
		return 0, false
	}
	s.Skip(length)
	return n, true
}

// Side returns the value of some digits, but no more than just above the largest side of a board, so that it
// cannot overflow.
func Side(digits []byte) (n int) {
	for _, c := range digits {
		n = min(n*10+int(c-'0'), muster.MaxOpenSide+1)
	}
	return n
}
