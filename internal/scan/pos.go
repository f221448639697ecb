package scan

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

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
	for end := bytes.IndexByte(text, '\n'); end >= 0; end = bytes.IndexByte(text, '\n') {
		if m.Line, m.Column, text = m.Line+1, 1, text[end+1:]; len(text) > 256 { // too many lines to take one by one
			m.Line += int32(bytes.Count(text, []byte{'\n'}))
			text = text[bytes.LastIndexByte(text, '\n')+1:]
		}
	}
	m.Column += int32(len(text))
	for i := 0; i < len(text) && !s.decoder.isASCII; i++ {
		if !utf8.RuneStart(text[i]) {
			m.Column--
		}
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
