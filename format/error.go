package format

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/plain"
)

// ErrNoBoard is what an [Error] wraps if the input is pieces without a board, and the
// options give none.
var ErrNoBoard = draft.ErrNoBoard

// ErrIsMap is what an [Error] wraps if the input is a map, and not a problem.
var ErrIsMap = errors.New("the input is a map")

// An Error says what is wrong with an input, and where. Its methods escape
// control characters, so what they return is safe to print.
type Error struct {
	File         string
	Line, Column int    // from 1, in characters; 0 if the fault has no place in the text
	Err          error  // what is wrong; it wraps muster's errors, or the io.Reader's
	Hint         string // what might mend it, a line a suggestion; may be empty

	excerpt string
}

// Error returns one line: "FILE:LINE:COLUMN: what is wrong".
func (e *Error) Error() string {
	if e.Line == 0 {
		return plain.Text(fmt.Sprintf("%s: %v", e.File, e.Err))
	}
	return plain.Text(fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Err))
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// Detail returns the lines to print below [Error.Error], each with its line
// break: the text at fault, a caret under the place, and the hint. It may be empty.
func (e *Error) Detail() string { return plain.Detail(e.excerpt, e.Hint) }

// FromMapError returns a [*maps.Error] as an [*Error], and any other error as it is.
func FromMapError(err error) error { return cmp.Or(publish(draft.MapError(err)), err) }

// publish turns the readers' error, which may be nil, into the one that callers get.
func publish(e *lex.Error) error {
	if e == nil {
		return nil
	}
	return &Error{e.File, e.Line, e.Column, e.Err, e.Hint, e.Excerpt}
}
