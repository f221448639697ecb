package scan

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
)

// MaxTitles is how many lines of title may stand above the data.
const MaxTitles = 10

// AtTitle reports whether the next line with text starts as a title does.
func (s *Scanner) AtTitle() bool {
	if c := s.SkipEmptyLines(); !IsLetter(c) && c < utf8.RuneSelf {
		return false
	}
	line := bytes.TrimSpace(s.Line(MaxHeadLine))
	return len(line) < MaxHeadLine/2 && LikeTitle(line)
}

// SkipPossibleTitles moves over the lines that start as titles do, and returns the
// first byte of the text below. It is for looking ahead, and notes nothing.
func (s *Scanner) SkipPossibleTitles() int {
	for n := 0; n < MaxTitles && s.AtTitle(); n++ {
		s.SkipLine()
	}
	return s.SkipEmptyLines()
}

// SkipTitles skips lines of title, with a note for each. It stops at a line for which couldBeData reports
// true, as that may be mistyped data, or a label with data after it. The format's parser can then refuse
// that line.
func (s *Scanner) SkipTitles(couldBeData func(line string) bool) *diag.Error {
	for n := 0; n < MaxTitles && s.AtTitle(); n++ {
		line, next := string(s.Line(MaxHeadLine)), ""
		if couldBeData(line) {
			break
		}
		isLast := s.Probe(func() bool {
			if s.SkipLine(); s.AtTitle() {
				next = string(s.Line(MaxHeadLine))
			}
			return s.SkipSpace() == End
		})
		switch {
		case isLast:
			return s.Errorf(s.Offset(), "expected a problem, found only %s", plain.Quote(line))
		case isSetting(line, next):
			return s.Errorf(s.Offset(), "%s is a setting that this format does not have", plain.Quote(line)).
				Hint("if it is only a title, delete it").Suggest("if the input is a map, give it with", "map")
		}
		s.NoteTitle()
		s.SkipLine()
	}
	return nil
}

// HasBrace reports whether a word of the line starts with {. It serves as couldBeData for formats whose
// data starts with a brace.
func HasBrace(line string) bool {
	return slices.ContainsFunc(Tokens(line), func(token string) bool { return token[0] == '{' })
}

// NoteTitle says that the line at the cursor is skipped.
func (s *Scanner) NoteTitle() {
	s.Note("skipped the title %s", plain.Quote(bytes.Trim(s.Line(MaxHeadLine), " \t,;\"")))
}
