// Package parse turns the text of each format into records: plain values, each with its position. A parser
// knows how its text is written, and nothing of what the rules make of it. It raises the first fault that it
// meets, so every call needs a [diag.Catch] round it.
package parse

import (
	"errors"

	"example.com/muster"
	"example.com/muster/format/internal/json"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

// A Format is one way to write problems down.
type Format struct {
	Name  string
	Chess bool // it has its own board, and a piece is a knight unless its record says otherwise

	Open func(*Input)      // moves to the first case; nil if that is at the cursor
	Read func(*Input)      // fills the input's Problem with the next case
	More func(*Input) bool // reports whether another case follows; nil if an input holds only one
}

// A Problem is a case as it was written. At most one of Board, Rows and MapFile is given.
type Problem struct {
	Board   *muster.Board // a size, and any walls
	Rows    []Row         // terrains, from the top
	MapFile record.Word   // the name of a map
	MapSize muster.Square // its width and height, if the text gives them

	Rules  maps.Rules
	Labels map[string]maps.Label
	Frame  *maps.Frame

	Pieces, MeetAt, Existing record.Pieces
}

// An Input is a text, and the case that is being parsed from it. Its buffers serve one case after another.
type Input struct {
	*scan.Scanner
	Problem
	Format *Format // nil until the input is opened
	Case   int     // from 1

	Guessed   bool   // the format was recognised, not named, so errors may suggest another
	HasBoard  bool   // the caller gives one
	HasWorld  bool   // and it has coordinates, so the pieces may be a planner's points
	Weight    string // the column of weights, if it has another name than "weight"
	Starts    int    // if positive, the rows of a scenario that make one case
	MaxPieces int

	// Riders is the fast path for the Rider format. If AllowRiders is set, because the rules would change
	// nothing, the parser may put finished pieces here in place of records.
	Riders      []muster.Piece
	AllowRiders bool

	json       json.Reader
	rider      riderState
	versioned  bool                  // a scenario has a version line
	openBoards [16][16]*muster.Board // by width and height, modulo 16
}

// Recognise returns the likeliest format, and leaves the cursor where it is. Each test claims bad input too,
// so that the error comes from the right parser. It reads no further than it must, as the writer may be
// waiting for an answer.
func (in *Input) Recognise() *Format {
	switch {
	case in.Probe(in.isScenario):
		return &Scenario
	case in.Probe(in.isGeoJSON):
		return &GeoJSON
	case in.Probe(in.isCSV):
		return &CSV
	case in.Probe(in.isJSON):
		return &JSON
	}
	return in.recogniseChess()
}

// Open moves to the first case of an input in that format.
func (in *Input) Open(f *Format) {
	if in.Format = f; f.Open != nil {
		f.Open(in)
	}
}

// More reports whether another case follows the one that has been read.
func (in *Input) More() bool { return in.Format.More != nil && in.Format.More(in) }

// Read reads the next case.
func (in *Input) Read() {
	if in.Case++; in.Riders == nil {
		in.Pieces.Reset()
		in.MeetAt.Reset()
		in.Problem = Problem{Pieces: in.Pieces, MeetAt: in.MeetAt}
	}
	in.Riders = nil
	in.Format.Read(in)
}

// hasText is the More of a format that has a case on each line.
func (in *Input) hasText() bool { return in.SkipSpace() != scan.End }

// add adds a record to a list of what, unless that is full.
func (in *Input) add(to *record.Pieces, what string, p record.Piece) {
	if to.Len() == in.MaxPieces {
		diag.Raise(in.ErrorAt(p.At, &muster.LimitError{What: what, Limit: int64(in.MaxPieces)}))
	}
	to.Add(p)
}

// setOpenBoard gives the case a board without walls, whose size is written at a recent offset. It remembers
// boards, so that a batch allocates none.
func (in *Input) setOpenBoard(width, height int, at int64) {
	slot := &in.openBoards[width&15][height&15]
	if b := *slot; b == nil || b.Width() != width || b.Height() != height {
		var err error
		*slot, err = muster.NewBoard(width, height)
		in.Check(at, err)
	}
	in.Board = *slot
}

// boardTwice is the error for a board at the cursor, when the caller gives one too.
func (in *Input) boardTwice(format string) *diag.Error {
	return in.Errorf(in.Offset(), "the board is given twice: this %s input has its own", format).
		Suggest("give it without", "map").Suggest("and without", "board")
}

var ErrNoBoard = errors.New("has no board")

// noBoard is the error for pieces that stand on nothing.
func (in *Input) noBoard(at int64, what string) *diag.Error {
	return in.Errorf(at, "%s %w", what, ErrNoBoard).
		Suggest("give a map with", "map").Suggest("or an open board with", "board", "WxH")
}
