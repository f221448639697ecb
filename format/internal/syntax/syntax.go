// Package syntax is what stands between the formats' parsers and the building of a problem:
// the record that a parser fills, and how a format is registered. A parser knows how its
// text is written, and nothing of what the rules make of it.
package syntax

import (
	"bufio"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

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

// A Row is a row of terrains: a string of a character a square, or else a list of names.
type Row struct {
	At    diag.Pos
	ASCII string
	Cells []string
}

func (r *Row) Len() int { return len(r.ASCII) + len(r.Cells) }

// Terrain returns the name of square x.
func (r *Row) Terrain(x int) string {
	if r.Cells != nil {
		return r.Cells[x]
	}
	return r.ASCII[x : x+1]
}

// Pos returns where square x is written, if a string without escapes shows that, and else where the row starts.
func (r *Row) Pos(x int) diag.Pos {
	return diag.Pos{Line: r.At.Line, Column: r.At.Column + int32(min(x, len(r.ASCII)))}
}

// An Input is a text, and the case that is being parsed from it. Its buffers serve one case after another.
type Input struct {
	*scan.Scanner
	Problem
	Case int // from 1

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

	openBoards [16][16]*muster.Board // by width and height, modulo 16
}

func (in *Input) NextCase() {
	in.Case++
	if in.Riders == nil {
		in.Pieces.Reset()
		in.MeetAt.Reset()
		in.Problem = Problem{Pieces: in.Pieces, MeetAt: in.MeetAt}
	}
	in.Riders = nil
}

// Add adds a piece or a place to a list, unless that is full.
func (in *Input) Add(to *record.Pieces, p record.Piece) *diag.Error {
	if to.Len() == in.MaxPieces {
		what := "pieces"
		if to == &in.MeetAt {
			what = "meeting squares"
		} else if to == &in.Existing {
			what = "existing sites"
		}
		return in.ErrorAt(p.At, &muster.LimitError{What: what, Limit: int64(in.MaxPieces)})
	}
	to.Add(p)
	return nil
}

// IsName reports whether a cell could be a point's name: it has a letter, and is neither a number nor R's
// "NA".
func IsName(cell string) bool {
	_, isNumber := scan.Real([]byte(cell))
	return !isNumber && cell != "NA" && strings.ContainsFunc(cell, unicode.IsLetter)
}

// NoteIgnored tells of the columns, or the like, that were not read.
func (in *Input) NoteIgnored(line int32, noun string, titles []string) {
	if len(titles) > 0 && in.Notes != nil {
		in.Notes(plain.Text(fmt.Sprintf("%s:%d: ignored the %s%s %s", in.Name, line, noun, strings.Repeat("s", min(len(titles)-1, 1)), plain.List(titles))))
	}
}

// OpenBoard is [muster.NewBoard]. It remembers boards, so that a batch allocates none.
func (in *Input) OpenBoard(width, height int) (*muster.Board, error) {
	slot := &in.openBoards[width&15][height&15]
	if b := *slot; b != nil && b.Width() == width && b.Height() == height {
		return b, nil
	}
	b, err := muster.NewBoard(width, height)
	*slot = b
	return b, err
}

// OwnBoard is called by a parser that has found a board at the cursor. It returns an error if the caller
// gives a board too.
func (in *Input) OwnBoard(format string) *diag.Error {
	if !in.HasBoard {
		return nil
	}
	return in.Errorf(in.Offset(), "the board is given twice: this %s input has its own", format).
		Suggest("give it without", "map").Suggest("and without", "board")
}

var ErrNoBoard = errors.New("has no board")

// NoBoard is the error for pieces that stand on nothing.
func (in *Input) NoBoard(at int64, what string) *diag.Error {
	return in.Errorf(at, "%s %w", what, ErrNoBoard).Suggest("give a map with", "map").Suggest("or an open board with", "board", "WxH")
}

// A Format is all that Muster knows of one way to write problems down.
type Format struct {
	Name  string
	Chess bool // every piece has its kind, and is a knight unless its record says otherwise

	// Recognise reports whether the input is most likely in this format, given that no earlier format has
	// claimed it. It should claim bad input too, so that the error comes from the right parser. It should
	// read no further than it must, as the writer may be waiting for an answer. The caller puts the cursor
	// back.
	Recognise func(*Input) bool

	// Open moves to the first case, and returns the parser of this input.
	Open func(*Input) (Parser, *diag.Error)

	// Writer is nil unless this is a judge's format.
	Writer *Writer
}

// A Parser reads the cases of one input.
type Parser interface {
	// More reports whether another case follows. It is not asked before the first.
	More(*Input) (bool, *diag.Error)

	// Read reads a case into the input's Problem.
	Read(*Input) *diag.Error
}

// OneCase is the More of a format whose only case runs to the end of the input.
type OneCase struct{}

func (OneCase) More(*Input) (bool, *diag.Error) { return false, nil }

// CaseALine is the More of a format that has a case on each line.
type CaseALine struct{}

// More reports whether any text is left.
func (CaseALine) More(in *Input) (bool, *diag.Error) { return in.SkipSpace() != scan.End, nil }

// A Writer writes valid problems, whose pieces all name their kinds, in a judge's format.
type Writer struct {
	OneCase bool // a file holds no more
	Counted bool // a file starts with the number of its cases

	// Misfit names something in the problem that the format cannot hold, or returns "".
	Misfit func(*muster.Problem) string

	Write func(*bufio.Writer, *muster.Problem)
}
