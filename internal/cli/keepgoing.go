package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"example.com/muster/format"
	"example.com/muster/internal/plain"
)

// appendFailure appends the line that stands for a bad case's answer under --keep-going.
func appendFailure(dst []byte, number int, err error) []byte {
	message, place, hint := err.Error(), "", hintFor(err)
	if bad, ok := errors.AsType[*format.Error](err); ok {
		message, hint = bad.Err.Error(), bad.Hint
		if place = `, "file": ` + quoteJSON(plain.Text(bad.File)); bad.Line > 0 {
			place += fmt.Sprintf(`, "line": %d, "column": %d`, bad.Line, bad.Column)
		}
	}
	dst = fmt.Appendf(dst, `{"case": %d, "error": %s%s`, number, quoteJSON(plain.Text(message)), place)
	if hint != "" {
		dst = append(append(dst, `, "hint": `...), quoteJSON(plain.Text(strings.ReplaceAll(hint, "\n", "; ")))...)
	}
	return append(dst, "}\n"...)
}

func quoteJSON(text string) string {
	quoted, _ := json.Marshal(text) // a string always has an encoding
	return string(quoted)
}
