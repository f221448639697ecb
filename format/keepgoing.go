package format

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

// nextLine is Next under [Options.KeepGoing]. The draft sees only one line at a time,
// so a line that is cut short is an error at once, and cannot swallow the next.
func (r *Reader) nextLine() (*Case, error) {
	lines, d := r.lines, &r.draft
	if r.format = cmp.Or(r.format, JSON); r.format != JSON && r.format != FEN && r.format != IOI {
		r.err = io.EOF
		return nil, publish(d.ErrorAt(scan.Pos{}, errors.New("--keep-going needs a problem a line: json, fen or ioi")))
	}
	lines.StartUnit()
	ended := lines.SkipEmptyLines() == scan.End
	text := lines.Line(MaxCaseBytes + 1)
	if len(text) > MaxCaseBytes {
		lines.Skip(len(text))
	}
	if fault := lines.Conclude(nil); fault != nil || ended {
		if r.err = io.EOF; fault == nil && d.Case == 0 {
			fault = lines.Empty()
		}
		return nil, cmp.Or(publish(fault), io.EOF)
	}
	d.Lexer = lex.New(bytes.NewReader(text), lines.Name, lines.Notes)
	d.CountLinesFrom(lines.Pos(lines.Offset()).Line)
	lines.Skip(len(text))

	number := d.Case + 1
	fault := d.Conclude(r.readOnlyCase())
	if d.Case = number; fault != nil {
		return nil, publish(fault)
	}
	return r.finished(), nil
}

// readOnlyCase reads a text that must hold one case.
func (r *Reader) readOnlyCase() *lex.Error {
	d := &r.draft
	r.parser = nil
	if _, err := r.read(); err != nil {
		return err
	}
	more, err := r.parser.More(d)
	if more {
		return d.Errorf(d.Offset(), "a second problem on the line").WithHint("with --keep-going, each has a line of its own")
	}
	return err
}
