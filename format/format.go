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
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/parse"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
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

// Options say how to read an input. The zero value recognises the format and overrules nothing.
type Options struct {
	Name   string // of the input, for errors and notes; "input" if empty
	Format Format

	// Board or Map is the board of CSV, and of JSON that has none. It is an error for the
	// input to have one as well. Any number of readers may share either.
	Board *muster.Board
	Map   *maps.Map

	// BoardOf, unless nil, takes the place of [maps.Legend.Board], for a game that has changed some squares.
	BoardOf func(*maps.Legend) (*muster.Board, error)

	// Files is where a scenario finds the map that it names, from the folder of Name.
	// If it is nil, no file is opened.
	Files fs.FS

	// These overrule what the input and the map say.
	Rules  maps.Rules
	NoRide bool     // a passenger is an ordinary piece
	MeetAt []string // each as for [Document.ParseSquare], on each case's board

	// Existing are the sites that are there already. Candidates, with MeetAt, are the only
	// squares for new ones; those that do not fit are left out, with a note.
	Existing, Candidates *Places

	// World says whether pieces and MeetAt are in the map's own coordinates, or in squares.
	// If it is nil they are in squares, but for CSV on a ROS map or a raster, which is read
	// in whichever way puts every piece on the map.
	World *bool

	// Snap moves a point that is off the map or on a wall to the nearest open square within
	// that distance: in the map's units, or in metres if those are degrees.
	Snap float64

	// SkipUnreachable leaves out the pieces that do not fit even after Snap, and those that can reach no
	// existing site. If there is no such site, it leaves out the pieces outside the connected part of the
	// board that holds the most weight.
	SkipUnreachable bool

	// Context and Threads, if they are set, limit the searches that find which pieces are cut off. Once the
	// context ends, [Reader.Next] returns an error that wraps its own.
	Context context.Context
	Threads int

	KeepRows bool // fill Document.Table

	Weight  string // the CSV's column of weights, if that is not called "weight"
	Objects string // the only case is these objects of a Tiled map, and no input is read
	Starts  int    // the only case is so many starts of a scenario

	// KeepGoing reads each line as an input of one problem: in JSON, unless Format is FEN
	// or IOI. An error is then not final: Next goes on with the next line.
	KeepGoing bool

	// MaxPieces and MaxSquares, if positive, lower the limits on a case, for input that is not trusted.
	// MaxPieces also limits the meeting squares. The squares times the classes may be up to 8 ×
	// MaxSquares.
	MaxPieces, MaxSquares int

	// Note, unless nil, is told of what was skipped or assumed, such as a title or a column
	// of a CSV. It gets one line at a time, safe to print, without the line break.
	Note func(string)
}

// ReadMap reads all of r as a map that names no other file, and returns its board. Of the
// options it uses Name, Note and Rules. Package maps has the steps one by one.
func ReadMap(r io.Reader, o Options) (*muster.Board, error) {
	m, err := maps.Read(r, o.Name)
	if err != nil {
		return nil, err
	}
	legend, err := (&builder{o: o}).price(m, maps.Resolve(m.Rules, o.Rules))
	if err != nil {
		return nil, err
	}
	return legend.Board()
}

// ParseSize returns the board without walls of a size such as "30x26": the width,
// then the height. Its error is [muster.ErrBadBoard] or a [*muster.LimitError].
func ParseSize(size string) (*muster.Board, error) {
	left, right, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(size), "x")
	if left == "" || right == "" || strings.Trim(left+right, "0123456789") != "" {
		return nil, fmt.Errorf("%w: %s is not WIDTHxHEIGHT, such as 8x8", muster.ErrBadBoard, plain.Quote(size))
	}
	return muster.NewBoard(scan.Side([]byte(left)), scan.Side([]byte(right)))
}
