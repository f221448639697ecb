package scan

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
)

// excerptReach is how many characters an excerpt shows on each side of its caret.
const excerptReach = 48

// A mark is an offset whose position is known.
type mark struct {
	offset int64
	diag.Pos
}

// after returns the mark at the end of text, which starts at m.
func (s *Scanner) after(m mark, text []byte) mark {
	m.offset += int64(len(text))
	if lines := bytes.Count(text, []byte{'\n'}); lines > 0 {
		m.Line, m.Column, text = m.Line+int32(lines), 1, text[bytes.LastIndexByte(text, '\n')+1:]
	}
	if s.decoder.isWide {
		m.Column += int32(utf8.RuneCount(text))
	} else {
		m.Column += int32(len(text))
	}
	return m
}

// Pos returns the position of an offset in the last megabyte of the current unit. Calls with rising
// offsets take one pass over the text in all.
func (s *Scanner) Pos(offset int64) diag.Pos {
	offset = max(offset, s.first.offset)
	if s.last.offset < s.first.offset || s.last.offset > offset {
		s.last = s.first
	}
	s.last = s.after(s.last, s.buf[s.last.offset-s.first.offset:offset-s.first.offset])
	return s.last.Pos
}

func (s *Scanner) Here() diag.Pos { return s.Pos(s.Offset()) }

// LastVisible returns the offset of the cursor, moved back over any white space just before it.
func (s *Scanner) LastVisible() int64 {
	near := s.buf[max(s.cursor-excerptReach, 0):s.cursor]
	return s.Offset() - int64(len(near)-len(bytes.TrimRight(near, " \t\n")))
}

// indexOf returns where in the buffer a position is, or -1 if its text is no longer held.
func (s *Scanner) indexOf(p diag.Pos) int {
	i, at := 0, s.first.Pos
	for ; at.Line < p.Line; at.Line, at.Column = at.Line+1, 1 {
		i += bytes.IndexByte(s.buf[i:], '\n') + 1
	}
	for ; at.Line == p.Line && at.Column < p.Column; at.Column++ {
		_, size := utf8.DecodeRune(s.buf[i:])
		i += size
	}
	if at != p {
		return -1
	}
	return i
}

// excerpt returns two lines fit for a terminal: the text around p, and a caret under p. It returns "" if
// that text is no longer held or is blank. It also does so within a Probe, which should not wait for more
// input to build an error that nobody will see.
func (s *Scanner) excerpt(p diag.Pos) string {
	const reach = excerptReach * utf8.UTFMax
	if s.pin >= 0 || s.indexOf(p) < 0 {
		return ""
	}
	if ahead := s.indexOf(p) - s.cursor; ahead+reach > 0 {
		for n := ahead; n <= ahead+reach && !EndsLine(s.Peek(n)); n++ {
		}
	}
	at := s.indexOf(p) // looking ahead may have moved the text
	if at < 0 {
		return ""
	}
	left := s.buf[max(at-reach, 0):at]
	right, _, _ := bytes.Cut(s.buf[at:min(at+reach, len(s.buf))], []byte{'\n'})
	before := []rune(string(left[bytes.LastIndexByte(left, '\n')+1:]))
	before = before[max(len(before)-excerptReach, 0):]
	head := printable(string(before))
	if len(before) < int(p.Column)-1 {
		head = "…" + head
	}
	line := head + printable(plain.Clip(string(right), excerptReach))
	if strings.TrimSpace(line) == "" {
		return ""
	}
	return line + "\n" + strings.Repeat(" ", displayWidth(head)) + "^"
}

func printable(text string) string { return plain.Text(strings.ReplaceAll(text, "\t", " ")) }

func displayWidth(text string) int {
	columns := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		case !unicode.Is(unicode.Mn, r):
			columns++
		}
	}
	return columns
}

// ErrorAt returns an error at a position, which may be any distance back, or zero for no position.
func (s *Scanner) ErrorAt(p diag.Pos, err error) *diag.Error {
	return &diag.Error{File: s.Name, Line: int(p.Line), Column: int(p.Column), Err: err, Excerpt: s.excerpt(p)}
}

// Errorf returns an error at a recent offset. An error at the end of the input is placed after the last
// visible text.
func (s *Scanner) Errorf(at int64, format string, args ...any) *diag.Error {
	err := fmt.Errorf(format, args...) // first, as looking ahead may overwrite text in args
	if at == s.Offset() && s.Peek(0) == End {
		at = s.LastVisible()
	}
	return s.ErrorAt(s.Pos(at), err)
}

// PastLimit returns the error for passing a limit at a recent offset.
func (s *Scanner) PastLimit(at int64, limit int64, what string) *diag.Error {
	return s.ErrorAt(s.Pos(at), &muster.LimitError{What: what, Limit: limit})
}

// Expected returns an error that says what was expected at the cursor, and what is there.
func (s *Scanner) Expected(what string) *diag.Error {
	return s.Errorf(s.Offset(), "expected %s, found %s", what, s.Found())
}

// Fail raises the error of [Scanner.Errorf]. Like Check and Expect, it needs a [diag.Catch] round it.
func (s *Scanner) Fail(at int64, format string, args ...any) {
	diag.Raise(s.Errorf(at, format, args...))
}

// Check raises err at a recent offset, unless it is nil.
func (s *Scanner) Check(at int64, err error) {
	if err != nil {
		s.Fail(at, "%w", err)
	}
}

// Expect raises the error of [Scanner.Expected], unless ok.
func (s *Scanner) Expect(ok bool, what string) {
	if !ok {
		diag.Raise(s.Expected(what))
	}
}

// ExpectEnd refuses any text after what has been read.
func (s *Scanner) ExpectEnd(after string) *diag.Error {
	if s.SkipSpace() == End {
		return nil
	}
	return s.Errorf(s.Offset(), "text left over after %s: %s", after, s.Found())
}

var ErrEmpty = errors.New("the input is empty")

func (s *Scanner) Empty() *diag.Error { return s.ErrorAt(diag.Pos{Line: 1, Column: 1}, ErrEmpty) }

const saveAsText = "save it as CSV or plain text"

// foreignFiles lists files that are not text, by how they start after decoding.
var foreignFiles = []struct{ start, what, hint string }{
	{"PK\x03\x04", "a workbook or a zip archive", saveAsText},
	{"\ufffd\ufffd\x11", "an Excel or Word file", saveAsText},
	{`{\rtf`, "rich text", saveAsText},
	{"%PDF", "a PDF", saveAsText},
	{"\x1f\ufffd", "compressed with gzip", "unpack it first"},
}

// ExpectText moves to the first line with text. It refuses an input that has none, or that is not plain text at all.
func (s *Scanner) ExpectText() *diag.Error {
	if s.SkipEmptyLines() == End {
		return s.Empty()
	}
	for _, file := range foreignFiles {
		if s.HasPrefix(file.start) {
			return (&diag.Error{File: s.Name, Line: 1, Column: 1, Err: errors.New("the input is " + file.what)}).
				Hint("%s", file.hint)
		}
	}
	return nil
}

// Conclude returns the error to report, given the parser's own, which may be nil. A failed read looks like
// the end of the input to a parser, so the read's error comes first. A line that is plainly not data, such
// as a comment, gets the same clear message whichever parser met it.
func (s *Scanner) Conclude(fault *diag.Error) *diag.Error {
	switch err := s.Err(); {
	case err == errTooLong:
		return s.PastLimit(s.Offset(), s.limit, "bytes in one case")
	case err != nil:
		return &diag.Error{File: s.Name, Err: err}
	case fault == nil:
		return nil
	}
	line := strings.TrimSpace(fault.Excerpt)
	switch comment := strings.TrimLeft(line, "#/*"); {
	case strings.HasPrefix(line, "```"):
		fault.Err, fault.Hints = errors.New("a Markdown code fence is not data"), []diag.Hint{{Text: "delete this line"}}
	case comment != line && strings.HasPrefix(comment, " ") && StartsWithWord([]byte(comment[1:])):
		fault.Err, fault.Hints = errors.New("comments are not allowed"), []diag.Hint{{Text: "delete this line"}}
	case strings.Contains(line, "\ufffd") || strings.Contains(line, `\x00`):
		fault.Hints = []diag.Hint{{Text: "this line is not in UTF-8: save the file as UTF-8"}}
	}
	return fault
}

// NoteAt tells the user of something on a line that is not an error.
func (s *Scanner) NoteAt(line int32, format string, args ...any) {
	if s.Notes != nil && s.pin < 0 { // during a Probe, stay silent: the parser will come here again
		s.Notes(plain.Text(fmt.Sprintf("%s:%d: ", s.Name, line) + fmt.Sprintf(format, args...)))
	}
}
