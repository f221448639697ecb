package scan

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"example.com/muster/internal/plain"
)

// excerptReach is how many characters an excerpt shows on each side of its caret.
const excerptReach = 48

// A Pos is a place in the text. Lines and columns count from 1, in characters.
type Pos struct {
	Offset       int64
	Line, Column int
}

// after returns the position of the end of text, which starts at p.
func (p Pos) after(text []byte) Pos {
	p.Offset += int64(len(text))
	if breaks := bytes.Count(text, []byte{'\n'}); breaks > 0 {
		p.Line, p.Column = p.Line+breaks, 1
		text = text[bytes.LastIndexByte(text, '\n')+1:]
	}
	if isPlain(text) {
		p.Column += len(text)
		return p
	}
	for _, c := range text {
		if utf8.RuneStart(c) {
			p.Column++
		}
	}
	return p
}

// Pos returns the position of an offset in the last megabyte of the current
// unit. Asked in rising order, it takes one pass over the text in all.
func (s *Scanner) Pos(offset int64) Pos {
	offset = max(offset, s.first.Offset)
	if s.last.Offset < s.first.Offset || s.last.Offset > offset {
		s.last = s.first
	}
	s.last = s.last.after(s.buf[s.last.Offset-s.first.Offset : offset-s.first.Offset])
	return s.last
}

// CountLinesFrom gives the first line another number, before anything is read.
func (s *Scanner) CountLinesFrom(line int) { s.first.Line, s.last.Line = line, line }

// LastVisible returns the offset of the cursor, less a little white space before it.
func (s *Scanner) LastVisible() int64 {
	near := s.buf[max(s.cursor-excerptReach, 0):s.cursor]
	return s.Offset() - int64(len(near)-len(bytes.TrimRight(near, " \t\n")))
}

// Excerpt returns two lines fit for a terminal: the text around p, and a caret
// under p. It returns "" if that text is no longer held, or is an empty line, and
// within a Probe, which must not wait for text that nobody will see.
func (s *Scanner) Excerpt(p Pos) string {
	if s.pin >= 0 {
		return ""
	}
	const reach = excerptReach * utf8.UTFMax
	if p.Offset >= s.first.Offset && p.Offset+reach > s.Offset() {
		ahead := int(p.Offset - s.Offset())
		for n := ahead; n <= ahead+reach && !EndsLine(s.Peek(n)); n++ {
		}
	}
	at := int(p.Offset - s.first.Offset)
	if at < 0 {
		return ""
	}
	left := s.buf[max(at-reach, 0):at]
	right, _, _ := bytes.Cut(s.buf[at:min(at+reach, len(s.buf))], []byte{'\n'})
	before := []rune(string(left[bytes.LastIndexByte(left, '\n')+1:]))
	before = before[max(len(before)-excerptReach, 0):]
	head := printable(string(before))
	if len(before) < p.Column-1 {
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
