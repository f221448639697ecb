package json

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/bits"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/spell"
)

// tokens reads JSON token by token. Unlike encoding/json it can place every error, take
// curly quotes, and stop at a limit before the text is all read.
type tokens struct {
	*lex.Lexer
	text []byte // the latest string
}

// A keySet has a bit for each of the known keys of an object.
type keySet uint

func (k keySet) has(key int) bool { return k>>key&1 != 0 }

// object calls field at each value, with the index of its key, and returns
// the keys that had one. Keys match in any letter case, and null is no value.
func (t *tokens) object(what string, keys []string, field func(key int) *lex.Error) (keySet, *lex.Error) {
	var seen, given keySet
	err := t.list('{', '}', what, func() *lex.Error {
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
			return t.Errorf(at, "unknown key %s: did you mean %q?", lex.Quoted(name), spell.Nearest(string(name), keys)).
				WithHint("the keys of %s are %s", what, strings.Join(keys, ", "))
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

// require blames the object that has just ended for the first key that it lacks.
func (t *tokens) require(what string, keys []string, given, needed keySet) *lex.Error {
	if missing := needed &^ given; missing != 0 {
		return t.Errorf(t.Offset()-1, "%s needs %q", what, keys[bits.TrailingZeros(uint(missing))])
	}
	return nil
}

// array calls item at each element.
func (t *tokens) array(what string, item func() *lex.Error) *lex.Error {
	return t.list('[', ']', what, item)
}

func (t *tokens) list(opening, closing int, what string, item func() *lex.Error) *lex.Error {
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
func (t *tokens) comma(closing int) (more bool, err *lex.Error) {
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

// quoted returns a string's text, which holds until the next string is read.
func (t *tokens) quoted(what string) ([]byte, *lex.Error) {
	start, quote := t.Offset(), t.Quote()
	if quote == 0 {
		return nil, t.Expected(what)
	}
	t.Skip(quote)
	text, escaped := append(t.text[:0], '"'), false
	for c := t.Peek(0); c != '"' && (quote == 1 || t.Quote() == 0); c = t.Peek(0) {
		switch {
		case scan.EndsLine(c):
			return nil, t.Expected("a closing quote")
		case c == '\t':
			text, escaped, c = append(text, '\\'), true, 't'
		case c < ' ':
			return nil, t.Errorf(t.Offset(), "JSON allows no bare %q in a string", rune(c))
		case len(text) > lex.MaxValueBytes:
			return nil, t.PastLimit(t.Offset(), lex.MaxValueBytes, "bytes in a string")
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
		return nil, t.Errorf(start, `this string has a bad escape`).WithHint(`write a backslash as \\`)
	}
	return []byte(plain), nil
}

func (t *tokens) boolean() (bool, *lex.Error) {
	if t.SkipWord("true") {
		return true, nil
	}
	if t.SkipWord("false") {
		return false, nil
	}
	return false, t.Expected("true or false")
}

func (t *tokens) whole() (int, *lex.Error) {
	const mostBytes = 400 // any float64, written out
	length := 0
	for c := t.Peek(0); length <= mostBytes && (scan.IsDigit(c) || c == '-' || c == '+' || c == '.' || c|0x20 == 'e'); c = t.Peek(length) {
		length++
	}
	if length == 0 || length > mostBytes {
		return 0, t.Expected("a whole number")
	}
	text := t.Window()[:length]
	n, err := scan.Whole(text)
	if err != nil {
		return 0, t.Errorf(t.Offset(), "%s %w", lex.Quoted(text), err)
	}
	t.Skip(length)
	return n, nil
}

// square reads [x, y].
func (t *tokens) square() (muster.Square, *lex.Error) {
	var xy [2]int
	for i, mark := range "[,]" {
		if t.SkipSpace() != int(mark) {
			return muster.Square{}, t.Expected(fmt.Sprintf(`the "%c" of a square [x, y]`, mark))
		}
		if t.Skip(1); i < len(xy) {
			t.SkipSpace()
			var err *lex.Error
			if xy[i], err = t.whole(); err != nil {
				return muster.Square{}, err
			}
		}
	}
	return muster.Square{X: xy[0], Y: xy[1]}, nil
}

func (t *tokens) objective() (muster.Objective, *lex.Error) {
	at := t.Offset()
	name, fault := t.quoted(`"total" or "makespan"`)
	if fault != nil {
		return muster.Total, fault
	}
	objective, err := muster.ParseObjective(string(bytes.TrimSpace(name)))
	if err != nil {
		return objective, t.Errorf(at, "%w", err)
	}
	return objective, nil
}

// A stream is a run of objects, bare or in one array.
type stream struct{ inArray bool }

// open moves to the first object.
func (s *stream) open(t *tokens) *lex.Error {
	if s.inArray = t.SkipSpace() == '['; s.inArray {
		at := t.Offset()
		if t.Skip(1); t.SkipSpace() == ']' {
			return t.Errorf(at, "the array is empty")
		}
	}
	return nil
}

// next moves to the next object, if there is one.
func (s *stream) next(t *tokens) (bool, *lex.Error) {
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
