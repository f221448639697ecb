package lex

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"example.com/muster/internal/scan"
	"example.com/muster/internal/stray"
)

// MaxTitles is how many lines of title may stand above the data.
const MaxTitles = 10

// AtTitle reports whether the next line with text starts as a title does.
func (l *Lexer) AtTitle() bool {
	if c := l.SkipEmptyLines(); !scan.IsLetter(c) && c < utf8.RuneSelf {
		return false
	}
	line := bytes.TrimSpace(l.Line(MaxHeadLine))
	return len(line) < MaxHeadLine/2 && stray.LikeTitle(line)
}

// SkipPossibleTitles moves over the lines that start as titles do, and returns the
// first byte of the text below. It is for looking ahead, and notes nothing.
func (l *Lexer) SkipPossibleTitles() int {
	for n := 0; n < MaxTitles && l.AtTitle(); n++ {
		l.SkipLine()
	}
	return l.SkipEmptyLines()
}

// SkipTitles moves over the titles, and notes each. It stops at a line of which
// couldBeData says that it may be a mistyped part of the data, or a label with data
// after it. That line stays, for the format's reader to refuse.
func (l *Lexer) SkipTitles(couldBeData func(line string) bool) *Error {
	for n := 0; n < MaxTitles && l.AtTitle(); n++ {
		line, next := string(l.Line(MaxHeadLine)), ""
		if couldBeData(line) {
			break
		}
		isLast := l.Probe(func() bool {
			if l.SkipLine(); l.AtTitle() {
				next = string(l.Line(MaxHeadLine))
			}
			return l.SkipSpace() == scan.End
		})
		switch {
		case isLast:
			return l.Errorf(l.Offset(), "expected a problem, found only %s", Quoted(line))
		case stray.IsSetting(line, next):
			return l.Errorf(l.Offset(), "%s is a setting that this format does not have", Quoted(line)).
				WithHint("if it is only a title, delete it").WithHint("if the input is a map, give it with --map")
		}
		l.NoteTitle()
		l.SkipLine()
	}
	return nil
}

// HasBrace is the couldBeData of a format in which only a label with { after it could be.
func HasBrace(line string) bool {
	return slices.ContainsFunc(stray.Tokens(line), func(token string) bool { return token[0] == '{' })
}

// NoteTitle says that the line at the cursor is skipped.
func (l *Lexer) NoteTitle() {
	l.Note("skipped the title %s", Quoted(bytes.Trim(l.Line(MaxHeadLine), " \t,;\"")))
}
