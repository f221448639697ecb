package format

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"reflect"

	"example.com/muster"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

// A Reader yields the cases of an input. It holds one case and a window of the
// text, however many cases there are. It is not safe for concurrent use.
type Reader struct {
	options Options
	in      syntax.Input
	parser  syntax.Parser // nil until the format is known
	builder builder
	raster  *bufio.Reader // the input, if it may be a raster of people
	lines   *scan.Scanner // the whole input, if it is read a line at a time
	current Document
	err     error // once set, the answer to every Next
}

// NewReader returns a reader of the cases in r. It does its own buffering.
func NewReader(r io.Reader, o Options) *Reader {
	reader := &Reader{options: o}
	reader.in.HasWorld = o.Map != nil && o.Map.Frame != nil
	if reader.in.HasWorld && !o.KeepGoing && (o.Format == Auto || o.Format == Raster) {
		reader.raster = bufio.NewReader(r)
		r = reader.raster
	}
	in, s := &reader.in, scan.New(r, o.Name)
	in.Scanner, s.Notes, in.HasBoard, in.Weight, in.Starts = s, o.Note, o.Board != nil || o.Map != nil, o.Weight, o.Starts
	if o.KeepRows {
		in.Pieces.Table = new(record.Table)
	}
	if in.MaxPieces = muster.MaxPieces; o.MaxPieces > 0 {
		in.MaxPieces = min(o.MaxPieces, muster.MaxPieces)
	}
	in.AllowRiders = reflect.ValueOf(o.Rules).IsZero() && o.MeetAt == nil && o.Existing == nil && o.Candidates == nil && o.World == nil && !o.SkipUnreachable && (o.MaxSquares <= 0 || o.MaxSquares >= 1<<16)
	reader.builder = builder{Options: &reader.options, in: in, blame: func(at diag.Pos, err error) *Error { return in.ErrorAt(at, err) }}
	if o.KeepGoing && o.Objects == "" {
		reader.lines = s
	}
	return reader
}

// Next returns the next case, whose problem is valid. After the last it returns
// [io.EOF]; an input without any case is an error. Every other error is an
// [*Error], and is final unless [Options.KeepGoing] is set.
//
// The Document and its slices are reused by the next call; its board is not. Where
// the format marks the end of a case, Next waits for no input beyond it.
func (r *Reader) Next() (*Document, error) {
	switch {
	case r.err != nil:
		return nil, r.err
	case r.lines != nil:
		return r.nextLine()
	}
	found, fault := r.parse()
	if r.err = r.in.Conclude(fault).OrNil(); r.err == nil && !found {
		r.err = io.EOF
	}
	if r.err == nil {
		r.err = r.finish()
	}
	if r.err != nil {
		return nil, r.err
	}
	return &r.current, nil
}

// parse reads the records of the next case, if there is one.
func (r *Reader) parse() (found bool, err *Error) {
	in := &r.in
	if in.StartUnit(); r.parser == nil {
		err = r.open()
	} else if found, err = r.parser.More(in); !found {
		return false, err
	}
	if err != nil {
		return false, err
	}
	in.NextCase()
	if err := r.parser.Read(in); err != nil {
		return false, r.orBoardTwice(err)
	}
	return true, nil
}

// finish makes a document of the case that has been parsed.
func (r *Reader) finish() error {
	in := &r.in
	if r.current = (Document{Number: in.Case, Format: r.options.Format}); in.Riders != nil {
		r.current.Problem.Board, r.current.Problem.Pieces = in.Board, in.Riders
		return nil
	}
	err := r.builder.build(&r.current)
	in.Pieces.Reset() // a crowd's records are not kept while it is solved
	return err
}

// nextLine is Next under [Options.KeepGoing]. The parser sees only one line at a time,
// so a line that is cut short is an error at once, and cannot swallow the next.
func (r *Reader) nextLine() (*Document, error) {
	lines, in, f := r.lines, &r.in, &r.options.Format
	if *f = cmp.Or(*f, JSON); *f != JSON && *f != FEN && *f != IOI {
		r.err = io.EOF
		return nil, diag.Errorf(lines.Name, "going on after an error needs a problem a line: json, fen or ioi").Suggest("leave out", "keep-going")
	}
	lines.StartUnit()
	ended := lines.SkipEmptyLines() == scan.End
	text := lines.Line(MaxCaseBytes + 1)
	in.Scanner = scan.Held(bytes.Clone(text), lines.Name, lines.Here().Line)
	lines.Skip(len(text))
	if fault := lines.Conclude(nil); fault != nil || ended {
		if r.err = io.EOF; fault == nil && in.Case == 0 {
			fault = lines.Empty()
		}
		return nil, cmp.Or(fault.OrNil(), io.EOF)
	}
	number := in.Case + 1
	in.Notes, r.parser = lines.Notes, nil
	found, fault := r.parse()
	if found {
		if found, fault = r.parser.More(in); found {
			fault = in.Errorf(in.Offset(), "a second problem on the line").Hint("each must have a line of its own")
		}
	}
	if in.Case = number; fault != nil {
		return nil, in.Conclude(fault)
	}
	if err := r.finish(); err != nil {
		return nil, err
	}
	return &r.current, nil
}

// objects is the parser of the one case that [Options.Objects] names. It reads no text.
type objects struct {
	syntax.OneCase
	m       *maps.Map
	builder *builder
}

func (o objects) Read(in *syntax.Input) (err *Error) {
	o.builder.blame, err = o.m.Objects(&in.Pieces, o.builder.Objects)
	return err
}
