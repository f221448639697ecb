package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/muster/format/internal/syntax"
)

// ErrCannotHold is what [Write] wraps when the format cannot express the cases.
var ErrCannotHold = errors.New("cannot hold")

// Write writes documents in JSON, Rider, Camelot or IOI. For any other format the error is
// [errors.ErrUnsupported]. If a problem is not valid, or the format cannot hold it ([ErrCannotHold]),
// nothing is written.
//
// JSON holds everything, with one case on each line. A judge's format is written exactly in the judge's
// layout, at any size. It holds only what the judge's problem has: a uniform board, the total as the
// objective, and either riders on distinct squares or knights and a king who rides. It drops names, and
// puts riders in reading order and the king first. Camelot holds only one case.
func Write(w io.Writer, f Format, documents ...Document) error {
	var judge syntax.Writer
	if known := f.definition(); known != nil && known.Writer != nil {
		judge = *known.Writer
	} else if f != JSON {
		return fmt.Errorf("writing %v: %w; the formats that can be written are json, rider, camelot and ioi", f, errors.ErrUnsupported)
	}
	if len(documents) == 0 || judge.OneCase && len(documents) > 1 {
		return fmt.Errorf("%v %w %d cases", f, ErrCannotHold, len(documents))
	}
	documents = slices.Clone(documents)
	for i := range documents {
		p, err := documents[i].Problem.Explicit()
		if documents[i].Problem = p; err != nil {
			return fmt.Errorf("case %d: %w", i+1, err)
		}
		if f != JSON && judge.Misfit(&p) != "" {
			return fmt.Errorf("case %d: %v %w %s", i+1, f, ErrCannotHold, judge.Misfit(&p))
		}
	}
	out := bufio.NewWriter(w)
	if judge.Counted {
		fmt.Fprintln(out, len(documents))
	}
	for i := range documents {
		if f == JSON {
			writeJSON(out, &documents[i])
		} else {
			judge.Write(out, &documents[i].Problem)
		}
	}
	return out.Flush()
}
