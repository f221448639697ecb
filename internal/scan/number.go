package scan

import (
	"bytes"
	"errors"
	"math/big"
	"strconv"
)

// What can be wrong with a number.
var (
	ErrNotNumber = errors.New("is not a number")
	ErrNotWhole  = errors.New("is not a whole number")
	ErrTooLarge  = errors.New("is too large")
	ErrGrouped   = errors.New("may have a thousands separator or a decimal mark: write thousands without a mark, and a decimal with two places or four")
)

// maxDigits is how many decimal digits always fit an int.
const maxDigits = 9 * strconv.IntSize / 32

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
	exact := Exact(text)
	if exact == nil || !exact.IsInt() || text[0] == '.' {
		return 0, ErrNotWhole
	}
	size, ok := Digits(new(big.Int).Abs(exact.Num()).Append(nil, 10))
	if !ok {
		return 0, ErrTooLarge
	}
	return exact.Sign() * size, nil
}

// Exact is [Real] without rounding. It returns nil if text is no number.
func Exact(text []byte) (exact *big.Rat) {
	if _, ok := Real(text); ok {
		exact, _ = new(big.Rat).SetString(string(text))
	}
	return exact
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
