package format

import (
	"bytes"
	"errors"

	"example.com/muster"
	"example.com/muster/format/internal/contest"
	"example.com/muster/format/internal/csv"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

// open settles the format, and moves to the first case.
func (r *Reader) open() (err *Error) {
	in, o := &r.in, &r.options
	refuse := func(setting, format string, args ...any) *Error {
		return diag.Errorf(in.Name, format, args...).Suggest("leave out", setting)
	}
	switch {
	case o.Board != nil && o.Map != nil:
		return refuse("board", "the board is given twice: as an open board, and as a map")
	case o.Objects != "" && o.Map == nil:
		return refuse("objects", "only a Tiled map has objects, and no map is given").Suggest("or give one with", "map")
	case o.Objects != "":
		in.Name, o.Format, r.parser = o.Map.Name, JSON, objects{m: o.Map, builder: &r.builder}
		return nil
	}
	if r.raster != nil {
		if isRaster, err := r.openRaster(); isRaster {
			return err
		}
	}
	if err := refuseOtherFiles(in); err != nil {
		return err
	}
	if in.Guessed = o.Format == Auto; in.Guessed {
		o.Format = recognise(in, Auto)
	}
	switch f := o.Format.definition(); {
	case f == nil:
		return diag.Errorf(in.Name, "unknown format %d", int(o.Format))
	case o.Format == Raster:
		return diag.Errorf(in.Name, "the input is not a raster, or the map is not").Suggest("leave out", "format")
	case o.Weight != "" && o.Format != CSV && o.Format != GeoJSON:
		return refuse("weight", "a column of weights is for CSV or GeoJSON, but the input is %v", o.Format)
	case o.Starts != 0 && o.Format != Scenario:
		return refuse("starts", "a number of starts is for a scenario, but the input is %v", o.Format)
	case o.Board != nil && o.Format == Scenario:
		return refuse("board", "a scenario is for a map, not an open board")
	case o.Rules.Kind != (muster.Kind{}) && f.Chess:
		return refuse("kind", "a kind is for pieces that name none, but in %v every piece has its own", o.Format)
	default:
		r.parser, err = f.Open(in)
		return err
	}
}

// refuseOtherFiles returns a clear error for an input that is empty, is a map, or is not text.
func refuseOtherFiles(in *syntax.Input) *Error {
	const headBytes = 4 << 10
	if err := in.ExpectText(); err != nil && err.Err != scan.ErrEmpty {
		return err.Suggest("if it is a map, give it with", "map")
	} else if err != nil && in.HasBoard {
		return err.Suggest("give the pieces as CSV or JSON, or take a Tiled map's own with", "objects")
	} else if err != nil {
		return err
	}
	in.Probe(func() bool { return in.SkipPossibleTitles() != scan.End }) // which is what a map's header looks like
	head := in.Window()[:min(len(in.Window()), headBytes)]
	if kind, ok := maps.Detect(head); ok {
		err := in.Errorf(in.Offset(), "%w (%s), not a problem", ErrIsMap, kind).Suggest("give the pieces as CSV or JSON, and this with", "map")
		err.Excerpt = "" // it may not be text
		return err
	}
	return nil
}

// recognise returns the likeliest format other than except, and leaves the cursor where it is.
func recognise(in *syntax.Input, except Format) Format {
	for _, f := range formats {
		if f.id != except && in.Probe(func() bool { return f.Recognise(in) }) {
			return f.id
		}
	}
	return Grid
}

// orBoardTwice improves the error for an input that has its own board, but was taken for CSV because the
// options give a board too.
func (r *Reader) orBoardTwice(err *Error) *Error {
	in := &r.in
	if !errors.Is(err.Err, csv.ErrNoHeader) || !in.Guessed || !in.HasBoard {
		return err
	}
	other := recognise(in, CSV)
	if !in.Probe(func() bool {
		in.SkipPossibleTitles()
		hasCells := bytes.ContainsAny(in.Line(scan.MaxHeadLine), ",;")
		return !hasCells && in.SkipSpace() != scan.End && (other != Grid || contest.RowWidth(in.Scanner) > 0)
	}) {
		return err
	}
	return in.OwnBoard(other.String()).Hint("if it is CSV, start it with a header such as x,y")
}
