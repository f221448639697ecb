// Package plain keeps a user's text from acting on the terminal or picture that shows it.
package plain

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Text returns s with everything that is not a visible character or a space
// written as a Go escape: controls, direction marks and broken UTF-8.
func Text(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if strconv.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			b.WriteRune(r)
		} else {
			quoted := strconv.Quote(s[:size])
			b.WriteString(quoted[1 : len(quoted)-1])
		}
		s = s[size:]
	}
	return b.String()
}

// Clip returns s, cut to at most n characters of which the last is then "…".
func Clip(s string, n int) string {
	if utf8.RuneCountInString(s) <= n {
		return s
	}
	end := 0
	for range n - 1 {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	return s[:end] + "…"
}

// Plural returns, say, "1 row" or "2 rows".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Detail returns the lines that stand below an error's message: an excerpt that is
// already safe to print, and a hint a line.
func Detail(excerpt, hints string) string {
	var out strings.Builder
	for line := range strings.Lines(excerpt) {
		out.WriteString("  " + strings.TrimSuffix(line, "\n") + "\n")
	}
	for line := range strings.Lines(hints) {
		out.WriteString("hint: " + Text(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return out.String()
}
