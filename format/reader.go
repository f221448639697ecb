package format

import (
	"io"
	"slices"

	"example.com/muster"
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
	state reading
	err   error // once set, the answer to every Next
}

// NewReader returns a reader of the cases in r. It does its own buffering.
func NewReader(r io.Reader, o Options) *Reader {
	if o.MaxPieces <= 0 || o.MaxPieces > muster.MaxPieces {
		o.MaxPieces = muster.MaxPieces
	}
	return &Reader{state: reading{source: newSource(r, o.Name), options: o}}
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
	found, fault := r.state.next()
	if r.err = r.state.conclude(fault); r.err == nil && !found {
		r.err = io.EOF
	}
	if r.err != nil {
		return nil, r.err
	}
	return &r.state.current, nil
}
