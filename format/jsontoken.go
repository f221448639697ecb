package format

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/bits"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/spell"
)

// JSON is read here token by token, rather than by encoding/json, to place every
// error, to take curly quotes, and to stop at a limit before the text is all read.

// A keySet has a bit for each of the known keys of an object.
type keySet uint

func (k keySet) has(key int) bool { return k>>key&1 != 0 }

// jsonObject calls field at each value, with the index of its key, and returns
// the keys that had one. Keys match in any letter case, and null is no value.
func (s *source) jsonObject(what string, keys []string, field func(key int) *Error) (keySet, *Error) {
	var seen, given keySet
	err := s.jsonList('{', '}', what, func() *Error {
		at := s.Offset()
		name, err := s.jsonString("a key in quotes")
		if err != nil {
			return err
		}
		key := 0
		for key < len(keys) && (len(name) != len(keys[key]) || !strings.EqualFold(string(name), keys[key])) {
			key++
		}
		switch {
		case key == len(keys):
			return s.errorf(at, "unknown key %s: did you mean %q?", quoted(name), spell.Nearest(string(name), keys)).
				hint("the keys of %s are %s", what, strings.Join(keys, ", "))
		case seen.has(key):
			return s.errorf(at, "%q is given twice", keys[key])
		case s.SkipSpace() != ':':
			return s.expected(`":"`)
		}
		s.Skip(1)
		seen |= 1 << key
		if s.SkipSpace()|0x20 == 'n' && s.jsonWord("null") {
			return nil
		}
		given |= 1 << key
		return field(key)
	})
	return given, err
}

// require blames the object that has just ended for the first key that it lacks.
func (s *source) require(what string, keys []string, given, needed keySet) *Error {
	if missing := needed &^ given; missing != 0 {
		return s.errorf(s.Offset()-1, "%s needs %q", what, keys[bits.TrailingZeros(uint(missing))])
	}
	return nil
}

// jsonArray calls item at each element.
func (s *source) jsonArray(what string, item func() *Error) *Error {
	return s.jsonList('[', ']', what, item)
}

func (s *source) jsonList(opening, closing int, what string, item func() *Error) *Error {
	if s.SkipSpace() != opening {
		return s.expected(fmt.Sprintf("%s in %c %c", what, opening, closing))
	}
	s.Skip(1)
	if s.SkipSpace() == closing {
		s.Skip(1)
		return nil
	}
	for {
		if err := item(); err != nil {
			return err
		}
		if more, err := s.jsonComma(closing); !more {
			return err
		}
	}
}

// jsonComma moves to the next element of a list, or past its end.
func (s *source) jsonComma(closing int) (more bool, err *Error) {
	switch s.SkipSpace() {
	case closing:
		s.Skip(1)
		return false, nil
	case ',':
		at := s.Offset()
		if s.Skip(1); s.SkipSpace() == closing {
			return false, s.errorf(at, `JSON allows no comma before "%c"`, closing)
		}
		return true, nil
	}
	return false, s.expected(fmt.Sprintf(`"," or "%c"`, closing))
}

// jsonString returns a string's text, which holds until the next string is read.
func (s *source) jsonString(what string) ([]byte, *Error) {
	start, quote := s.Offset(), s.Quote()
	if quote == 0 {
		return nil, s.expected(what)
	}
	s.Skip(quote)
	text, escaped := append(s.text[:0], '"'), false
	for c := s.Peek(0); c != '"' && (quote == 1 || s.Quote() == 0); c = s.Peek(0) {
		switch {
		case scan.EndsLine(c):
			return nil, s.expected("a closing quote")
		case c == '\t':
			text, escaped, c = append(text, '\\'), true, 't'
		case c < ' ':
			return nil, s.errorf(s.Offset(), "JSON allows no bare %q in a string", rune(c))
		case len(text) > maxValueBytes:
			return nil, s.pastLimit(s.Offset(), maxValueBytes, "bytes in a string")
		case c == '\\' && s.Peek(1) >= ' ':
			text, escaped, c = append(text, '\\'), true, s.Peek(1)
			s.Skip(1)
		}
		text = append(text, byte(c))
		s.Skip(1)
	}
	s.Skip(s.Quote())
	if s.text = text; !escaped {
		return text[1:], nil
	}
	var plain string
	if json.Unmarshal(append(text, '"'), &plain) != nil {
		return nil, s.errorf(start, `this string has a bad escape`).hint(`write a backslash as \\`)
	}
	return []byte(plain), nil
}

// jsonWord moves over word if it is at the cursor.
func (s *source) jsonWord(word string) bool {
	found := strings.EqualFold(string(s.Run(len(word)+1, scan.IsLetter)), word)
	if found {
		s.Skip(len(word))
	}
	return found
}

func (s *source) jsonBool() (bool, *Error) {
	if s.jsonWord("true") {
		return true, nil
	}
	if s.jsonWord("false") {
		return false, nil
	}
	return false, s.expected("true or false")
}

func (s *source) jsonInt() (int, *Error) {
	const mostBytes = 400 // any float64, written out
	length := 0
	for c := s.Peek(0); length <= mostBytes && (scan.IsDigit(c) || c == '-' || c == '+' || c == '.' || c|0x20 == 'e'); c = s.Peek(length) {
		length++
	}
	if length == 0 || length > mostBytes {
		return 0, s.expected("a whole number")
	}
	text := s.Window()[:length]
	n, err := scan.Whole(text)
	if err != nil {
		return 0, s.errorf(s.Offset(), "%s %w", quoted(text), err)
	}
	s.Skip(length)
	return n, nil
}

// jsonSquare reads [x, y].
func (s *source) jsonSquare() (muster.Square, *Error) {
	var xy [2]int
	for i, mark := range "[,]" {
		if s.SkipSpace() != int(mark) {
			return muster.Square{}, s.expected(fmt.Sprintf(`the "%c" of a square [x, y]`, mark))
		}
		if s.Skip(1); i < len(xy) {
			s.SkipSpace()
			var err *Error
			if xy[i], err = s.jsonInt(); err != nil {
				return muster.Square{}, err
			}
		}
	}
	return muster.Square{X: xy[0], Y: xy[1]}, nil
}

func (s *source) jsonObjective() (muster.Objective, *Error) {
	at := s.Offset()
	name, fault := s.jsonString(`"total" or "makespan"`)
	if fault != nil {
		return muster.Total, fault
	}
	objective, err := muster.ParseObjective(string(bytes.TrimSpace(name)))
	if err != nil {
		return objective, s.errorf(at, "%w", err)
	}
	return objective, nil
}

// A jsonStream is a run of objects, bare or in one array.
type jsonStream struct{ inArray bool }

// open moves to the first object.
func (j *jsonStream) open(s *source) *Error {
	if j.inArray = s.SkipSpace() == '['; j.inArray {
		at := s.Offset()
		if s.Skip(1); s.SkipSpace() == ']' {
			return s.errorf(at, "the array is empty")
		}
	}
	return nil
}

// next moves to the next object, if there is one.
func (j *jsonStream) next(s *source) (bool, *Error) {
	if !j.inArray {
		if s.SkipSpace() == '{' {
			return true, nil
		}
		return false, s.expectEnd("the closing brace")
	}
	if more, err := s.jsonComma(']'); more || err != nil {
		return more, err
	}
	return false, s.expectEnd("the array")
}
