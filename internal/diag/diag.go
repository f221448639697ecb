// Package diag defines the one error that every reader returns: a place, a message and hints. No text in
// it names a flag. A hint holds its setting as data, and each front end, such as the command or the page,
// names the setting in its own way through a [Voice].
package diag

import (
	"fmt"
	"strings"

	"example.com/muster/internal/plain"
)

// A Pos is a place in a text. Lines and columns count from 1, in characters, so the zero Pos is no place.
type Pos struct{ Line, Column int32 }

// An Error says what is wrong with an input, and where. Its methods escape control
// characters, so what they return is safe to print.
type Error struct {
	File         string
	Line, Column int    // 0 if the fault has no place in a text
	Err          error  // what is wrong
	Excerpt      string // the line at fault, above a caret; may be empty
	Hints        []Hint
}

// A Hint is a suggestion. If it has a setting, the setting is shown after the text, to complete the
// sentence.
type Hint struct {
	Text    string
	Setting string   // as the command's flag is called, without the dashes; or ""
	Values  []string // the setting is to be given once with each
}

// Errorf returns an error about a whole file, or about no file if that is "".
func Errorf(file, format string, args ...any) *Error {
	return &Error{File: file, Err: fmt.Errorf(format, args...)}
}

// Error returns one line: "FILE:LINE:COLUMN: what is wrong".
func (e *Error) Error() string {
	switch {
	case e.File == "":
		return plain.Text(e.Err.Error())
	case e.Line == 0:
		return plain.Text(fmt.Sprintf("%s: %v", e.File, e.Err))
	}
	return plain.Text(fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Err))
}

func (e *Error) Unwrap() error { return e.Err }

// Hint adds a suggestion that names no setting, and returns e.
func (e *Error) Hint(format string, args ...any) *Error {
	e.Hints = append(e.Hints, Hint{Text: fmt.Sprintf(format, args...)})
	return e
}

// Suggest adds a suggestion that ends in a setting, and returns e.
func (e *Error) Suggest(text, setting string, values ...string) *Error {
	e.Hints = append(e.Hints, Hint{text, setting, values})
	return e
}

// OrNil returns e as an error. A nil *Error would otherwise be an error that is not nil.
func (e *Error) OrNil() error {
	if e == nil {
		return nil
	}
	return e
}

// Raise abandons the reading of an input, unless fault is nil. Reading always ends at its first fault, so the
// steps of a reader do not each pass one up, just as in go/parser. Only code under [Catch] may call it.
func Raise(fault *Error) {
	if fault != nil {
		panic(fault)
	}
}

// Catch calls read, and returns the fault that it raises, or nil.
func Catch(read func()) (fault *Error) {
	defer func() {
		raised := recover()
		if fault, _ = raised.(*Error); raised != nil && fault == nil {
			panic(raised)
		}
	}()
	read()
	return nil
}

// A Voice returns how one front end writes a setting and its value, which may be "". It returns "" for a
// setting that the front end lacks, and the hint is then left out.
type Voice func(setting, value string) string

// Command is the voice of the command line. A value is quoted so that a shell takes it as text.
func Command(setting, value string) string {
	switch {
	case value == "":
		return "--" + setting
	case value == "false":
		return "--" + setting + "=false"
	}
	return "--" + setting + " " + ShellWord(value)
}

// ShellWord returns text as it must be typed in a command.
func ShellWord(text string) string {
	if strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789_-.=/:") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Advice returns the hints in words, each safe to print.
func (e *Error) Advice(voice Voice) (lines []string) {
	for _, h := range e.Hints {
		words := []string{h.Text}
		for _, value := range h.Values {
			words = append(words, voice(h.Setting, value))
		}
		if h.Setting != "" && len(h.Values) == 0 {
			words = append(words, voice(h.Setting, ""))
		}
		if words[len(words)-1] != "" {
			lines = append(lines, plain.Text(strings.Join(words, " ")))
		}
	}
	return lines
}

// Detail returns the lines to print below [Error.Error], each with its line break: the text
// at fault, a caret under the place, and the hints as the command gives them. It may be empty.
func (e *Error) Detail() string { return e.DetailIn(Command) }

// DetailIn is [Error.Detail] in any voice.
func (e *Error) DetailIn(voice Voice) string {
	var out strings.Builder
	for line := range strings.Lines(e.Excerpt) {
		out.WriteString("  " + strings.TrimSuffix(line, "\n") + "\n")
	}
	for _, line := range e.Advice(voice) {
		out.WriteString("hint: " + line + "\n")
	}
	return out.String()
}
