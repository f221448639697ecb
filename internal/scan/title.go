package scan

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/muster/internal/plain"
)

// MaxTitles is how many lines of title may stand above the data.
const MaxTitles = 10

// AtTitle reports whether the next line with text starts as a title does.
func (s *Scanner) AtTitle() bool {
	if c := s.SkipEmptyLines(); !IsLetter(c) && c < utf8.RuneSelf {
		return false
	}
	line := bytes.TrimSpace(s.Line(MaxHeadLine))
	return len(line) < MaxHeadLine/2 && LikeTitle(line)
}

// SkipPossibleTitles moves over the lines that start as titles do, and returns the
// first byte of the text below. It is for looking ahead, and notes nothing.
func (s *Scanner) SkipPossibleTitles() int {
	for n := 0; n < MaxTitles && s.AtTitle(); n++ {
		s.SkipLine()
	}
	return s.SkipEmptyLines()
}

// NoteTitle says that the line at the cursor is skipped.
func (s *Scanner) NoteTitle() {
	s.NoteAt(s.Here().Line, "skipped the title %s", plain.Quote(bytes.Trim(s.Line(MaxHeadLine), " \t,;\"")))
}

const (
	decimal = "0123456789"
	squares = ".#NnKk" + decimal // the characters of a drawing with pieces
)

// LikeTitle reports whether a trimmed line starts as a title does, and is plainly
// neither a row nor FEN.
func LikeTitle(line []byte) bool {
	if !StartsWithWord(line) {
		return false
	}
	first := string(bytes.Fields(line)[0])
	return !isMostlySquares(first) && !strings.Contains(first, "/")
}

// StartsWithWord reports whether text starts with three or more letters, not run into a digit.
func StartsWithWord(text []byte) bool {
	rest := bytes.TrimLeftFunc(text, unicode.IsLetter)
	return utf8.RuneCount(text[:len(text)-len(rest)]) >= 3 && (len(rest) == 0 || !IsDigit(int(rest[0])))
}

// Tokens splits a line at blanks, commas, semicolons and colons.
func Tokens(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n,;:", r) })
}

// EndsInSize reports whether tokens could be a label with a board's size after it.
func EndsInSize(tokens []string) bool {
	return len(tokens) > 2 && madeOf(tokens[len(tokens)-2]+tokens[len(tokens)-1], decimal)
}

// CouldBeRow reports whether a line that is like a title could be a mistyped row
// of a drawing of that width, or a label with a row after it.
func CouldBeRow(line string, width int) bool {
	tokens := Tokens(line)
	return EndsInSize(tokens) || inWrongLetters(strings.TrimSpace(line), width) ||
		len(tokens) == width && strings.ContainsAny(line, ",;") || // the names of columns
		slices.ContainsFunc(tokens, func(t string) bool { return t == "." || len(t) == width && isMostlySquares(t) })
}

// inWrongLetters reports whether a line looks like a row of a drawing typed in the wrong letters: it
// repeats one letter, or ends in squares, or has a row's length and is not a word such as Board.
func inWrongLetters(line string, width int) bool {
	rest := strings.TrimLeftFunc(line, unicode.IsLetter)
	word := line[:len(line)-len(rest)]
	switch {
	case rest != "":
		return madeOf(rest, ".#"+decimal) || len(line) == width && !strings.ContainsAny(line, " :")
	case madeOf(word, word[:1]):
		return true
	}
	capitalised := unicode.IsUpper(rune(word[0])) && strings.ToLower(word[1:]) == word[1:]
	return len(word) == width && (!capitalised || madeOf(word[:1], squares))
}

func isMostlySquares(token string) bool {
	count := 0
	for i := range len(token) {
		if madeOf(token[i:i+1], squares) {
			count++
		}
	}
	return 2*count > len(token) || 2*count == len(token) && strings.ContainsAny(token, ".#")
}

func madeOf(text, characters string) bool { return strings.Trim(text, characters) == "" }
