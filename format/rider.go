package format

import (
	"example.com/muster/internal/scan"
)

// riderParser reads LightOJ 1046, with or without its case count.
type riderParser struct {
	guessed bool
	count   int // 0 if there is none
}

func (p *riderParser) more(r *reading) (bool, *Error) {
	ended := r.SkipSpace() == scan.End
	switch {
	case r.number == p.count && !ended:
		return false, p.leftOver(r)
	case r.number < p.count && ended:
		return false, p.orGrid(r, r.errorf(r.Offset(), "expected %s, found %d", plural(p.count, "case"), r.number))
	}
	return !ended, nil
}

func (p *riderParser) leftOver(r *reading) *Error {
	return p.orGrid(r, r.errorf(r.Offset(), "text left over after case %d: %s", r.number, r.found()).
		hint("check the case count at the top, and the size of this case"))
}

// orGrid suggests the other reading of a first line of digits, while that is in doubt.
func (p *riderParser) orGrid(r *reading, err *Error) *Error {
	if err != nil && p.guessed && r.number <= 2 {
		err.hint("the first line was read as a header: if it is a row, use --format grid")
	}
	return err
}

func (p *riderParser) read(r *reading) *Error { return p.orGrid(r, p.readCase(r)) }

func (p *riderParser) readCase(r *reading) *Error {
	if r.number == 1 && r.Probe(r.hasCaseCount) {
		r.SkipSpace()
		at := r.Offset()
		switch p.count, _ = r.headerNumber(); p.count {
		case 0:
			return r.errorf(at, "the case count is 0")
		case hugeNumber:
			return r.errorf(at, "the case count is too large")
		}
		r.skipGap()
	}
	board, err := r.size(&r.drawing.open)
	if err != nil {
		return err
	}
	r.current.Problem.Board = board
	if !r.plainRows(board.Width(), board.Height()) {
		if err := r.riderRows(board.Width(), board.Height()); err != nil {
			return err
		}
	}
	// More on the last row's line can only be the next case. If it is not, the
	// row is too long, and this case must not be answered.
	if !scan.EndsLine(r.SkipBlanks()) && (r.number == p.count || !r.Probe(r.skipSize)) {
		return p.leftOver(r)
	}
	return nil
}

// riderRows reads the rows below a header, however they are laid out.
func (r *reading) riderRows(width, height int) *Error {
	pen, end := r.pen(), endsFull
	if err := pen.promise(width, height); err != nil {
		return err
	}
	r.SkipWhile(isGapInLine)
	for r.drawing.height < height {
		if r.SkipBlanks() == '\n' {
			end = endsToken // rows have lines of their own, so a long one must not spill over
		}
		if r.SkipSpace() == scan.End {
			return r.errorf(r.Offset(), "case %d: expected %s, found %d", r.number, plural(height, "row"), r.drawing.height)
		}
		if err := pen.row(end); err != nil {
			if r.drawing.height == 0 && pen.squares == height && height != width {
				err.hint(`the header is ROWS COLS: swapped, "%d %d" would fit`, width, height)
			}
			return err
		}
	}
	var err *Error
	r.current.Problem.Board, err = pen.board()
	return err
}
