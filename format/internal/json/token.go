package json

import (
	"encoding/json"
	"fmt"
	"math/bits"
	"strings"
	"unicode/utf8"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/spell"
)

// tokens reads JSON token by token. Unlike encoding/json, it gives the position of every error, accepts
// curly quotes, and can stop at a limit before all the text is read.
type tokens struct {
	*scan.Scanner
	text []byte // the latest string
}

// A keySet has a bit for each of the known keys of an object.
type keySet uint

func (k keySet) has(key int) bool { return k>>key&1 != 0 }

// object reads an object with known keys. It calls field at each value, with the index of its key, and
// returns the keys that had a value. Keys match in any letter case, and null counts as no value.
func (t *tokens) object(what string, keys []string, field func(key int) *diag.Error) (keySet, *diag.Error) {
	var seen, given keySet
	err := t.list('{', '}', what, func() *diag.Error {
		at := t.Offset()
		name, err := t.quoted("a key in quotes")
		if err != nil {
			return err
		}
		key := 0
		for key < len(keys) && (len(name) != len(keys[key]) || !strings.EqualFold(string(name), keys[key])) {
			key++
		}
		switch {
		case key == len(keys):
			guess := ""
			if meant, ok := spell.Likely(string(name), keys); ok {
				guess = `: did you mean "` + meant + `"?`
			}
			return t.Errorf(at, "unknown key %s%s", plain.Quote(name), guess).Hint("the keys of %s are %s", what, strings.Join(keys, ", "))
		case seen.has(key):
			return t.Errorf(at, "%q is given twice", keys[key])
		case t.SkipSpace() != ':':
			return t.Expected(`":"`)
		}
		t.Skip(1)
		seen |= 1 << key
		if t.SkipSpace()|0x20 == 'n' && t.SkipWord("null") {
			return nil
		}
		given |= 1 << key
		return field(key)
	})
	return given, err
}

// members calls value at each value of an object whose keys are the user's own names.
func (t *tokens) members(what string, value func(name string) *diag.Error) *diag.Error {
	seen := map[string]bool{}
	return t.list('{', '}', what, func() *diag.Error {
		at := t.Offset()
		text, err := t.quoted("a key in quotes")
		name := string(text)
		switch {
		case err != nil:
			return err
		case name == "":
			return t.Errorf(at, "the name is empty")
		case seen[name]:
			return t.Errorf(at, "%s is given twice", plain.Quote(name))
		case t.SkipSpace() != ':':
			return t.Expected(`":"`)
		}
		seen[name] = true
		if t.Skip(1); t.SkipSpace()|0x20 == 'n' && t.SkipWord("null") {
			return nil
		}
		return value(name)
	})
}

// require returns an error for the first needed key that the object just read lacks.
func (t *tokens) require(what string, keys []string, given, needed keySet) *diag.Error {
	if missing := needed &^ given; missing != 0 {
		return t.Errorf(t.Offset()-1, "%s needs %q", what, keys[bits.TrailingZeros(uint(missing))])
	}
	return nil
}

func (t *tokens) array(what string, item func() *diag.Error) *diag.Error {
	return t.list('[', ']', what, item)
}

func (t *tokens) list(opening, closing int, what string, item func() *diag.Error) *diag.Error {
	if t.SkipSpace() != opening {
		return t.Expected(fmt.Sprintf("%s in %c %c", what, opening, closing))
	}
	t.Skip(1)
	if t.SkipSpace() == closing {
		t.Skip(1)
		return nil
	}
	for {
		if err := item(); err != nil {
			return err
		}
		if more, err := t.comma(closing); !more {
			return err
		}
	}
}

// comma moves to the next element of a list, or past its end.
func (t *tokens) comma(closing int) (more bool, err *diag.Error) {
	switch t.SkipSpace() {
	case closing:
		t.Skip(1)
		return false, nil
	case ',':
		at := t.Offset()
		if t.Skip(1); t.SkipSpace() == closing {
			return false, t.Errorf(at, `JSON allows no comma before "%c"`, closing)
		}
		return true, nil
	}
	return false, t.Expected(fmt.Sprintf(`"," or "%c"`, closing))
}

// quoted returns a string's text, which is valid until the next string is read. Inside straight quotes,
// curly quotes are ordinary text.
func (t *tokens) quoted(what string) ([]byte, *diag.Error) {
	return t.readString(what, t.Peek(0) != '"')
}

func (t *tokens) readString(what string, anyQuoteEnds bool) ([]byte, *diag.Error) {
	if text := t.Window(); len(text) > 0 && text[0] == '"' { // most are short, and plain ASCII
		n := 1
		for n < len(text) && text[n]-' ' < 0x60 && text[n] != '"' && text[n] != '\\' {
			n++
		}
		if n < len(text) && text[n] == '"' && n <= scan.MaxValue {
			t.Skip(n + 1)
			t.text = append(t.text[:0], text[1:n]...)
			return t.text, nil
		}
	}
	start, quote := t.Offset(), t.Quote()
	if quote == 0 {
		return nil, t.Expected(what)
	}
	t.Skip(quote)
	text, escaped := append(t.text[:0], '"'), false
	for c := t.Peek(0); c != '"' && (!anyQuoteEnds || c < utf8.RuneSelf || t.Quote() == 0); c = t.Peek(0) {
		switch {
		case scan.EndsLine(c):
			return nil, t.Expected("a closing quote")
		case c == '\t':
			text, escaped, c = append(text, '\\'), true, 't'
		case c < ' ':
			return nil, t.Errorf(t.Offset(), "JSON allows no bare %q in a string", rune(c))
		case len(text) > scan.MaxValue:
			return nil, t.PastLimit(t.Offset(), scan.MaxValue, "bytes in a string")
		case c == '\\' && t.Peek(1) >= ' ':
			text, escaped, c = append(text, '\\'), true, t.Peek(1)
			t.Skip(1)
		}
		text = append(text, byte(c))
		t.Skip(1)
	}
	t.Skip(t.Quote())
	if t.text = text; !escaped {
		return text[1:], nil
	}
	var plain string
	if json.Unmarshal(append(text, '"'), &plain) != nil {
		return nil, t.Errorf(start, `this string has a bad escape`).Hint(`write a backslash as \\`)
	}
	return []byte(plain), nil
}

// A scalar says how a value may be written: a bit for each way.
type scalar uint8

const (
	aNumber scalar = 1 << iota
	aText
	aBoolean
)

var scalarNames = [...]string{aNumber: "a number", aText: "text in quotes", aNumber | aText: "a number, or text in quotes", aBoolean: "true or false"}

// scalar returns the text of a value, which is valid until the next is read.
func (t *tokens) scalar(allowed scalar) ([]byte, *diag.Error) {
	switch {
	case allowed == aBoolean && t.SkipWord("true"):
		return append(t.text[:0], "true"...), nil
	case allowed == aBoolean && t.SkipWord("false"):
		return append(t.text[:0], "false"...), nil
	case allowed&aText != 0 && t.Quote() > 0:
		return t.quoted("")
	}
	text := t.numberText()
	if _, ok := scan.Real(text); !ok || allowed&aNumber == 0 {
		return nil, t.Expected(scalarNames[allowed])
	}
	t.Skip(len(text))
	return text, nil
}

// parsed passes the text of a value to parse, and adds the position to any error.
func (t *tokens) parsed(allowed scalar, parse func(text string) error) *diag.Error {
	at, isQuoted := t.Offset(), t.Quote() > 0
	text, fault := t.scalar(allowed)
	if fault != nil {
		return fault
	}
	if _, isNumber := scan.Real(text); isNumber && isQuoted && allowed&aNumber != 0 {
		return t.Errorf(at, "expected a number without quotes")
	}
	if err := parse(string(text)); err != nil {
		return t.Errorf(at, "%w", err)
	}
	return nil
}

func (t *tokens) boolean() (bool, *diag.Error) {
	text, err := t.scalar(aBoolean)
	return string(text) == "true", err
}

// numberText returns what may be a number at the cursor.
func (t *tokens) numberText() []byte {
	const mostBytes = 400 // any float64, written out
	length := 0
	for text := t.Window(); length < min(len(text), mostBytes) && scan.IsDigit(int(text[length])); {
		length++
	}
	for c := t.Peek(length); scan.IsDigit(c) || c == '-' || c == '+' || c == '.' || c|0x20 == 'e'; c = t.Peek(length) {
		if length++; length > mostBytes {
			return nil
		}
	}
	return t.Window()[:length]
}

func (t *tokens) whole() (int, *diag.Error) {
	text := t.numberText()
	if len(text) == 0 {
		return 0, t.Expected("a whole number")
	}
	n, err := scan.Whole(text)
	if err != nil {
		return 0, t.Errorf(t.Offset(), "%s %w", plain.Quote(text), err)
	}
	t.Skip(len(text))
	return n, nil
}

func (t *tokens) real() (float64, *diag.Error) {
	text, err := t.scalar(aNumber)
	n, _ := scan.Real(text)
	return n, err
}

func pair[N int | float64](t *tokens, number func(axis string) (N, *diag.Error)) (x, y N, err *diag.Error) {
	var xy [2]N
	for i, mark := range "[,]" {
		if t.SkipSpace() != int(mark) {
			return 0, 0, t.Expected(fmt.Sprintf(`the "%c" of a square [x, y]`, mark))
		}
		if t.Skip(1); i < len(xy) {
			t.SkipSpace()
			if xy[i], err = number("xy"[i : i+1]); err != nil {
				return 0, 0, err
			}
		}
	}
	return xy[0], xy[1], nil
}

func (t *tokens) square() (s muster.Square, err *diag.Error) {
	s.X, s.Y, err = pair(t, func(string) (int, *diag.Error) { return t.whole() })
	return s, err
}

// A stream is a run of objects, bare or in one array.
type stream struct{ inArray bool }

func (s *stream) open(t *tokens) *diag.Error {
	if s.inArray = t.SkipSpace() == '['; s.inArray {
		at := t.Offset()
		if t.Skip(1); t.SkipSpace() == ']' {
			return t.Errorf(at, "the array is empty")
		}
	}
	return nil
}

func (s *stream) next(t *tokens) (bool, *diag.Error) {
	if !s.inArray {
		if t.SkipSpace() == '{' {
			return true, nil
		}
		return false, t.ExpectEnd("the closing brace")
	}
	if more, err := t.comma(']'); more || err != nil {
		return more, err
	}
	return false, t.ExpectEnd("the array")
}
