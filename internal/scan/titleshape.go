package scan

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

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

// isSetting reports whether a line that looks like a title is really a setting, such as "ncols 3". A line
// such as "Example 2" counts as a title, unless the next line is also a word and a number.
func isSetting(line, next string) bool {
	word, ok := wordBeforeNumber(line)
	_, another := wordBeforeNumber(next)
	heading := word != strings.ToLower(word) || slices.Contains([]string{"case", "example", "input", "problem", "sample", "test"}, word)
	return ok && (another || !heading)
}

func wordBeforeNumber(line string) (word string, ok bool) {
	tokens := Tokens(strings.ReplaceAll(line, "=", " "))
	if len(tokens) != 2 || !StartsWithWord([]byte(tokens[0])) {
		return "", false
	}
	_, err := strconv.ParseFloat(tokens[1], 64)
	return tokens[0], err == nil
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
