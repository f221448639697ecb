package format

import (
	"fmt"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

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
		square, err := ParseSquare(p.Board, text)
		if err != nil {
			return &Error{File: r.name, Err: fmt.Errorf("case %d: --at: %w", r.number, err)}
		}
		r.meetAt = append(r.meetAt, square)
	}
	p.MeetAt = r.meetAt
	return nil
}

// note tells the caller of something skipped at the cursor.
func (r *reading) note(format string, args ...any) {
	if r.options.Note != nil {
		r.options.Note(plain.Text(fmt.Sprintf("%s:%d: ", r.name, r.Pos(r.Offset()).Line) + fmt.Sprintf(format, args...)))
	}
}
