package maps

import (
	"fmt"
	"io"
	"unicode/utf8"

	"example.com/muster"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/stray"
)

// The limits on a text, in bytes, after any gzip is unpacked.
const (
	maxStreamed = 1 << 30  // a map that is read as it comes
	maxHeld     = 64 << 20 // a file that must be held whole
	maxLine     = 16 << 20
)

// A text is a named file under a cursor, decoded as people save it.
type text struct {
	scan.Scanner
	name  string
	limit sizeLimit // of the map in it
}

func newText(r io.Reader, name string) *text {
	return &text{scan.New(r, maxStreamed), name, usualLimit}
}

// errorAt blames a recent offset. The end of the input is where its text stops.
func (t *text) errorAt(at int64, err error) *Error {
	if at == t.Offset() && t.Peek(0) == scan.End {
		at = t.LastVisible()
	}
	p := t.Pos(at)
	return &Error{File: t.name, Line: p.Line, Column: p.Column, Err: err, Excerpt: t.Excerpt(p)}
}

func (t *text) errorf(at int64, format string, args ...any) *Error {
	return t.errorAt(at, fmt.Errorf(format, args...))
}

// expected blames what is at the cursor for not being what.
func (t *text) expected(what string) *Error {
	return t.errorf(t.Offset(), "expected %s, found %s", what, t.found())
}

func (t *text) found() string {
	if t.Peek(0) == scan.End {
		return "the end of the input"
	}
	return quoted(string(t.token()))
}

// token returns the text from the cursor to the next white space, or enough of
// it to show that it is too long for a word or a number.
func (t *text) token() []byte {
	return t.Run(maxQuoted*utf8.UTFMax+1, func(c int) bool { return !scan.IsSpace(c) })
}

// expectStart refuses a text that is empty, or no text at all.
func (t *text) expectStart() *Error {
	if what, hint := stray.Foreign(&t.Scanner); what != "" {
		return (&Error{File: t.name, Line: 1, Column: 1, Err: fmt.Errorf("the input is %s", what)}).hint("%s", hint)
	}
	if t.Probe(func() bool { return t.SkipSpace() == scan.End }) {
		return &Error{File: t.name, Line: 1, Column: 1, Err: fmt.Errorf("the input is empty")}
	}
	return nil
}

// expectEnd refuses any text after what has been read.
func (t *text) expectEnd(after string) *Error {
	if t.SkipSpace() == scan.End {
		return nil
	}
	return t.errorf(t.Offset(), "text left over after %s: %s", after, t.found())
}

// all returns the whole text, and leaves the cursor at its start.
func (t *text) all(limit int) ([]byte, *Error) {
	for t.More() {
		if len(t.Window()) > limit {
			return nil, &Error{File: t.name, Err: &muster.LimitError{What: "bytes in a file of this kind", Limit: int64(limit)}}
		}
	}
	return t.Window(), t.conclude(nil)
}

// conclude returns the outcome of reading. A failed read looks like the end to a
// parser, so it overrules whatever the parser made of that.
func (t *text) conclude(fault *Error) *Error {
	switch err := t.Err(); err {
	case nil:
		return fault
	case scan.ErrTooLong:
		return t.errorAt(t.Offset(), &muster.LimitError{What: "bytes in one case", Limit: maxStreamed})
	default:
		return &Error{File: t.name, Err: err}
	}
}
