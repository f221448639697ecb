package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode/utf8"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// MaxCaseBytes limits the text of one case, one map or one plan, measured as UTF-8.
const MaxCaseBytes = 1 << 30

// maxValueBytes limits what must be held whole: a CSV row or a JSON string.
const maxValueBytes = 16 << 20

// A source is a named text, with the tokens and the errors that formats share.
// Inside the package a failure is always an *Error, so that callers can add hints.
type source struct {
	scan.Scanner
	name string
	text []byte // the latest JSON string
}

func newSource(r io.Reader, name string) source {
	return source{Scanner: scan.New(r, MaxCaseBytes), name: cmp.Or(name, "input")}
}

// errorAt blames a position, which may lie any distance back.
func (s *source) errorAt(p scan.Pos, err error) *Error {
	return &Error{File: s.name, Line: p.Line, Column: p.Column, Err: err, excerpt: s.Excerpt(p)}
}

// errorf blames a recent offset. The end of the input is where its text stops.
func (s *source) errorf(at int64, format string, args ...any) *Error {
	err := fmt.Errorf(format, args...) // before looking ahead moves any text in args
	if at == s.Offset() && s.Peek(0) == scan.End {
		at = s.LastVisible()
	}
	return s.errorAt(s.Pos(at), err)
}

func (s *source) pastLimit(at int64, limit int64, what string) *Error {
	return s.errorAt(s.Pos(at), &muster.LimitError{What: what, Limit: limit})
}

// expected blames what is at the cursor for not being what.
func (s *source) expected(what string) *Error {
	return s.errorf(s.Offset(), "expected %s, found %s", what, s.found())
}

// found describes what is at the cursor.
func (s *source) found() string {
	switch s.Peek(0) {
	case scan.End:
		return "the end of the input"
	case '\n':
		return "the end of the line"
	case ' ', '\t':
		return "a space"
	}
	token := s.Run(maxQuoted*utf8.UTFMax+1, isVisible)
	if end := bytes.IndexAny(token[1:], ",]}"); end >= 0 {
		token = token[:1+end]
	}
	return quoted(token)
}

// char returns the character at the cursor.
func (s *source) char() rune {
	r, _ := utf8.DecodeRune(s.Window())
	return r
}

// conclude returns the outcome of reading, as callers see it. A failed read looks
// like the end to the parsers, so it overrules both their verdicts and their errors.
func (s *source) conclude(fault *Error) error {
	switch err := s.Err(); {
	case err == scan.ErrTooLong:
		return s.errorAt(s.Pos(s.Offset()), caseTooLong())
	case err != nil:
		return &Error{File: s.name, Err: err}
	case fault != nil:
		return fault.blameWrapping()
	}
	return nil
}

func caseTooLong() error { return &muster.LimitError{What: "bytes in one case", Limit: MaxCaseBytes} }

func (s *source) emptyInput() *Error {
	return s.errorAt(scan.Pos{Line: 1, Column: 1}, errors.New("the input is empty"))
}

// expectEnd refuses any text after what has been read.
func (s *source) expectEnd(after string) *Error {
	if s.SkipSpace() == scan.End {
		return nil
	}
	return s.errorf(s.Offset(), "text left over after %s: %s", after, s.found())
}

// skipGap moves over white space and commas, and returns what follows.
func (s *source) skipGap() int {
	if c := s.SkipSpace(); !isComma(c) {
		return c
	}
	return s.SkipWhile(isGap)
}

// isComma includes the comma of spreadsheets in much of Europe.
func isComma(c int) bool { return c == ',' || c == ';' }

func isGap(c int) bool       { return scan.IsSpace(c) || isComma(c) }
func isGapInLine(c int) bool { return scan.IsBlank(c) || isComma(c) }
func isVisible(c int) bool   { return !scan.IsSpace(c) }

// maxQuoted is how many characters of a user's text a message repeats.
const maxQuoted = 40

func quoted[Text string | []byte](text Text) string {
	return strconv.Quote(plain.Clip(string(text[:min(len(text), maxQuoted*utf8.UTFMax+1)]), maxQuoted))
}

// plural returns, say, "1 row" or "2 rows".
func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
