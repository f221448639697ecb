package format

import (
	"io"
	"slices"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/lex"
)

// Options say how to read an input. The zero value recognises the format and
// overrides nothing. Errors call the options by the command's flags.
type Options struct {
	Name   string // of the input, for errors and notes; "input" if empty
	Format Format // --format

	// Board is the board of CSV, and of JSON that has none (--board, --map).
	// It is an error for the input to have one as well.
	Board *muster.Board

	// These override what the input says.
	Objective       *muster.Objective // --objective
	NoRide          bool              // --no-ride: a passenger is an ordinary piece
	NoCornerCutting bool              // --no-corner-cutting
	MeetAt          []string          // --at: each as for [ParseSquare], on each case's board

	// MaxPieces, if positive, lowers [muster.MaxPieces]: the most pieces, and the
	// most meeting squares, that a case may have.
	MaxPieces int

	// Note, unless nil, is told of what was skipped: a title, or columns of a
	// CSV. It gets one line at a time, safe to print, without the line break.
	Note func(string)
}

// A Case is one problem of an input.
type Case struct {
	Number  int    // from 1
	Format  Format // never Auto
	Problem muster.Problem
	Names   []string // one for each piece, or nil if no piece has a name
}

// Clone returns a copy of c that outlives the next call of [Reader.Next]. It
// copies the slices, and shares the board.
func (c *Case) Clone() *Case {
	clone := *c
	clone.Problem.Pieces = slices.Clone(c.Problem.Pieces)
	clone.Problem.MeetAt = slices.Clone(c.Problem.MeetAt)
	clone.Names = slices.Clone(c.Names)
	return &clone
}

// A Reader yields the cases of an input. It holds one case and a window of the
// text, however many cases there are. It is not safe for concurrent use.
type Reader struct {
	draft   draft.Draft
	format  Format
	parser  draft.Parser // nil until the format is known
	current Case
	err     error // once set, the answer to every Next
}

// NewReader returns a reader of the cases in r. It does its own buffering.
func NewReader(r io.Reader, o Options) *Reader {
	if o.MaxPieces <= 0 || o.MaxPieces > muster.MaxPieces {
		o.MaxPieces = muster.MaxPieces
	}
	return &Reader{format: o.Format, draft: draft.Draft{
		Lexer: lex.New(r, o.Name, o.Note),
		Options: draft.Options{
			Board: o.Board, Objective: o.Objective, NoRide: o.NoRide, NoCornerCutting: o.NoCornerCutting,
			MeetAt: o.MeetAt, MaxPieces: o.MaxPieces,
		},
	}}
}

// Next returns the next case, whose problem is valid. After the last it returns
// [io.EOF]; an input without any case is an error. Every other error is an
// [*Error], and is final.
//
// The Case and its slices are reused by the next call; its board is not. Where
// the format marks the end of a case, Next waits for no input beyond it.
func (r *Reader) Next() (*Case, error) {
	if r.err != nil {
		return nil, r.err
	}
	found, fault := r.read()
	if r.err = publish(r.draft.Conclude(fault)); r.err == nil && !found {
		r.err = io.EOF
	}
	if r.err != nil {
		return nil, r.err
	}
	d := &r.draft
	r.current = Case{Number: d.Case, Format: r.format, Problem: d.Problem, Names: d.Names}
	return &r.current, nil
}

// read reads the next case into the draft, if there is one.
func (r *Reader) read() (found bool, err *lex.Error) {
	d := &r.draft
	d.StartUnit()
	if r.parser == nil {
		err = r.open()
	} else if found, err = r.parser.More(d); !found {
		return false, err
	}
	if err != nil {
		return false, err
	}
	d.Start()
	if err := r.parser.Read(d); err != nil {
		return false, r.orBoardTwice(err)
	}
	return true, d.Finish()
}
