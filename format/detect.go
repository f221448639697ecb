package format

import (
	"bytes"
	"errors"
	"fmt"

	"example.com/muster/maps"

	"example.com/muster/format/internal/csv"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/drawing"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/stray"
)

// open settles the format, and moves to the first case.
func (r *Reader) open() (err *lex.Error) {
	d := &r.draft
	if d.Options.Board != nil && d.Options.Map != nil {
		return d.ErrorAt(scan.Pos{}, errors.New("the board is given twice: by --board and by --map"))
	}
	if d.Options.Objects != "" {
		r.format, r.parser = JSON, draft.Objects{}
		return nil
	}
	if err := refuseOtherFiles(d); err != nil {
		return err
	}
	if d.Guessed = r.format == Auto; d.Guessed {
		r.format = recognise(d, Auto)
	}
	if d.Format = r.format.definition(); d.Format == nil {
		return d.ErrorAt(scan.Pos{}, fmt.Errorf("unknown format %d", int(r.format)))
	}
	switch o := &d.Options; {
	case o.Weight != "" && r.format != CSV:
		return d.ErrorAt(scan.Pos{}, fmt.Errorf("--weight names a column of CSV, but the input is %v", r.format))
	case o.Starts != 0 && r.format != Scenario:
		return d.ErrorAt(scan.Pos{}, fmt.Errorf("--starts is for a scenario, but the input is %v", r.format))
	case o.Rules.Kind != nil && r.format != CSV && r.format != JSON && r.format != Scenario:
		d.Note("--kind changes nothing: in %v every piece has its kind", r.format)
	}
	r.parser, err = d.Format.Open(d)
	return err
}

// refuseOtherFiles names an input that is no problem at all: nothing, a map, or not text.
func refuseOtherFiles(d *draft.Draft) *lex.Error {
	const headBytes = 4 << 10
	if d.SkipEmptyLines() == scan.End {
		if d.Options.Map != nil {
			return d.Empty().WithHint("a map needs pieces: give them as CSV or JSON, or take a Tiled map's own with --objects")
		}
		return d.Empty()
	}
	if what, hint := stray.Foreign(&d.Scanner); what != "" {
		return d.Errorf(d.Offset(), "the input is %s", what).WithoutExcerpt().WithHint("%s", hint).WithHint("if it is a map, give it with --map")
	}
	d.Probe(func() bool { return d.SkipPossibleTitles() != scan.End }) // which is what a map's header looks like
	head := d.Window()[:min(len(d.Window()), headBytes)]
	if kind, ok := maps.Detect(head); ok {
		return d.Errorf(d.Offset(), "%w (%s), not a problem", ErrIsMap, kind).WithoutExcerpt().
			WithHint("give it with --map, and the pieces as CSV or JSON").WithHint("muster inspect MAP says what a map holds")
	}
	if isGeoJSON(head) {
		return d.Errorf(d.Offset(), "the input is GeoJSON, which is not read").
			WithHint("convert its points: ogr2ogr -lco GEOMETRY=AS_XY points.csv points.geojson")
	}
	return nil
}

// isGeoJSON knows it by the key with which tools start it, and which no problem has.
func isGeoJSON(head []byte) bool {
	for _, token := range []string{"{", `"type"`, ":", `"Feature`} {
		var found bool
		if head, found = bytes.CutPrefix(bytes.TrimSpace(head), []byte(token)); !found {
			return false
		}
	}
	return true
}

// recognise returns the likeliest format other than except, and leaves the cursor where it is.
func recognise(d *draft.Draft, except Format) Format {
	for _, f := range formats {
		if f.id != except && d.Probe(func() bool { return f.Recognise(d) }) {
			return f.id
		}
	}
	return Grid
}

// orBoardTwice returns a better error than err for an input that was taken for CSV only
// because the options give a board, and that has a board of its own.
func (r *Reader) orBoardTwice(err *lex.Error) *lex.Error {
	d := &r.draft
	if !errors.Is(err.Err, csv.ErrNoHeader) || !d.Guessed || !d.HasBoard() {
		return err
	}
	other := recognise(d, CSV)
	if !d.Probe(func() bool {
		d.SkipPossibleTitles()
		hasCells := bytes.ContainsAny(d.Line(lex.MaxHeadLine), ",;")
		return !hasCells && d.SkipSpace() != scan.End && (other != Grid || drawing.RowWidth(&d.Lexer) > 0)
	}) {
		return err
	}
	return d.BoardTwice(d.Offset(), other.definition()).WithHint("if it is CSV, start it with a header such as x,y")
}
