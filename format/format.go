// Package format reads and writes Muster's problems, answers and plans as text.
//
// A [Reader] recognises ten formats and yields a [Document] for each case. It
// forgives how text gets saved and pasted: any line ends, a byte-order mark,
// UTF-16, no-break spaces, curly quotes, tabs, blank lines, either
// letter case, a title above the data. It never guesses at what the text means:
// anything else is an [*Error] with a line and a column.
//
// [Write] is the way back. [AppendAnswer] and [AppendResult] print solutions as
// the muster command does, and a [ResultReader] reads printed plans. [ParseSize]
// and package maps read the boards that go with a list of pieces.
//
// Everything here takes time linear in the text, unless it says otherwise. Input
// past a limit is refused as soon as that is known, with a [*muster.LimitError] inside the error.
package format

import (
	"errors"
	"fmt"
	"strings"

	"example.com/muster/format/internal/parse"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/scan"
)

// An Error says what is wrong with an input, and where. It has the fields File, Line, Column,
// Err and Hints. Its method Error gives one line, and Detail the text at fault with a caret and
// the hints; both are safe to print. Package maps returns the same type.
type Error = diag.Error

// ErrNoBoard is what an [Error] wraps if the input is pieces without a board, and the options give none.
var ErrNoBoard = parse.ErrNoBoard

// ErrIsMap is what an [Error] wraps if the input is a map, and not a problem.
var ErrIsMap = errors.New("the input is a map")

// A Format is a way to write problems down.
type Format int

// The formats.
const (
	Auto     Format = iota // whichever the input turns out to be
	Rider                  // LightOJ 1046: a case count, then ROWS COLS and a drawing for each
	Camelot                // USACO: ROWS COLS, the king's square, then the knights'
	IOI                    // IOI 1998: D4A3A8H1H8 on 8x8, king first, a case a line
	Grid                   // one drawing, bare or in TopCoder's braces
	FEN                    // the board field of FEN, of any size, a case a line
	CSV                    // a piece a row, on the board of Options.Board or Options.Map
	JSON                   // one problem, an array of them, or one a line
	Scenario               // Moving AI's .scen: a start and a goal a row, on a map
	GeoJSON                // points, on the map of Options.Map
	Raster                 // a GeoTIFF or an ESRI grid of weights, on the map of Options.Map
)

// MaxCaseBytes limits the text of one case, one map or one plan to 1 GiB of UTF-8.
const MaxCaseBytes = scan.MaxUnit

// formats has the name and the parser of each Format. A raster is not text, and has no parser here.
var formats = []*parse.Format{
	Auto: {Name: "auto"}, Rider: &parse.Rider, Camelot: &parse.Camelot, IOI: &parse.IOI, Grid: &parse.Grid, FEN: &parse.FEN,
	CSV: &parse.CSV, JSON: &parse.JSON, Scenario: &parse.Scenario, GeoJSON: &parse.GeoJSON, Raster: {Name: "raster"},
}

func (f Format) isKnown() bool { return uint(f) < uint(len(formats)) }

// ParseFormat returns the format that [Format.String] calls name, in any letter case.
func ParseFormat(name string) (Format, error) {
	for f, known := range formats {
		if strings.EqualFold(name, known.Name) {
			return Format(f), nil
		}
	}
	return Auto, fmt.Errorf("unknown format %.40q: the formats are scen, rider, camelot, ioi, grid, fen, csv, json, geojson, raster", name)
}

// String returns the format's name in lower case, such as "rider".
func (f Format) String() string {
	if !f.isKnown() {
		return fmt.Sprintf("Format(%d)", int(f))
	}
	return formats[f].Name
}
