package render

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/slice"
)

const (
	lineWidth   = 80 // of a terminal
	longestName = 24 // characters
)

// shown returns a user's name for something, made short and safe to show.
func shown(name string) string { return plain.Clip(plain.Text(name), longestName) }

// shownInFull is [shown] for where there is more room.
func shownInFull(name string) string { return plain.Clip(plain.Text(name), 60) }

// when formats a part of a text that is there only on some condition.
func when(condition bool, format string, args ...any) string {
	if !condition {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// either returns one of two values, by a condition.
func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// list writes the first few of some things, and counts the rest: "a, b and 5 more".
func list(items []string, all int) string {
	if all > len(items) {
		items = append(items, number(all-len(items))+" more")
	}
	last := max(len(items)-1, 0)
	return join(" and ", strings.Join(items[:last], ", "), strings.Join(items[last:], ""))
}

// first returns at most n items.
func first[T any](items []T, n int) []T { return items[:min(len(items), n)] }

// rest returns all the items but the first.
func rest[T any](items []T) []T { return items[min(len(items), 1):] }

// sentence capitalises a clause and adds a full stop. The clause must start with an ASCII character.
func sentence(clause string) string {
	if clause == "" {
		return ""
	}
	return strings.ToUpper(clause[:1]) + strings.TrimSuffix(clause[1:], ".") + "."
}

func count[N int | int64](n N, noun string) string { return number(n) + " " + noun + when(n != 1, "s") }

// number writes n, which is not negative, with commas from 10,000 up.
func number[N int | int64](n N) string { return withCommas(strconv.FormatInt(int64(n), 10)) }

// about writes a number to four significant digits, and keeps all of its whole part.
func about(v float64) string { return withCommas(plain.Rounded(v, 100*v)) }

// exact writes a number in the fewest digits that read back, without an exponent.
func exact(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

// withCommas groups the digits of a decimal's whole part, if it has five or more.
func withCommas(digits string) string {
	whole := strings.Index(digits+".", ".")
	for i := whole - 3; i > 0 && whole > 4; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// wrap joins words into lines that measure at most width, where it can.
func wrap[N int | float64](words []string, gap string, width N, measure func(string) N) (lines []string) {
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && measure(lines[last]+gap+word) <= width {
			lines[last] += gap + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// A style is the parameters of an ANSI escape sequence. The colours are the
// terminal's own, so that they suit its background.
type style string

const (
	bold       style = "1"
	faint      style = "2"
	meetStyle  style = "1;7"
	tieStyle   style = "1;36"
	rideStyle  style = "1;35"
	blameStyle style = "1;31"
)

func (st style) apply(text string) string {
	return either(st == "", text, "\x1b["+string(st)+"m"+text+"\x1b[0m")
}

// writeParagraphs writes the lines that are not empty, with a blank line between paragraphs. Without colour
// it strips the escape sequences. That is safe because any escape character in a user's text has already
// been replaced.
func writeParagraphs(w io.Writer, colour bool, paragraphs ...[]string) error {
	text := join("\n\n", slice.Map(paragraphs, func(lines []string) string { return join("\n", lines...) })...) + "\n"
	if !colour {
		text = regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(text, "")
	}
	_, err := io.WriteString(w, text)
	return err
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

// table lines up some rows under their headings. If there are more than most, a last line counts the others
// in the format of more.
func table(rows, most int, more string, columns ...column) []string {
	if rows == 0 {
		return nil
	}
	fraction := func(number string) int { return len(number) - strings.Index(number+".", ".") }
	lines := make([]string, 1+min(rows, most))
	for _, c := range slices.DeleteFunc(columns, func(c column) bool { return !c.shown }) {
		cells := []string{c.heading}
		for row := range min(rows, most) {
			cells = append(cells, c.text(row))
		}
		if numbers := cells[1:]; c.align == onPoint {
			longest := slices.Max(slice.Map(numbers, fraction))
			copy(numbers, slice.Map(numbers, func(n string) string { return n + spaces(longest-fraction(n)) }))
		}
		width := slices.Max(slice.Map(cells, utf8.RuneCountInString))
		for i, text := range cells {
			lines[i] += fmt.Sprintf(either(c.align == left, "%-*s  ", "%*s  "), width, text)
		}
	}
	lines = slice.Map(lines, func(line string) string { return strings.TrimRight(line, " ") })
	lines[0] = faint.apply(lines[0])
	return append(lines, when(rows > most, more, number(max(rows-most, 0))))
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }
