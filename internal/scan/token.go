package scan

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"example.com/muster"
	"example.com/muster/internal/plain"
)

// Ahead is Probe for a function that takes the scanner.
func (s *Scanner) Ahead(look func(*Scanner) bool) bool {
	return s.Probe(func() bool { return look(s) })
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
func (s *Scanner) SkipGap() int {
	if c := s.SkipSpace(); !IsComma(c) {
		return c
	}
	return s.SkipWhile(IsGap)
}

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

// SkipNumber is Number without the value.
func (s *Scanner) SkipNumber() bool {
	_, ok := s.Number()
	return ok
}

// AppendDigit returns n with the digit c appended. The result is capped just above the largest side of a
// board, so it cannot overflow.
func AppendDigit(n, c int) int { return min(n*10+c-'0', muster.MaxOpenSide+1) }

// LikeSquares reports whether text is like D4 or D4A3.
func LikeSquares(text string) bool {
	return len(text) >= 2 && IsLetter(int(text[0])) && IsDigit(int(text[1])) && IsDigit(int(text[len(text)-1]))
}
