package render

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const lineWidth = 80

// A style is the parameters of an ANSI escape sequence. The colours are the
// terminal's own, so that they suit its background.
type style string

const (
	normal     style = ""
	bold       style = "1"
	faint      style = "2"
	meetStyle  style = "1;7"
	tieStyle   style = "1;36"
	rideStyle  style = "1;35"
	blameStyle style = "1;31"
)

func (st style) apply(text string) string {
	if st == normal {
		return text
	}
	return "\x1b[" + string(st) + "m" + text + "\x1b[0m"
}

// writeParagraphs writes the paragraphs that are not empty, with blank lines between them. Without colour
// it strips the escape sequences. That is safe because any escape character in a user's text has already
// been replaced.
func writeParagraphs(w io.Writer, colour bool, paragraphs ...[]string) error {
	var texts []string
	for _, lines := range paragraphs {
		if text := strings.Trim(strings.Join(lines, "\n"), "\n"); text != "" {
			texts = append(texts, text)
		}
	}
	text := strings.Join(texts, "\n\n") + "\n"
	if !colour {
		text = regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(text, "")
	}
	_, err := io.WriteString(w, text)
	return err
}

// fillLines joins the entries of a key into lines that fit a terminal.
func fillLines(entries []string) []string {
	return wrap(entries, "   ", lineWidth, utf8.RuneCountInString)
}

// A column of a table has a text for each row.
type column struct {
	heading string
	align   alignment
	shown   bool
	text    func(row int) string
}

type alignment int

const (
	left alignment = iota
	right
	onPoint // numbers, with their decimal points above one another
)

// table lines up that many rows under their headings.
func table(rows int, columns ...column) []string {
	lines := make([]string, 1+rows)
	for _, c := range slices.DeleteFunc(columns, func(c column) bool { return !c.shown }) {
		cells := []string{c.heading}
		for row := range rows {
			cells = append(cells, c.text(row))
		}
		if c.align == onPoint {
			padFractions(cells[1:])
		}
		width := 0
		for _, text := range cells {
			width = max(width, utf8.RuneCountInString(text))
		}
		for i, text := range cells {
			if padding := spaces(width - utf8.RuneCountInString(text)); c.align == left {
				lines[i] += text + padding + "  "
			} else {
				lines[i] += padding + text + "  "
			}
		}
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	lines[0] = faint.apply(lines[0])
	return lines
}

// padFractions adds spaces until every number has as many characters after its whole part.
func padFractions(numbers []string) {
	fraction := func(text string) int { return len(text) - strings.Index(text+".", ".") }
	longest := 0
	for _, text := range numbers {
		longest = max(longest, fraction(text))
	}
	for i, text := range numbers {
		numbers[i] += spaces(longest - fraction(text))
	}
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }
