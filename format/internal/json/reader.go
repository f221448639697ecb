// Package json reads and writes JSON a token at a time. Unlike encoding/json, it gives the position of every
// error, accepts curly quotes, can stop at a limit before all the text is read, and allocates nothing.
package json

import (
	"encoding/json"
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/spell"
)

// A Reader reads the values at a scanner's cursor, and raises any fault. Its iterators stop at each value of
// a list or an object, which the loop's body must read. Their what is the value's name in errors.
type Reader struct {
	*scan.Scanner
	started bool
	inArray bool // the input's objects are in an array
}

// Next moves to the next of an input's objects, which are bare or in one array, and reports whether there is one.
func (r *Reader) Next() bool {
	switch c, at := r.SkipSpace(), r.Offset(); {
	case !r.started && c == scan.End:
		diag.Raise(r.Empty())
	case !r.started:
		if r.started, r.inArray = true, c == '['; r.inArray && !r.open('[', ']', "") {
			r.Fail(at, "the array is empty")
		}
		return true
	case r.inArray && r.comma(']'), !r.inArray && c == '{':
		return true
	case r.inArray:
		diag.Raise(r.ExpectEnd("the array"))
	default:
		diag.Raise(r.ExpectEnd("the closing brace"))
	}
	return false
}

// Array yields the index of each element.
func (r *Reader) Array(what string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, more := 0, r.open('[', ']', what); more && yield(i); i++ {
			more = r.comma(']')
		}
	}
}

// Pair yields 0 at the x of [x, y], and 1 at the y.
func (r *Reader) Pair(yield func(axis int) bool) {
	for axis, mark := range "[,]" {
		if r.SkipSpace() != int(mark) {
			r.Expect(false, fmt.Sprintf(`the "%c" of a square [x, y]`, mark))
		}
		if r.Skip(1); mark == ']' {
			return
		}
		if r.SkipSpace(); !yield(axis) {
			return
		}
	}
}

// Object yields the index and the name of each key of an object whose keys are known, and refuses one that
// lacks any of the first so many. Keys match in any letter case, and null counts as no value.
func (r *Reader) Object(what string, keys []string, needed int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) { r.object(what, keys, needed, yield) }
}

func (r *Reader) object(what string, keys []string, needed int, yield func(int, string) bool) {
	var seen, given uint // a bit for each key
	for more := r.open('{', '}', what); more; more = r.comma('}') {
		at, name := r.Offset(), r.Quoted("a key in quotes")
		i := slices.IndexFunc(keys, func(key string) bool { return len(key) == len(name) && strings.EqualFold(key, string(name)) })
		if i < 0 {
			guess := ""
			if meant, ok := spell.Likely(string(name), keys); ok {
				guess = `: did you mean "` + meant + `"?`
			}
			diag.Raise(r.Errorf(at, "unknown key %s%s", plain.Quote(name), guess).
				Hint("the keys of %s are %s", what, strings.Join(keys, ", ")))
		} else if seen>>i&1 != 0 {
			r.Fail(at, "%q is given twice", keys[i])
		}
		if seen |= 1 << i; r.hasValue() {
			if given |= 1 << i; !yield(i, keys[i]) {
				return
			}
		}
	}
	if missing := bits.TrailingZeros(^given); missing < needed {
		diag.Raise(r.Lacks(what, keys[missing]))
	}
}

// Lacks returns the error for a key that the object just read should have had.
func (r *Reader) Lacks(what, key string) *diag.Error {
	return r.Errorf(r.Offset()-1, "%s needs %q", what, key)
}

// Members is Object for keys that are the user's own names.
func (r *Reader) Members(what string) iter.Seq[string] {
	return func(yield func(string) bool) {
		seen := map[string]bool{}
		for more := r.open('{', '}', what); more; more = r.comma('}') {
			at, name := r.Offset(), string(r.Quoted("a key in quotes"))
			if name == "" {
				r.Fail(at, "the name is empty")
			} else if seen[name] {
				r.Fail(at, "%s is given twice", plain.Quote(name))
			}
			if seen[name] = true; r.hasValue() && !yield(name) {
				return
			}
		}
	}
}

// hasValue moves from a key to its value, or past it if it is null.
func (r *Reader) hasValue() bool {
	r.Expect(r.SkipSpace() == ':', `":"`)
	r.Skip(1)
	return r.SkipSpace()|0x20 != 'n' || !r.SkipWord("null")
}

// open moves to the first element of a list, or past its end if it has none.
func (r *Reader) open(opening, closing int, what string) (more bool) {
	if r.SkipSpace() != opening {
		r.Expect(false, fmt.Sprintf("%s in %c %c", what, opening, closing))
	}
	r.Skip(1)
	if more = r.SkipSpace() != closing; !more {
		r.Skip(1)
	}
	return more
}

// comma moves to the next element of a list, or past its end.
func (r *Reader) comma(closing int) (more bool) {
	c := r.SkipSpace()
	if c != ',' && c != closing {
		r.Expect(false, fmt.Sprintf(`"," or "%c"`, closing))
	}
	at := r.Offset()
	if r.Skip(1); c == ',' && r.SkipSpace() == closing {
		r.Fail(at, `JSON allows no comma before "%c"`, closing)
	}
	return c == ','
}

// SkipValue moves over any value.
func (r *Reader) SkipValue() { r.skip(0) }

func (r *Reader) skip(depth int) {
	switch r.Expect(depth <= 8, "a number"); r.SkipSpace() {
	case '[':
		for range r.Array("a list") {
			r.skip(depth + 1)
		}
	case '{':
		for range r.Members("an object") {
			r.skip(depth + 1)
		}
	default:
		r.Scalar(Any)
	}
}

// Quoted returns a string's text, which is valid until the scanner looks further ahead. Inside straight quotes,
// curly ones are ordinary text.
func (r *Reader) Quoted(what string) []byte { return r.quoted(what, r.Peek(0) != '"') }

// Row is Quoted for a row of a drawing, which any quote ends.
func (r *Reader) Row() []byte { return r.quoted("a row in quotes", true) }

func (r *Reader) quoted(what string, anyQuoteEnds bool) []byte {
	start, n, escaped := r.Offset(), 0, false
	r.Expect(r.SkipQuote(), what)
	for text := r.Window(); n < min(len(text), scan.MaxValue) && scan.IsLetter(int(text[n])); { // most are short words
		n++
	}
	for c := r.Peek(n); c != '"' && !(anyQuoteEnds && scan.QuoteLen(r.Window()[n:]) > 0); c = r.Peek(n) {
		switch {
		case scan.EndsLine(c):
			r.Skip(n)
			r.Expect(false, "a closing quote")
		case c < ' ' && c != '\t':
			r.Fail(r.Offset()+int64(n), "JSON allows no bare %q in a string", rune(c))
		case n >= scan.MaxValue:
			diag.Raise(r.PastLimit(start, scan.MaxValue, "bytes in a string"))
		case c == '\\':
			if escaped = true; r.Peek(n+1) >= ' ' {
				n++
			}
		}
		n++
	}
	text := r.Window()[:n]
	r.Skip(n)
	if r.SkipQuote(); !escaped {
		return text
	}
	var unescaped string
	if json.Unmarshal([]byte(`"`+strings.ReplaceAll(string(text), "\t", `\t`)+`"`), &unescaped) != nil {
		diag.Raise(r.Errorf(start, "this string has a bad escape").Hint(`write a backslash as \\`))
	}
	return []byte(unescaped)
}

// A Type says how a value may be written: a bit for each way.
type Type uint8

const (
	Number Type = 1 << iota
	Text
	Boolean
	Any = Number | Text | Boolean
)

var typeNames = [...]string{
	Number: "a number", Text: "text in quotes", Boolean: "true or false",
	Number | Text: "a number, or text in quotes", Any: "a number, text in quotes, true or false",
}

var yes, no = []byte("true"), []byte("false")

// Scalar returns the text of a value, which is valid until the scanner looks further ahead.
func (r *Reader) Scalar(allowed Type) []byte {
	switch {
	case allowed&Boolean != 0 && r.SkipWord("true"):
		return yes
	case allowed&Boolean != 0 && r.SkipWord("false"):
		return no
	case allowed&Text != 0 && r.Quote() > 0:
		return r.Quoted("")
	}
	text := r.PeekNumber()
	_, ok := scan.Real(text)
	r.Expect(ok && allowed&Number != 0, typeNames[allowed])
	r.Skip(len(text))
	return text
}

// Value is Scalar, but returns a copy, and refuses a number in quotes where a bare one is allowed.
func (r *Reader) Value(allowed Type) string {
	at, isQuoted, text := r.Offset(), r.Quote() > 0, r.Scalar(allowed)
	if _, isNumber := scan.Real(text); isNumber && isQuoted && allowed&Number != 0 {
		r.Fail(at, "expected a number without quotes")
	}
	return string(text)
}

// PeekNumber returns what may be a number at the cursor.
func (r *Reader) PeekNumber() []byte {
	const mostBytes = 400 // any float64, written out
	length := 0
	for text := r.Window(); length < min(len(text), mostBytes) && scan.IsDigit(int(text[length])); { // most are whole
		length++
	}
	for c := r.Peek(length); scan.IsDigit(c) || c == '-' || c == '+' || c == '.' || c|0x20 == 'e'; c = r.Peek(length) {
		if length++; length > mostBytes {
			return nil
		}
	}
	return r.Window()[:length]
}

func (r *Reader) Bool() bool { return string(r.Scalar(Boolean)) == "true" }

func (r *Reader) Whole() int {
	text := r.PeekNumber()
	r.Expect(len(text) > 0, "a whole number")
	n, err := scan.Whole(text)
	if err != nil {
		r.Fail(r.Offset(), "%s %w", plain.Quote(text), err)
	}
	r.Skip(len(text))
	return n
}

func (r *Reader) Real() float64 {
	n, _ := scan.Real(r.Scalar(Number))
	return n
}

// Point reads [x, y].
func (r *Reader) Point() (x, y float64) {
	var xy [2]float64
	for axis := range r.Pair {
		xy[axis] = r.Real()
	}
	return xy[0], xy[1]
}
