// Package lex is what all the readers share: a named text under a cursor, its
// numbers and titles, and errors that say where in it they are.
package lex

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"unicode/utf8"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// Limits, in bytes of UTF-8 but for MaxQuoted.
const (
	MaxCaseBytes  = 1 << 30  // the text of one case or plan
	MaxValueBytes = 16 << 20 // what must be held whole: a CSV row or a JSON string
	MaxHeadLine   = 64 << 10 // how much of a line is searched for a title or a header
	MaxQuoted     = 40       // the characters of a user's text that a message repeats
)

// A Lexer is a cursor in a named text.
type Lexer struct {
	scan.Scanner
	Name  string
	Notes func(string) // may be nil
}

// New returns a lexer at the start of r.
func New(r io.Reader, name string, notes func(string)) Lexer {
	return Lexer{Scanner: scan.New(r, MaxCaseBytes), Name: cmp.Or(name, "input"), Notes: notes}
}

// Note tells the user of something at the cursor that is not an error.
func (l *Lexer) Note(format string, args ...any) {
	if l.Notes != nil {
		l.Notes(plain.Text(fmt.Sprintf("%s:%d: ", l.Name, l.Pos(l.Offset()).Line) + fmt.Sprintf(format, args...)))
	}
}

// Ahead returns what look does, and puts the cursor back.
func (l *Lexer) Ahead(look func(*Lexer) bool) bool { return l.Probe(func() bool { return look(l) }) }

// Found describes what is at the cursor.
func (l *Lexer) Found() string {
	switch l.Peek(0) {
	case scan.End:
		return "the end of the input"
	case '\n':
		return "the end of the line"
	case ' ', '\t':
		return "a space"
	}
	token := l.Run(MaxQuoted*utf8.UTFMax+1, IsVisible)
	if end := bytes.IndexAny(token[1:], ",]}"); end >= 0 {
		token = token[:1+end]
	}
	return Quoted(token)
}

// Char returns the character at the cursor.
func (l *Lexer) Char() rune {
	r, _ := utf8.DecodeRune(l.Window())
	return r
}

// SkipWord moves over word, in any letter case, if it is at the cursor and no letter follows.
func (l *Lexer) SkipWord(word string) bool {
	for i := range len(word) {
		if l.Peek(i)|0x20 != int(word[i]) {
			return false
		}
	}
	if scan.IsLetter(l.Peek(len(word))) {
		return false
	}
	l.Skip(len(word))
	return true
}

// SkipGap moves over white space and commas, and returns what follows.
func (l *Lexer) SkipGap() int {
	if c := l.SkipSpace(); !IsComma(c) {
		return c
	}
	return l.SkipWhile(IsGap)
}

// SkipEmptyLines moves to the start of the next line with text, keeping its
// indentation, which may be empty cells. It returns the first byte of that text.
func (l *Lexer) SkipEmptyLines() int {
	for {
		n := len(l.Run(MaxHeadLine, scan.IsBlank))
		switch c := l.Peek(n); {
		case c == '\n':
			l.Skip(n + 1)
		case c == scan.End || scan.IsBlank(c):
			if l.Skip(n); c == scan.End {
				return c
			}
		default:
			return c
		}
	}
}

// HugeNumber stands for all numbers as large, so that none wraps round.
const HugeNumber = 1 << (strconv.IntSize - 5)

// Number reads digits that stand alone, after any gap. If there are none, it
// moves over nothing but the gap.
func (l *Lexer) Number() (n int, ok bool) {
	c, length := l.SkipGap(), 0
	for ; scan.IsDigit(c) && length < MaxQuoted; c = l.Peek(length) {
		n = min(n*10+c-'0', HugeNumber)
		length++
	}
	if length == 0 || c != scan.End && !IsGap(c) {
		return 0, false
	}
	l.Skip(length)
	return n, true
}

// SkipNumber is Number without the value.
func (l *Lexer) SkipNumber() bool {
	_, ok := l.Number()
	return ok
}

// Real returns the value of a decimal number such as -1.5 or 2e3, and of nothing else
// that strconv takes: not NaN, Inf or hexadecimal.
func Real(text []byte) (float64, bool) {
	if len(bytes.Trim(text, "0123456789+-.eE")) > 0 {
		return 0, false
	}
	n, err := strconv.ParseFloat(string(text), 64)
	return n, err == nil
}

// AppendDigit returns the side n with the digit c after it. It stops just past the
// largest side, so that none wraps round.
func AppendDigit(n, c int) int { return min(n*10+c-'0', muster.MaxOpenSide+1) }

// IsComma includes the semicolon, which is the comma of spreadsheets in much of Europe.
func IsComma(c int) bool { return c == ',' || c == ';' }

// IsGap reports whether c is white space or a comma.
func IsGap(c int) bool { return scan.IsSpace(c) || IsComma(c) }

// IsGapInLine is IsGap without the line break.
func IsGapInLine(c int) bool { return scan.IsBlank(c) || IsComma(c) }

// IsVisible reports whether c is anything but white space.
func IsVisible(c int) bool { return !scan.IsSpace(c) }

// LikeSquares reports whether text is like D4 or D4A3.
func LikeSquares(text string) bool {
	return len(text) >= 2 && scan.IsLetter(int(text[0])) && scan.IsDigit(int(text[1])) && scan.IsDigit(int(text[len(text)-1]))
}

// Quoted returns a user's text for a message: clipped, escaped and in quotes.
func Quoted[Text string | []byte](text Text) string {
	return strconv.Quote(plain.Clip(string(text[:min(len(text), MaxQuoted*utf8.UTFMax+1)]), MaxQuoted))
}
