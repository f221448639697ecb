// Package scan reads the bytes that people save as plain UTF-8 text, through a cursor. It holds only a
// window of the input, however long the lines are. It reads no further than it is asked to look, and works
// out lines and columns only on demand. It also has what the parsers share: numbers, rows of cells,
// titles, and errors with positions.
package scan

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/diag"
)

// End is what Peek returns where there is no more text. Err says whether the input really ended, or a read
// failed.
const End = -1

// errTooLong is the Err of a scanner whose current unit has passed its limit.
var errTooLong = errors.New("text too long")

// Limits, in bytes of UTF-8.
const (
	MaxUnit     = 1 << 30  // the text of one case, map or plan
	MaxValue    = 16 << 20 // what must be held whole: a row or a JSON string
	MaxHeadLine = 64 << 10 // how much of a line is searched for a title or a header
)

const (
	firstBuffer = 4 << 10  // small, as most inputs are
	usualBuffer = 64 << 10 // what a long input grows it to
	minRead     = 1 << 10
	history     = 1 << 20  // text kept behind the cursor, within a unit, for excerpts
	margin      = 1 << 9   // text kept before the start of the unit
	horizon     = 16 << 20 // how far a Probe can see
)

// A Scanner is a cursor in a text. A slice that it returns is valid until the next call that looks further
// ahead.
type Scanner struct {
	Name  string       // of the text, for errors
	Notes func(string) // is called with a note on each title skipped; may be nil

	buf    []byte
	cursor int  // in buf
	first  mark // of buf[0]
	last   mark // the last result of Pos, from which the next call counts

	decoder decoder
	stop    error // why the decoder has no more
	stopped bool  // a caller has run into stop

	unit, limit int64 // where the current unit starts, and its greatest length
	pin         int64 // where the outermost Probe started, or -1
}

func New(r io.Reader, name string) *Scanner {
	s := Held(nil, name, 1)
	s.decoder, s.stop = newDecoder(r), nil
	return s
}

// Held returns a scanner of text that is already decoded, and that starts on the given line of its file.
func Held(text []byte, name string, line int32) *Scanner {
	start := mark{Pos: diag.Pos{Line: line, Column: 1}}
	s := &Scanner{Name: cmp.Or(name, "input"), buf: text, first: start, last: start, stop: io.EOF, limit: MaxUnit, pin: -1}
	s.decoder.isWide = true // as it may be
	return s
}

// All returns the rest of the text, unless that is more than limit bytes. The cursor stays.
func (s *Scanner) All(limit int) ([]byte, *diag.Error) {
	for s.More() {
		if len(s.Window()) > limit {
			return nil, &diag.Error{File: s.Name, Err: &muster.LimitError{What: "bytes in a file of this kind", Limit: int64(limit)}}
		}
	}
	return s.Window(), s.Conclude(nil)
}

// StartUnit marks the start of a unit, such as one case, at the cursor. Earlier text may then be
// discarded.
func (s *Scanner) StartUnit() { s.unit = s.Offset() }

// Err returns the failure, if any, that made the text seem to end. Anything that a parser concluded from
// that End must be ignored.
func (s *Scanner) Err() error {
	switch {
	case s.Offset()-s.unit > s.limit:
		return errTooLong
	case s.stopped && s.stop != io.EOF:
		return s.stop
	}
	return nil
}

// Offset returns the number of bytes of text before the cursor.
func (s *Scanner) Offset() int64 { return s.first.offset + int64(s.cursor) }

// Window returns the text after the cursor that has been read already.
func (s *Scanner) Window() []byte { return s.buf[s.cursor:] }

// Skip moves the cursor over n bytes that the caller has seen.
func (s *Scanner) Skip(n int) { s.cursor += n }

// Peek returns the byte n places after the cursor, or End.
func (s *Scanner) Peek(n int) int {
	if n += s.cursor; n < len(s.buf) {
		return int(s.buf[n])
	}
	return s.peekFar(n)
}

func (s *Scanner) peekFar(index int) int {
	n := index - s.cursor
	for n >= len(s.Window()) {
		if !s.More() {
			return End
		}
	}
	return int(s.Window()[n])
}

// HasPrefix reports whether text is at the cursor. It looks no further than the first difference.
func (s *Scanner) HasPrefix(text string) bool {
	for i := range len(text) {
		if s.Peek(i) != int(text[i]) {
			return false
		}
	}
	return true
}

// Run returns the bytes at the cursor that match, up to most of them.
func (s *Scanner) Run(most int, match func(c int) bool) []byte {
	n := 0
	for n < most && s.Peek(n) != End && match(s.Peek(n)) {
		n++
	}
	return s.Window()[:n]
}

// Line returns the rest of the line without its break, up to most bytes of it.
func (s *Scanner) Line(most int) []byte {
	for seen := 0; ; {
		text := s.Window()
		text = text[:min(len(text), most)]
		if n := bytes.IndexByte(text[seen:], '\n'); n >= 0 {
			return text[:seen+n]
		}
		if seen = len(text); seen == most || !s.More() {
			return s.Window()[:seen]
		}
	}
}

// SkipWhile moves over the bytes that match, and returns the next, or End.
func (s *Scanner) SkipWhile(match func(c int) bool) int {
	c := s.Peek(0)
	for ; c != End && match(c); c = s.Peek(0) {
		s.cursor++
	}
	return c
}

// SkipSpace is SkipWhile(IsSpace), but faster.
func (s *Scanner) SkipSpace() int {
	c := s.Peek(0)
	for ; IsSpace(c); c = s.Peek(0) {
		s.cursor++
	}
	return c
}

func (s *Scanner) SkipBlanks() int { return s.SkipWhile(IsBlank) }

func (s *Scanner) SkipLine() {
	if s.SkipWhile(func(c int) bool { return c != '\n' }) != End {
		s.cursor++
	}
}

// Probe calls look, puts the cursor back, and returns look's result. To bound the memory used, the text
// seems to end some megabytes ahead.
func (s *Scanner) Probe(look func() bool) bool {
	start, outer := s.Offset(), s.pin
	if outer < 0 {
		s.pin = start
	}
	found := look()
	s.cursor, s.pin = int(start-s.first.offset), outer
	return found
}

// More lengthens the Window, or reports that it cannot.
func (s *Scanner) More() bool {
	end := s.first.offset + int64(len(s.buf))
	if s.pin >= 0 && end-s.pin > horizon {
		return false
	}
	if s.stop == nil && end-s.unit > s.limit {
		s.stop = errTooLong
	}
	if s.stop == nil {
		s.makeRoom()
		had := len(s.buf)
		if s.buf, s.stop = s.decoder.appendText(s.buf); len(s.buf) > had {
			return true
		}
	}
	s.stopped = true
	return false
}

// makeRoom frees half the buffer or more at a time, which keeps reading linear.
func (s *Scanner) makeRoom() {
	if cap(s.buf)-len(s.buf) >= minRead {
		return
	}
	needed := s.Offset()
	if s.pin >= 0 {
		needed = s.pin
	}
	needed = max(s.unit, needed-history) - margin
	drop := int(max(needed-s.first.offset, 0))
	s.first = s.after(s.first, s.buf[:drop])
	s.cursor -= drop

	kept := s.buf[drop:]
	if cap(s.buf) < usualBuffer || len(kept) > cap(s.buf)/2 {
		s.buf = slices.Grow([]byte(nil), max(firstBuffer, 2*cap(s.buf)))
	}
	s.buf = append(s.buf[:0], kept...)
}
