package draft

import (
	"bufio"

	"example.com/muster"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

// A Format is all that Muster knows of one way to write problems down.
type Format struct {
	Name string

	// Recognise reports whether the input, from its start, is likeliest to be in this
	// format, given that it is in none that is tried earlier. It says so even of bad
	// input, so that the error is the parser's. The caller puts the cursor back. It
	// looks no further than it must, as the input may be waiting for an answer.
	Recognise func(*Draft) bool

	// Open moves to the first case, and returns the parser of this input.
	Open func(*Draft) (Parser, *lex.Error)

	// Writer is nil if the format is only read.
	Writer *Writer
}

// A Parser reads the cases of one input.
type Parser interface {
	// More reports whether another case follows. It is not asked before the first.
	More(*Draft) (bool, *lex.Error)

	// Read reads a case into the draft.
	Read(*Draft) *lex.Error
}

// OneCase is the More of a format whose only case runs to the end of the input.
type OneCase struct{}

// More reports false.
func (OneCase) More(*Draft) (bool, *lex.Error) { return false, nil }

// CaseALine is the More of a format that has a case on each line.
type CaseALine struct{}

// More reports whether any text is left.
func (CaseALine) More(d *Draft) (bool, *lex.Error) { return d.SkipSpace() != scan.End, nil }

// A Writer writes valid problems in a format.
type Writer struct {
	OneCase bool // a file holds no more
	Counted bool // a file starts with the number of its cases

	// Misfit names something in the problem that the format cannot hold, or returns "".
	Misfit func(*muster.Problem) string

	// Write writes a problem that fits. The names of its pieces may be nil.
	Write func(out *bufio.Writer, p *muster.Problem, names []string)
}
