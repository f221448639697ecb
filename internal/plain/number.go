package plain

import (
	"math"
	"strconv"
)

// Number writes v for people: without an exponent, and to six significant
// digits, though a longer whole part keeps all of its own.
func Number(v float64) string { return Rounded(v, v) }

// Rounded is [Number] with the decimals that suit another quantity, as a
// coordinate needs those of the size of a square.
func Rounded(v, like float64) string {
	if like != 0 && !math.IsInf(like, 0) && !math.IsNaN(like) {
		decimals := max(0, 5-int(math.Floor(math.Log10(math.Abs(like)))))
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'f', decimals, 64), 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}
