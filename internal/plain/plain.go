// Package plain formats names and numbers for messages. It escapes a user's text, so that the text cannot
// control the terminal or picture that shows it.
package plain

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Text returns s with everything that is not a visible character or a space
// written as a Go escape: controls, direction marks and broken UTF-8.
func Text(s string) string {
	quoted := strconv.QuoteToGraphic(s)
	return unquoter.Replace(quoted[1 : len(quoted)-1])
}

var unquoter = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// Clip cuts s to at most n characters. If it cuts anything, the last character is "…".
func Clip(s string, n int) string {
	if utf8.RuneCountInString(s) <= n {
		return s
	}
	return fmt.Sprintf("%.*s…", n-1, s)
}

// Plural returns, say, "1 row" or "2 rows".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// How much of a user's text a message repeats.
const (
	MaxQuoted = 40 // characters
	maxListed = 20 // names
)

// Quote returns a user's text for a message: clipped, escaped and in quotes.
func Quote[Text string | []byte](text Text) string {
	return strconv.Quote(Clip(string(text[:min(len(text), MaxQuoted*utf8.UTFMax+1)]), MaxQuoted))
}

// List returns, say, `"a", "b" and "c"`.
func List(names []string) string {
	var items []string
	for _, name := range names[:min(len(names), maxListed)] {
		items = append(items, Quote(name))
	}
	if len(names) > maxListed {
		items = append(items, strconv.Itoa(len(names)-maxListed)+" more")
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Number formats v for people, with six significant digits and no exponent. Digits before the point are
// never dropped.
func Number(v float64) string { return Rounded(v, v) }

// Rounded formats v with as many decimals as [Number] would give like. It is for a coordinate, say, which
// needs the precision of a square's size.
func Rounded(v, like float64) string {
	if like != 0 && !math.IsInf(like, 0) && !math.IsNaN(like) {
		decimals := max(0, 5-int(math.Floor(math.Log10(math.Abs(like)))))
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'f', decimals, 64), 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// Exact returns the shortest decimal that reads back as n. Only sizes that nobody would write out get an exponent.
func Exact(n float64) string {
	if size := math.Abs(n); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(n, 'g', -1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// PercentOver returns how far a cost is over a positive bound. It rounds up to two digits, so that it stays true.
func PercentOver(cost, bound int64) string {
	percent := 100 * float64(cost-bound) / float64(bound)
	scale := math.Pow(10, max(0, 1-math.Floor(math.Log10(max(percent, 1e-9)))))
	return Exact(math.Ceil(percent*scale)/scale) + "%"
}

// Decimal writes a whole number of units of 10^-decimals, without trailing zeros.
func Decimal(units int64, decimals int) string {
	text := strconv.FormatInt(units, 10)
	if decimals == 0 {
		return text
	}
	digits := strings.TrimPrefix(text, "-")
	sign, digits := text[:len(text)-len(digits)], strings.Repeat("0", max(0, decimals+1-len(digits)))+digits
	point := len(digits) - decimals
	return sign + strings.TrimSuffix(strings.TrimRight(digits[:point]+"."+digits[point:], "0"), ".")
}

// AppendDecimal appends what [Decimal] returns. A whole number takes no allocation.
func AppendDecimal(dst []byte, units int64, decimals int) []byte {
	if decimals == 0 {
		return strconv.AppendInt(dst, units, 10)
	}
	return append(dst, Decimal(units, decimals)...)
}
