package maps

import (
	"fmt"
	"io/fs"
	"strings"

	"example.com/muster/internal/plain"
	"example.com/muster/maps/internal/tiled"
)

// An Error says what is wrong with a file, and where.
type Error struct {
	File         string
	Line, Column int    // from 1, in characters; 0 if the fault has no place in a text
	Err          error  // what is wrong
	Hint         string // what might mend it, a line a suggestion; may be empty
	Excerpt      string // the line at fault, above a caret; may be empty
}

// Error returns one line that is safe to print: "FILE:LINE:COLUMN: what is wrong".
func (e *Error) Error() string {
	if e.Line == 0 {
		return plain.Text(fmt.Sprintf("%s: %v", e.File, e.Err))
	}
	return plain.Text(fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Err))
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// Detail returns the lines to print below [Error.Error], each with its line
// break: the excerpt and the hint. It may be empty.
func (e *Error) Detail() string { return plain.Detail(e.Excerpt, e.Hint) }

// hint adds a suggestion, and returns e.
func (e *Error) hint(format string, args ...any) *Error {
	e.Hint = strings.TrimPrefix(e.Hint+"\n"+plain.Text(fmt.Sprintf(format, args...)), "\n")
	return e
}

// ErrNotMap is what an [Error] wraps for XML or JSON that holds something other
// than a map, such as a Tiled tileset or template.
var ErrNotMap = tiled.ErrNotMap

// A MissingError reports that a file which a map names is not there. It comes
// in an [Error] that points at the name.
type MissingError struct {
	Name string // as the map has it, with forward slashes
}

func (e *MissingError) Error() string { return fmt.Sprintf("cannot find the file %q", e.Name) }

// Unwrap returns [fs.ErrNotExist].
func (e *MissingError) Unwrap() error { return fs.ErrNotExist }

// An UnpricedError reports terrains that neither the table nor the map prices.
// For a Tiled map on which nothing has a price, they are the names on offer.
type UnpricedError struct{ Terrains []string }

func (e *UnpricedError) Error() string { return "no cost is given for " + listed(e.Terrains) }

func (m *Map) errorf(format string, args ...any) *Error {
	return &Error{File: m.Name, Err: fmt.Errorf(format, args...)}
}
