package plain

import (
	"math"
	"strconv"
)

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
