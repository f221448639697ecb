package format

import (
	"errors"
	"strings"
)

const saveAsText = "save it as CSV or plain text"

// foreignFiles are known by how they start, as the scanner decodes it.
var foreignFiles = []struct{ start, what, hint string }{
	{"PK\x03\x04", "a workbook or a zip archive", saveAsText},
	{"ÐÏ\x11", "an Excel or Word file", saveAsText},
	{`{\rtf`, "rich text", saveAsText},
	{"%PDF", "a PDF", saveAsText},
	{"\x1f‹", "compressed with gzip", "unpack it first"},
}

// refuseForeign names a file that is not plain text at all.
func (s *source) refuseForeign() *Error {
	for _, file := range foreignFiles {
		if s.HasPrefix(file.start) {
			return s.errorf(s.Offset(), "the input is %s", file.what).hint("%s", file.hint)
		}
	}
	return nil
}

// blameWrapping returns e, reworded if its line is of the text that people paste
// around data. Each parser would have its own odd complaint about that.
func (e *Error) blameWrapping() *Error {
	line := strings.TrimSpace(e.excerpt)
	switch comment := strings.TrimLeft(line, "#/*"); {
	case strings.HasPrefix(line, "```"):
		e.Err, e.Hint = errors.New("a Markdown code fence is not data"), "delete this line"
	case comment != line && strings.HasPrefix(comment, " ") && startsWithWord([]byte(comment[1:])):
		e.Err, e.Hint = errors.New("comments are not allowed"), "delete this line"
	}
	return e
}
