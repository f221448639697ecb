package render

import (
	"strconv"
	"strings"
)

func count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

// number writes n, which is not negative, with commas from 10,000 up.
func number[N int | int64](n N) string { return withCommas(strconv.FormatInt(int64(n), 10)) }

// withCommas groups the digits of a decimal's whole part, if it has five or more.
func withCommas(digits string) string {
	whole := strings.Index(digits+".", ".")
	for i := whole - 3; i > 0 && whole > 4; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// exact writes a coordinate in the fewest digits that read back, without an exponent.
func exact(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func joinSentences(first, second string) string { return strings.TrimSpace(first + " " + second) }

func list(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// sentence capitalises a clause and adds a full stop. The clause must start with an ASCII character.
func sentence(clause string) string {
	if clause == "" {
		return ""
	}
	return capitalised(strings.TrimSuffix(clause, ".")) + "."
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// wrap joins words into lines that measure at most width, where it can.
func wrap[N int | float64](words []string, gap string, width N, measure func(string) N) []string {
	var lines []string
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && measure(lines[last]+gap+word) <= width {
			lines[last] += gap + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
