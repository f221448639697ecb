package maps

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// parseNumber reads a finite decimal, with a point or a comma. It refuses the
// likes of 1,000, which is one in some countries and a thousand in others.
func parseNumber(text string) (float64, bool) {
	if strings.Trim(text, "0123456789+-.,eE") != "" || mayBeThousands(text, ",") {
		return 0, false
	}
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return n + 0, err == nil // adding 0 makes 0 of -0
}

// mayBeThousands reports whether the mark in text could be grouping its digits.
func mayBeThousands(text, mark string) bool {
	head, tail, found := strings.Cut(strings.TrimLeft(text, "+-"), mark)
	return found && len(tail) == 3 && len(head) >= 1 && len(head) <= 3 && head[0] != '0' && strings.Trim(head+tail, "0123456789") == ""
}

// checkMarks refuses a number in a line of a table if its mark could be grouping
// thousands. A point could where the comma is the decimal mark.
func checkMarks(number string, line []byte, separator byte) error {
	if mayBeThousands(number, ",") {
		return ambiguous(number, ",")
	}
	if mayBeThousands(number, ".") && (separator == ';' || separator == '\t' && bytes.IndexByte(line, ',') >= 0) {
		return ambiguous(number, ".")
	}
	return nil
}

func ambiguous(number, mark string) error {
	decimal, _ := parseNumber(strings.Replace(number, mark, ".", 1))
	return costError(fmt.Sprintf("%s could be %v or %s", number, decimal, strings.Replace(number, mark, "", 1)))
}

// numberName is the one spelling of a number, so that 3.0 and 3 are one terrain.
func numberName(n float64) string {
	if size := math.Abs(n); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(n, 'g', -1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// ownCost is what a number on a map says for itself.
func ownCost(n float64) float64 {
	if n > 0 {
		return n
	}
	return unpriced
}

// canonical returns the spelling by which maps and tables agree on a terrain.
func canonical(name string) string {
	if n, ok := parseNumber(name); ok {
		return numberName(n)
	}
	if len(name) == len("#rrggbb") && name[0] == '#' && strings.Trim(name[1:], "0123456789abcdefABCDEF") == "" {
		return strings.ToLower(name)
	}
	return name
}
