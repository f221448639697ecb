package format

import (
	"fmt"
	"io"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/scan"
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
	MeetAt          []string          // --at: squares as "d4" or "3,4", found on each case's board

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

// Clone returns a copy of c that outlives the next call of [Reader.Next].
func (c *Case) Clone() *Case {
	clone := *c
	clone.Problem.Pieces = slices.Clone(c.Problem.Pieces)
	clone.Problem.MeetAt = slices.Clone(c.Problem.MeetAt)
	clone.Names = slices.Clone(c.Names)
	return &clone
}

// A Reader yields the cases of an input. It takes time linear in the text, and
// memory for one case. It is not safe for concurrent use.
type Reader struct {
	state reading
	err   error // once set, the answer to every Next
}

// reading is what a Reader shares with its parser.
type reading struct {
	source
	options Options
	format  Format
	parser  parser // nil until the format is known

	number  int // of the current case
	current Case
	pieces  pieceList
	meetAt  []muster.Square
	drawing drawing
	kinds   kindCache
}

// A parser reads one format.
type parser interface {
	// more reports whether another case follows. It is not asked before the first.
	more(r *reading) (bool, *Error)
	// read reads a case into r.current and r.pieces.
	read(r *reading) *Error
}

// oneCase is the more of a format whose only case runs to the end of the input.
type oneCase struct{}

func (oneCase) more(*reading) (bool, *Error) { return false, nil }

// caseALine is the more of a format that has a case on each line.
type caseALine struct{}

func (caseALine) more(r *reading) (bool, *Error) { return r.SkipSpace() != scan.End, nil }

// NewReader returns a reader of the cases in r. It does its own buffering.
func NewReader(r io.Reader, o Options) *Reader {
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

func (r *reading) next() (found bool, err *Error) {
	r.StartUnit()
	if r.parser == nil {
		err = r.begin()
	} else if found, err = r.parser.more(r); !found {
		return false, err
	}
	if err != nil {
		return false, err
	}
	r.number++
	r.current = Case{Number: r.number, Format: r.format}
	r.pieces.reset()
	if err := r.parser.read(r); err != nil {
		return false, err
	}
	return true, r.finish()
}

// begin settles the format, and moves to the first case.
func (r *reading) begin() *Error {
	if r.skipEmptyLines() == scan.End {
		return r.emptyInput()
	}
	if err := r.refuseForeign(); err != nil {
		return err
	}
	if r.HasPrefix("type octile") {
		return r.errorf(r.Offset(), "the input is a map, which has no pieces").hint("give it with --map, and the pieces as CSV or JSON")
	}
	guessed := r.options.Format == Auto
	if r.format = r.options.Format; guessed {
		r.format = r.detect()
	}
	switch r.format {
	case Rider:
		r.parser = &riderParser{guessed: guessed}
	case Camelot:
		r.parser = camelotParser{guessed: guessed}
	case IOI:
		r.parser = ioiParser{guessed: guessed}
	case Grid:
		r.parser = gridParser{}
	case FEN:
		r.parser = fenParser{guessed: guessed}
	case JSON:
		r.parser = &jsonParser{}
	case CSV:
		r.parser = &csvParser{guessed: guessed}
		return nil // it has its own rule for titles
	default:
		return &Error{File: r.name, Err: fmt.Errorf("unknown format %d", int(r.format))}
	}
	if err := r.skipTitles(); err != nil {
		return err
	}
	if r.options.Board != nil && r.format != JSON {
		return r.boardTwice(r.Offset(), r.format)
	}
	return nil
}

func (r *reading) boardTwice(at int64, f Format) *Error {
	return r.errorf(at, "the board is given twice: by this %v input, and by --board or --map", f)
}

// finish completes the case that the parser has read, and applies the overrides.
func (r *reading) finish() *Error {
	p := &r.current.Problem
	if err := r.checkFussyPiece(); err != nil {
		return err
	}
	p.Pieces, r.current.Names = r.pieces.all()
	if r.options.Objective != nil {
		if p.Objective = *r.options.Objective; p.Objective != muster.Total && p.Objective != muster.Makespan {
			return &Error{File: r.name, Err: fmt.Errorf("%w %d", muster.ErrBadObjective, int(p.Objective))}
		}
	}
	p.NoCornerCutting = p.NoCornerCutting || r.options.NoCornerCutting
	if len(r.options.MeetAt) == 0 {
		return nil
	}
	r.meetAt = r.meetAt[:0]
	for _, text := range r.options.MeetAt {
		square, hint, err := parsePlace(text).on(p.Board)
		if err != nil {
			return &Error{File: r.name, Err: fmt.Errorf("case %d: --at: %w", r.number, err), Hint: hint}
		}
		r.meetAt = append(r.meetAt, square)
	}
	p.MeetAt = r.meetAt
	return nil
}

// note tells the caller of something skipped at the cursor.
func (r *reading) note(format string, args ...any) {
	if r.options.Note != nil {
		r.options.Note(scan.Escape(fmt.Sprintf("%s:%d: ", r.name, r.Pos(r.Offset()).Line) + fmt.Sprintf(format, args...)))
	}
}
