package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
)

// appendFailure appends the line that stands for a bad case's answer under --keep-going.
func appendFailure(dst []byte, number int, err error) []byte {
	fault := diagnose(err)
	dst = fmt.Appendf(dst, `{"case": %d, "error": %s`, number, quoteJSON(plain.Text(fault.Err.Error())))
	if fault.File != "" {
		dst = fmt.Appendf(dst, `, "file": %s`, quoteJSON(plain.Text(fault.File)))
	}
	if fault.Line > 0 {
		dst = fmt.Appendf(dst, `, "line": %d, "column": %d`, fault.Line, fault.Column)
	}
	if hints := fault.Advice(diag.Command); hints != nil {
		dst = fmt.Appendf(dst, `, "hint": %s`, quoteJSON(strings.Join(hints, "; ")))
	}
	return append(dst, "}\n"...)
}

func quoteJSON(text string) string {
	quoted, _ := json.Marshal(text) // a string always has an encoding
	return string(quoted)
}
