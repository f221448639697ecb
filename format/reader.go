package format

import (
	"io"
	"slices"

	"example.com/muster/format/internal/json"
	"example.com/muster/maps"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/lex"
)

// A Case is one problem of an input.
type Case struct {
	Number  int    // from 1
	Format  Format // never Auto
	Problem muster.Problem
	Names   []string // one for each piece, or nil if no piece has a name

	// Map has the terrains and the coordinates of a board that was made from a map, or
	// from JSON's rows and costs. Otherwise it is nil.
	Map *maps.Legend
}

// ParseSquare is [ParseSquare] on the case's board. If world is set, two numbers are in
// the map's own coordinates, where it has some.
func (c *Case) ParseSquare(text string, world bool) (muster.Square, error) {
	return (&draft.Locator{Board: c.Problem.Board, Map: c.Map, World: world}).ParseMeeting(text)
}

// Reason returns r in words, as [AppendResult] prints it: on a map, squares are [x, y].
func (c *Case) Reason(r muster.Reason) string { return json.Reason(r, c.Map != nil) }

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
	lines   *lex.Lexer   // the whole input, if the draft reads a line at a time
	current Case
	err     error // once set, the answer to every Next
}

// NewReader returns a reader of the cases in r. It does its own buffering.
func NewReader(r io.Reader, o Options) *Reader {
	reader := &Reader{format: o.Format, draft: draft.Draft{Lexer: lex.New(r, o.Name, o.Note), Options: o.forDraft()}}
	if o.KeepGoing && o.Objects == "" {
		reader.lines = new(lex.New(r, o.Name, o.Note))
	}
	return reader
}

// Next returns the next case, whose problem is valid. After the last it returns
// [io.EOF]; an input without any case is an error. Every other error is an
// [*Error], and is final unless [Options.KeepGoing] is set.
//
// The Case and its slices are reused by the next call; its board is not. Where
// the format marks the end of a case, Next waits for no input beyond it.
func (r *Reader) Next() (*Case, error) {
	if r.err != nil {
		return nil, r.err
	}
	if r.lines != nil {
		return r.nextLine()
	}
	found, fault := r.read()
	if r.err = publish(r.draft.Conclude(fault)); r.err == nil && !found {
		r.err = io.EOF
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.finished(), nil
}

func (r *Reader) finished() *Case {
	c, d := &r.current, &r.draft
	c.Number, c.Format, c.Problem, c.Names, c.Map = d.Case, r.format, d.Problem, d.Names, d.Map
	return c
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
	d.NextCase()
	if err := r.parser.Read(d); err != nil {
		return false, r.orBoardTwice(err)
	}
	return true, d.Finish()
}
