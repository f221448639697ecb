package lex

import (
	"errors"
	"fmt"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/stray"
)

// An Error is format.Error while it is being made. Readers return this type, and
// not the error interface, so that their callers can add hints.
type Error struct {
	File         string
	Line, Column int
	Err          error
	Hint         string
	Excerpt      string
}

// WithHint adds a suggestion, and returns e.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = strings.Trim(e.Hint+"\n"+fmt.Sprintf(format, args...), "\n")
	return e
}

// WithoutExcerpt is for an error about a whole file, which may not be text. It returns e.
func (e *Error) WithoutExcerpt() *Error {
	e.Excerpt = ""
	return e
}

// ErrorAt blames a position, which may lie any distance back. The zero position is no place in the text.
func (l *Lexer) ErrorAt(p scan.Pos, err error) *Error {
	if p.Line == 0 {
		return &Error{File: l.Name, Err: err}
	}
	return &Error{File: l.Name, Line: p.Line, Column: p.Column, Err: err, Excerpt: l.Excerpt(p)}
}

// Errorf blames a recent offset. The end of the input is where its text stops.
func (l *Lexer) Errorf(at int64, format string, args ...any) *Error {
	err := fmt.Errorf(format, args...) // before looking ahead moves any text in args
	if at == l.Offset() && l.Peek(0) == scan.End {
		at = l.LastVisible()
	}
	return l.ErrorAt(l.Pos(at), err)
}

// PastLimit blames a recent offset for being one too many of something.
func (l *Lexer) PastLimit(at int64, limit int64, what string) *Error {
	return l.ErrorAt(l.Pos(at), &muster.LimitError{What: what, Limit: limit})
}

// Expected blames what is at the cursor for not being what.
func (l *Lexer) Expected(what string) *Error {
	return l.Errorf(l.Offset(), "expected %s, found %s", what, l.Found())
}

// ExpectEnd refuses any text after what has been read.
func (l *Lexer) ExpectEnd(after string) *Error {
	if l.SkipSpace() == scan.End {
		return nil
	}
	return l.Errorf(l.Offset(), "text left over after %s: %s", after, l.Found())
}

// Empty is the error for an input with nothing in it.
func (l *Lexer) Empty() *Error {
	return l.ErrorAt(scan.Pos{Line: 1, Column: 1}, errors.New("the input is empty"))
}

// CaseTooLong is the error for text past MaxCaseBytes.
func CaseTooLong() error { return &muster.LimitError{What: "bytes in one case", Limit: MaxCaseBytes} }

// Conclude returns the error to report after a reader has returned fault, which may
// be nil. To a reader a failed read looks like the end, so it overrules the reader.
func (l *Lexer) Conclude(fault *Error) *Error {
	switch err := l.Err(); {
	case err == scan.ErrTooLong:
		return l.ErrorAt(l.Pos(l.Offset()), CaseTooLong())
	case err != nil:
		return &Error{File: l.Name, Err: err}
	case fault != nil:
		return fault.Reworded()
	}
	return nil
}

// Reworded returns e, with a plainer message if its line is a comment or a code
// fence. Each reader would have its own odd complaint about those.
func (e *Error) Reworded() *Error {
	line := strings.TrimSpace(e.Excerpt)
	switch comment := strings.TrimLeft(line, "#/*"); {
	case strings.HasPrefix(line, "```"):
		e.Err, e.Hint = errors.New("a Markdown code fence is not data"), "delete this line"
	case comment != line && strings.HasPrefix(comment, " ") && stray.StartsWithWord([]byte(comment[1:])):
		e.Err, e.Hint = errors.New("comments are not allowed"), "delete this line"
	}
	return e
}
