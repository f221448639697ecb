package format

import (
	"slices"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

// riderParser reads LightOJ 1046, with or without its case count.
type riderParser struct {
	guessed bool
	count   int // 0 if there is none
}

func (p *riderParser) more(r *reading) (bool, *Error) {
	ended := r.SkipSpace() == scan.End
	if !ended && isComma(r.Peek(0)) { // a spreadsheet's empty row
		ended = r.SkipWhile(isGap) == scan.End
	}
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
	if r.number == 1 && r.hasCaseCount() {
		r.SkipSpace()
		at := r.Offset()
		if p.count, _ = r.headerNumber(); p.count == 0 {
			return r.errorf(at, "the case count is 0")
		}
		r.SkipWhile(isGap)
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

// hasCaseCount tells COUNT ROWS COLS from ROWS COLS and a row of digits: by the
// line breaks where they are the judge's, and else by which reading fits.
func (s *source) hasCaseCount() bool {
	var numbers [3]int
	var breaks [3]bool // after each
	var found, thirdDigits, nextLength int
	s.Probe(func() bool {
		for ; found < len(numbers); found++ {
			s.SkipWhile(isGap)
			start := s.Offset()
			n, ok := s.headerNumber()
			if !ok {
				return false
			}
			numbers[found], thirdDigits = n, int(s.Offset()-start)
			if breaks[found] = scan.EndsLine(s.SkipWhile(isGapInLine)); found == 2 && isPlainHeader(breaks, numbers[1], thirdDigits) {
				found++
				return false // the input may pause here
			}
		}
		s.SkipWhile(isGap)
		nextLength = len(s.Run(numbers[2]+1, func(c int) bool { return !isGap(c) }))
		return false
	})
	switch countFits := nextLength == numbers[2] || nextLength == 1 && !breaks[1]; {
	case found < 3:
		return found == 1 || found == 2 && breaks[0] && s.Probe(func() bool { return !s.skipSize() || s.SkipSpace() == scan.End })
	case breaks[0] && !breaks[1]:
		return true
	case !breaks[0] && breaks[1]:
		return breaks[2] && nextLength == numbers[2] && thirdDigits != numbers[1]
	default:
		return countFits || thirdDigits != numbers[1]
	}
}

// isPlainHeader reports whether three numbers are laid out as ROWS COLS above a whole row.
func isPlainHeader(breaks [3]bool, columns, digits int) bool {
	return !breaks[0] && breaks[1] && digits == columns
}

// riderRows reads the rows below a header, however they are laid out.
func (r *reading) riderRows(width, height int) *Error {
	r.drawing.reset(width)
	pen, end := r.pen(), endsFull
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

// plainRows is riderRows for the judge's own layout: a small board of empty
// squares and riders, one space or line break before each row, all in the window.
// If the text is anything else, it reports false and has changed nothing.
func (r *reading) plainRows(width, height int) bool {
	text, length := r.Window(), (width+1)*height
	if width >= blockPieces || height >= blockPieces || width*height >= blockPieces ||
		len(text) <= length || !scan.IsSpace(int(text[length])) {
		return false
	}
	pieces := slices.Grow(r.pieces.recent, width*height+1)[:width*height+1]
	n, ok := scatterRiders(pieces, text[:length], width)
	if pieces[n] = (muster.Piece{}); !ok {
		clear(pieces[:n])
		n, length = 0, 0
	}
	r.pieces.recent = pieces[:n]
	r.Skip(length)
	return ok
}

// scatterRiders writes every square into the next free piece, and moves on only
// for a rider: on a random board, a branch there is mispredicted every other time.
func scatterRiders(pieces []muster.Piece, text []byte, width int) (n int, ok bool) {
	var seen uint8
	for y := 0; len(text) > width; y, text = y+1, text[width+1:] {
		if !scan.IsSpace(int(text[0])) {
			return n, false
		}
		for x, c := range text[1 : width+1] {
			code := riderCodes[c] - 1
			piece := &pieces[n]
			piece.At.X, piece.At.Y, piece.Speed = x, y, int(code>>1)
			n += int(code & 1)
			seen |= code
		}
	}
	return n, seen < 0x80
}

// riderCodes, less 1, is twice the speed plus 1 for a rider, 0 for an empty
// square, and 0xff for anything else.
var riderCodes = [256]uint8{'.': 1, '0': 1, '1': 4, '2': 6, '3': 8, '4': 10, '5': 12, '6': 14, '7': 16, '8': 18, '9': 20}
