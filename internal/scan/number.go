package scan

import (
	"bytes"
	"errors"
	"math"
	"strconv"
	"strings"
)

// What Whole can find wrong with a number.
var (
	ErrNotWhole = errors.New("is not a whole number")
	ErrTooLarge = errors.New("is too large")
)

// maxDigits is how many decimal digits always fit an int.
const maxDigits = 9 * strconv.IntSize / 32

// wholeLimit is the least number with more digits.
var wholeLimit = int64(math.Pow10(maxDigits))

// Digits returns the value of text, if it is nothing but digits and fits an int.
func Digits(text []byte) (n int, ok bool) {
	for _, c := range text {
		if c -= '0'; c > 9 {
			return 0, false
		}
		n = n*10 + int(c)
	}
	return n, len(text) > 0 && len(text) <= maxDigits
}

// Whole returns the value of a decimal number that is exactly whole, such as
// -3, 3.0 or 1.5e3. It never rounds.
func Whole(text []byte) (int, error) {
	if n, ok := Digits(text); ok {
		return n, nil
	}
	n, decimals, err := Decimal(text)
	switch {
	case decimals > 0:
		return 0, ErrNotWhole
	case err == nil && (n >= wholeLimit || n <= -wholeLimit):
		return 0, ErrTooLarge
	}
	return int(n), err
}

// Decimal returns the exact value of a number such as 6.656, as n/10^decimals with the
// fewest decimals. Its error is ErrNotWhole if text is no number, or ErrTooLarge for n.
func Decimal(text []byte) (n int64, decimals int, err error) {
	sign := int64(1)
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		if text[0] == '-' {
			sign = -1
		}
		text = text[1:]
	}
	zeros := 0
	if e := bytes.IndexAny(text, "eE"); e >= 0 {
		exponent, err := strconv.ParseInt(string(text[e+1:]), 10, 16)
		if err != nil {
			return 0, 0, ErrNotWhole
		}
		text, zeros = text[:e], int(exponent)
	}
	units, fraction, _ := bytes.Cut(text, []byte{'.'})
	digits := append(bytes.Clone(units), fraction...)
	if len(units) == 0 || len(bytes.Trim(digits, "0123456789")) > 0 {
		return 0, 0, ErrNotWhole
	}
	zeros += len(units) - len(bytes.TrimRight(digits, "0"))
	if digits = bytes.Trim(digits, "0"); len(digits) == 0 {
		return 0, 0, nil
	}
	n, err = strconv.ParseInt(string(digits)+strings.Repeat("0", max(zeros, 0)), 10, 64)
	if decimals = max(-zeros, 0); err != nil {
		return 0, decimals, ErrTooLarge
	}
	return sign * n, decimals, nil
}

// Real returns the value of a decimal number such as -1.5 or 2e3, and of nothing else
// that strconv takes: not NaN, Inf or hexadecimal.
func Real(text []byte) (float64, bool) {
	if n, ok := Digits(text); ok {
		return float64(n), true
	}
	for _, c := range text {
		if !IsDigit(int(c)) && c != '.' && c != '-' && c != '+' && c|0x20 != 'e' {
			return 0, false
		}
	}
	n, err := strconv.ParseFloat(string(text), 64)
	return n + 0, err == nil // adding 0 makes 0 of -0
}

// What Typed can find wrong with a number.
var (
	ErrNotNumber = errors.New("is not a number")
	ErrGrouped   = errors.New("may have a thousands separator or a decimal mark: write thousands without a mark, and a decimal with two places or four")
)

// Typed is like Real, but allows a decimal comma as well as a point. A number such as 1,000 means one in
// some countries and a thousand in others, so it is refused unless its mark is the trusted decimal mark.
// Pass 0 to trust neither.
func Typed(text []byte, trusted byte) (float64, error) {
	if n, ok := Digits(text); ok {
		return float64(n), nil
	}
	if minus := []byte("−"); bytes.HasPrefix(text, minus) {
		text = bytes.Replace(text, minus, []byte{'-'}, 1)
	}
	digits := bytes.TrimLeft(text, "+-")
	if mark := len(digits) - 4; 1 <= mark && mark <= 3 && digits[0] != '0' &&
		digits[mark] != trusted && (digits[mark] == '.' || digits[mark] == ',') {
		_, hasHead := Digits(digits[:mark])
		if _, hasTail := Digits(digits[mark+1:]); hasHead && hasTail {
			return 0, ErrGrouped
		}
	}
	if bytes.IndexByte(text, ',') >= 0 {
		text = bytes.Replace(text, []byte{','}, []byte{'.'}, 1)
	}
	if n, ok := Real(text); ok {
		return n, nil
	}
	return 0, ErrNotNumber
}
