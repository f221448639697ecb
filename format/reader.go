package format

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"reflect"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/parse"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/geotiff"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

// A Reader yields the cases of an input. It holds one case and a window of the
// text, however many cases there are. It is not safe for concurrent use.
type Reader struct {
	builder
	raster *bufio.Reader // the input, if it may be a raster of people
	lines  *scan.Scanner // the whole input, if it is read a line at a time
	err    error         // once set, the answer to every Next
}

// NewReader returns a reader of the cases in r. It does its own buffering.
func NewReader(r io.Reader, o Options) *Reader {
	reader := &Reader{builder: builder{o: o}}
	in := &reader.in
	in.HasBoard, in.HasWorld = o.Board != nil || o.Map != nil, o.Map != nil && o.Map.Frame != nil
	if in.HasWorld && !o.KeepGoing && (o.Format == Auto || o.Format == Raster) {
		reader.raster = bufio.NewReader(r)
		r = reader.raster
	}
	in.Scanner, in.Weight, in.Starts = scan.New(r, o.Name), o.Weight, o.Starts
	if in.Notes = o.Note; o.KeepRows {
		in.Pieces.Table = new(record.Table)
	}
	if in.MaxPieces = muster.MaxPieces; o.MaxPieces > 0 {
		in.MaxPieces = min(o.MaxPieces, muster.MaxPieces)
	}
	in.AllowRiders = reflect.ValueOf(o.Rules).IsZero() && o.MeetAt == nil && o.Existing == nil && o.Candidates == nil &&
		o.World == nil && !o.SkipUnreachable && (o.MaxSquares <= 0 || o.MaxSquares >= 1<<16)
	reader.blame = func(at diag.Pos, err error) *Error { return in.ErrorAt(at, err) }
	if o.KeepGoing && o.Objects == "" {
		reader.lines = in.Scanner
	}
	return reader
}

// Next returns the next case, whose problem is valid. After the last it returns
// [io.EOF]; an input without any case is an error. Every other error is an
// [*Error], and is final unless [Options.KeepGoing] is set.
//
// The Document and its slices are reused by the next call; its board is not. Where
// the format marks the end of a case, Next waits for no input beyond it.
func (r *Reader) Next() (d *Document, err error) {
	switch {
	case r.err != nil:
		return nil, r.err
	case r.lines != nil:
		return r.nextLine()
	}
	d, r.err = r.next(r.parse)
	return d, r.err
}

// next makes a document of the records that read finds.
func (r *Reader) next(read func() (found bool)) (*Document, error) {
	in, found := &r.in, false
	if fault := in.Conclude(diag.Catch(func() { found = read() })); fault != nil {
		return nil, fault
	} else if !found {
		return nil, io.EOF
	}
	if r.d = (Document{Number: in.Case, Format: r.o.Format}); in.Riders != nil {
		r.d.Problem.Board, r.d.Problem.Pieces = in.Board, in.Riders
		return &r.d, nil
	}
	defer in.Pieces.Reset() // a crowd's records are not kept while it is solved
	if fault := diag.Catch(r.build); fault != nil {
		return nil, fault
	}
	return &r.d, nil
}

// parse reads the records of the next case, if there is one.
func (r *Reader) parse() (found bool) {
	if r.in.StartUnit(); r.in.Format == nil {
		r.in.Open(r.findFormat())
	} else if !r.in.More() {
		return false
	}
	r.in.Read()
	return true
}

// parseOnly reads a text that must hold one case, and otherwise raises that message and hint.
func (r *Reader) parseOnly(second, hint string) bool {
	if r.parse(); r.in.More() {
		diag.Raise(r.in.Errorf(r.in.Offset(), "%s", second).Hint("%s", hint))
	}
	return true
}

// nextLine is Next under [Options.KeepGoing]. The parser sees only one line at a time,
// so a line that is cut short is an error at once, and cannot swallow the next.
func (r *Reader) nextLine() (*Document, error) {
	lines, in, f := r.lines, &r.in, &r.o.Format
	if *f = cmp.Or(*f, JSON); *f != JSON && *f != FEN && *f != IOI {
		r.err = io.EOF
		return nil, diag.Errorf(lines.Name, "going on after an error needs a problem a line: json, fen or ioi").
			Suggest("leave out", "keep-going")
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
	in.Notes, in.Format = lines.Notes, nil
	d, err := r.next(func() bool { return r.parseOnly("a second problem on the line", "each must have a line of its own") })
	in.Case = number // even if the line was refused before it was read
	return d, err
}

// findFormat settles the format, and refuses options that do not suit it.
func (r *Reader) findFormat() *parse.Format {
	in, o := &r.in, &r.o
	refuse := func(setting, format string, args ...any) {
		diag.Raise(diag.Errorf(in.Name, format, args...).Suggest("leave out", setting))
	}
	switch {
	case o.Board != nil && o.Map != nil:
		refuse("board", "the board is given twice: as an open board, and as a map")
	case o.Objects != "" && o.Map == nil:
		diag.Raise(diag.Errorf(in.Name, "only a Tiled map has objects, and no map is given").
			Suggest("leave out", "objects").Suggest("or give one with", "map"))
	case o.Objects != "":
		in.Name, o.Format = o.Map.Name, JSON
		return &parse.Format{Read: r.readObjects}
	case r.isRaster() && o.Weight != "":
		refuse("weight", "a raster has no columns: its values are the weights")
	case r.isRaster():
		o.Format = Raster
		return &parse.Format{Read: r.readPeople}
	}
	r.refuseOtherFiles()
	if in.Guessed = o.Format == Auto; in.Guessed {
		o.Format = Format(slices.Index(formats, in.Recognise()))
	}
	switch {
	case !o.Format.isKnown():
		diag.Raise(diag.Errorf(in.Name, "unknown format %d", int(o.Format)))
	case o.Format == Raster:
		refuse("format", "the input is not a raster, or the map is not")
	case o.Weight != "" && o.Format != CSV && o.Format != GeoJSON:
		refuse("weight", "a column of weights is for CSV or GeoJSON, but the input is %v", o.Format)
	case o.Starts != 0 && o.Format != Scenario:
		refuse("starts", "a number of starts is for a scenario, but the input is %v", o.Format)
	case o.Board != nil && o.Format == Scenario:
		refuse("board", "a scenario is for a map, not an open board")
	case o.Rules.Kind != (muster.Kind{}) && formats[o.Format].Chess:
		refuse("kind", "a kind is for pieces that name none, but in %v every piece has its own", o.Format)
	}
	return formats[o.Format]
}

// refuseOtherFiles raises a clear error for an input that is empty, is a map, or is not text.
func (r *Reader) refuseOtherFiles() {
	const headBytes = 4 << 10
	in := &r.in
	fault := in.ExpectText()
	if fault != nil && fault.Err != scan.ErrEmpty {
		fault.Suggest("if it is a map, give it with", "map")
	} else if fault != nil && in.HasBoard {
		fault.Suggest("give the pieces as CSV or JSON, or take a Tiled map's own with", "objects")
	}
	diag.Raise(fault)
	in.Probe(func() bool { return in.SkipPossibleTitles() != scan.End }) // which is what a map's header looks like
	if kind, ok := maps.Detect(in.Window()[:min(len(in.Window()), headBytes)]); ok {
		fault = in.Errorf(in.Offset(), "%w (%s), not a problem", ErrIsMap, kind)
		fault.Excerpt = "" // it may not be text
		diag.Raise(fault.Suggest("give the pieces as CSV or JSON, and this with", "map"))
	}
}

// readObjects reads the one case that [Options.Objects] names, from the map and not from the text.
func (r *Reader) readObjects(in *parse.Input) {
	r.blame = r.o.Map.Objects(&in.Pieces, r.o.Objects, &r.o.Rules)
	if word := in.Pieces.ForgetKindsIfNone(); word.Text != "" && r.o.Rules.Kind == (muster.Kind{}) {
		_, err := muster.ParseKind(word.Text)
		diag.Raise(r.blame(word.At, err).Suggest("if the property is not about moves, say how they all move, as with", "kind", "king"))
	}
}

func (r *Reader) isRaster() bool {
	if r.raster == nil {
		return false
	}
	head, _ := r.raster.Peek(len("ncols"))
	return geotiff.Is(head) || strings.EqualFold(string(head), "ncols") || strings.EqualFold(string(head), "nrows")
}

// readPeople reads the one case of a raster.
func (r *Reader) readPeople(in *parse.Input) {
	m, err := maps.Read(r.raster, in.Name, maps.WithMaxSquares(r.o.MaxSquares))
	if err != nil {
		diag.Raise(err.(*Error))
	}
	in.Pieces.Raster, r.blame = true, func(_ diag.Pos, err error) *Error { return &Error{File: in.Name, Err: err} }
	m.People(&in.Pieces, r.o.Map, in.MaxPieces)
}
