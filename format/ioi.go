package format

import "example.com/muster/internal/scan"

// ioiParser reads IOI 1998's Camelot, a case a line.
type ioiParser struct {
	caseALine
	guessed bool
}

func (p ioiParser) read(r *reading) *Error {
	r.current.Problem.Board, _ = r.drawing.open.get(8, 8)
	r.SkipSpace()
	start, end := r.Offset(), r.Offset()
	for c := r.Peek(0); !scan.EndsLine(c) || r.pieces.len() == 0; c = r.SkipWhile(isGapInLine) {
		if err := r.courtier(isGapInLine); err != nil {
			return err
		}
		end = r.Offset()
	}
	if !p.guessed {
		return nil
	}
	// Lines with separators may as well be one Camelot case that has lost its
	// header, and so may a king alone above such a line.
	separated := end-start > 2*int64(r.pieces.len()) || r.Probe(func() bool {
		return r.number == 1 && r.pieces.len() == 1 && r.nextLineIsSeparated()
	})
	if separated && (r.number > 1 || r.SkipSpace() != scan.End) {
		return r.errorf(start, "squares on several lines, with separators and no header").
			hint("for one Camelot case, put ROWS COLS above them; for a case a line on 8x8, use --format ioi")
	}
	return nil
}

func (s *source) nextLineIsSeparated() bool {
	s.SkipSpace()
	s.SkipWhile(func(c int) bool { return !isGap(c) })
	return !scan.EndsLine(s.SkipWhile(isGapInLine))
}
