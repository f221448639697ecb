package contest

import (
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/drawing"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/stray"
)

// IOI is IOI 1998's Camelot: squares on 8x8, the king's first, a case a line.
var IOI = draft.Format{
	Name:      "ioi",
	Recognise: belowTitles(isIOI),
	Open:      func(d *draft.Draft) (draft.Parser, *lex.Error) { return ioiParser{}, d.OpenWithOwnBoard(couldBeIOI) },
	Writer:    &draft.Writer{Misfit: ioiMisfit, Write: writeIOI},
}

// isIOI looks for a square that is not the start of a row.
func isIOI(l *lex.Lexer) bool {
	c := l.Peek(0)
	if !scan.IsLetter(c) || drawing.IsSquare(c) {
		return false
	}
	l.Skip(1)
	return scan.IsDigit(l.SkipWhile(lex.IsGapInLine))
}

func couldBeIOI(line string) bool {
	return stray.EndsInSize(stray.Tokens(line)) || hasToken(line, lex.LikeSquares)
}

type ioiParser struct{ draft.CaseALine }

func (ioiParser) Read(d *draft.Draft) *lex.Error {
	d.Problem.Board, _ = d.OpenBoard(8, 8)
	d.SkipSpace()
	start, end := d.Offset(), d.Offset()
	for c := d.Peek(0); !scan.EndsLine(c) || d.Pieces.Len() == 0; c = d.SkipWhile(lex.IsGapInLine) {
		if err := readPiece(d, lex.IsGapInLine, ""); err != nil {
			return err
		}
		end = d.Offset()
	}
	if !d.Guessed {
		return nil
	}
	// Lines with separators may as well be one Camelot case that has lost its
	// header, and so may a king alone above such a line.
	separated := end-start > 2*int64(d.Pieces.Len()) || d.Probe(func() bool {
		return d.Case == 1 && d.Pieces.Len() == 1 && nextLineIsSeparated(&d.Lexer)
	})
	if separated && (d.Case > 1 || d.SkipSpace() != scan.End) {
		return d.Errorf(start, "squares on several lines, with separators and no header").
			WithHint("for one Camelot case, put ROWS COLS above them; for a case a line on 8x8, use --format ioi")
	}
	return nil
}

func nextLineIsSeparated(l *lex.Lexer) bool {
	l.SkipSpace()
	l.SkipWhile(func(c int) bool { return !lex.IsGap(c) })
	return !scan.EndsLine(l.SkipWhile(lex.IsGapInLine))
}
