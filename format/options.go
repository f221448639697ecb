package format

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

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
