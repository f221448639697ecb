package contest

import (
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/scan"
)

// IOI is IOI 1998's Camelot: squares on 8x8, the king's first, a case a line.
var IOI = syntax.Format{
	Name:      "ioi",
	Chess:     true,
	Recognise: belowTitles(isIOI),
	Open: func(in *syntax.Input) (syntax.Parser, *diag.Error) {
		return ioiParser{}, openChess(in, "ioi", couldBeIOI)
	},
	Writer: &syntax.Writer{Misfit: ioiMisfit, Write: writeIOI},
}

// isIOI looks for a square that is not the start of a row.
func isIOI(s *scan.Scanner) bool {
	c := s.Peek(0)
	if !scan.IsLetter(c) || isSquare(c) {
		return false
	}
	s.Skip(1)
	return scan.IsDigit(s.SkipWhile(scan.IsGapInLine))
}

func couldBeIOI(line string) bool {
	return scan.EndsInSize(scan.Tokens(line)) || hasToken(line, scan.LikeSquares)
}

type ioiParser struct{ syntax.CaseALine }

func (ioiParser) Read(in *syntax.Input) *diag.Error {
	in.Board, _ = in.OpenBoard(8, 8)
	in.SkipSpace()
	start, end := in.Offset(), in.Offset()
	for c := in.Peek(0); !scan.EndsLine(c) || in.Pieces.Len() == 0; c = in.SkipWhile(scan.IsGapInLine) {
		if err := readPiece(in, scan.IsGapInLine, ""); err != nil {
			return err
		}
		end = in.Offset()
	}
	if !in.Guessed {
		return nil
	}
	// Several lines with separators could instead be one Camelot case that has lost its header. So could a
	// lone king above such a line.
	separated := end-start > 2*int64(in.Pieces.Len()) || in.Probe(func() bool {
		return in.Case == 1 && in.Pieces.Len() == 1 && nextLineIsSeparated(in.Scanner)
	})
	if separated && (in.Case > 1 || in.SkipSpace() != scan.End) {
		return in.Errorf(start, "squares on several lines, with separators and no header").
			Hint("for one Camelot case, put ROWS COLS above them").Suggest("for a case a line on 8x8, use", "format", "ioi")
	}
	return nil
}

func nextLineIsSeparated(s *scan.Scanner) bool {
	s.SkipSpace()
	s.SkipWhile(func(c int) bool { return !scan.IsGap(c) })
	return !scan.EndsLine(s.SkipWhile(scan.IsGapInLine))
}
