package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// ErrCannotHold is what [Write] wraps when the format cannot express the cases.
var ErrCannotHold = errors.New("cannot hold")

// Write writes the cases' problems in JSON, Rider, Camelot or IOI. For any other
// format the error is [errors.ErrUnsupported]. If a problem is not valid, or the
// format cannot hold it ([ErrCannotHold]), nothing is written.
//
// JSON holds everything, a case a line; it makes up names for terrains. A judge's format is written exactly in the
// judge's layout, and holds what the judge's problem has, at any size: a uniform
// board and the total, with riders on distinct squares, or with knights and a king
// who rides. It drops names, and puts riders in reading order and the king first.
// Camelot holds one case. Rider sorts the pieces, and it writes every square, as
// JSON does of a board with walls.
func Write(w io.Writer, f Format, cases ...Case) error {
	known := f.definition()
	if known == nil || known.Writer == nil {
		return fmt.Errorf("writing %v: %w; the formats that can be written are json, rider, camelot and ioi", f, errors.ErrUnsupported)
	}
	writer := known.Writer
	if len(cases) == 0 || writer.OneCase && len(cases) > 1 {
		return fmt.Errorf("%v %w %d cases", f, ErrCannotHold, len(cases))
	}
	for i := range cases {
		if err := cases[i].Problem.Validate(); err != nil {
			return fmt.Errorf("case %d: %w", i+1, err)
		}
		if misfit := writer.Misfit(&cases[i].Problem); misfit != "" {
			return fmt.Errorf("case %d: %v %w %s", i+1, f, ErrCannotHold, misfit)
		}
	}
	out := bufio.NewWriter(w)
	if writer.Counted {
		fmt.Fprintln(out, len(cases))
	}
	for i := range cases {
		writer.Write(out, &cases[i].Problem, cases[i].Names)
	}
	return out.Flush()
}
