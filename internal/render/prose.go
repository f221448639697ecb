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
func number[N int | int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && n >= 10_000; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func list(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// sentence makes one of a clause that starts with an ASCII character.
func sentence(clause string) string {
	if clause == "" {
		return ""
	}
	return strings.ToUpper(clause[:1]) + strings.TrimSuffix(clause[1:], ".") + "."
}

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
