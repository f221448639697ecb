package format

import (
	"errors"
	"strings"

	"example.com/muster/internal/stray"
)

// refuseForeign names a file that is not plain text at all.
func (s *source) refuseForeign() *Error {
	if what, hint := stray.Foreign(&s.Scanner); what != "" {
		return s.errorf(s.Offset(), "the input is %s", what).hint("%s", hint)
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
	case comment != line && strings.HasPrefix(comment, " ") && stray.StartsWithWord([]byte(comment[1:])):
		e.Err, e.Hint = errors.New("comments are not allowed"), "delete this line"
	}
	return e
}
