package contest

import (
	"bytes"
	"errors"

	"example.com/muster"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
)

// Camelot is USACO's Camelot: ROWS COLS, the king's square, then the knights'.
var Camelot = syntax.Format{
	Name:      "camelot",
	Chess:     true,
	Recognise: belowTitles(isCamelot),
	Open: func(in *syntax.Input) (syntax.Parser, *diag.Error) {
		return camelotParser{}, openChess(in, "camelot", scan.HasBrace)
	},
	Writer: &syntax.Writer{OneCase: true, Misfit: camelotMisfit, Write: writeCamelot},
}

// isCamelot looks for ROWS COLS and then a square. A K or an N needs care, as it could also start a row of
// a drawing.
func isCamelot(s *scan.Scanner) bool {
	if s.Ahead(isSpacedRow) || !scan.IsDigit(s.Peek(0)) || !s.SkipNumber() {
		return false
	}
	columns, ok := s.Number()
	if !ok || !scan.IsLetter(s.SkipGap()) {
		return false
	}
	if bytes.ContainsAny(s.Run(plain.MaxQuoted, scan.IsVisible), ".#") {
		return false
	}
	letters := s.Run(plain.MaxQuoted, scan.IsLetter)
	length := len(letters)
	if len(bytes.Trim(letters, "KNkn")) > 0 {
		return true
	}
	onBoard := length == 1 && int(letters[0]|0x20-'a') < columns || length > 1 && columns > 26
	hasRank := s.Probe(func() bool { s.Skip(length); return scan.IsDigit(s.SkipGap()) })
	line := s.Line(scan.MaxHeadLine)
	if !hasRank || bytes.ContainsAny(line, ".#") {
		return false
	}
	spacedPair := columns == 2 && scan.IsBlank(s.Peek(1))
	return onBoard || spacedPair || RowWidth(s) != columns
}

type camelotParser struct{ syntax.OneCase }

func (camelotParser) Read(in *syntax.Input) *diag.Error {
	mayBeRow := in.Guessed && in.Probe(func() bool { return skipSize(in.Scanner) && isSquare(in.SkipGap()) })
	err := readCamelot(in)
	if err == nil || !in.Guessed {
		return err
	}
	if mayBeRow && in.Pieces.Len() <= 1 || in.Pieces.Len() == 0 && !errors.Is(err.Err, muster.ErrOffBoard) {
		err.Suggest("if this is a drawing, use", "format", "rider").Suggest("if the first line is a row, use", "format", "grid")
	}
	return err
}

func readCamelot(in *syntax.Input) *diag.Error {
	if err := readSize(in); err != nil {
		return err
	}
	if in.SkipGap() == scan.End {
		return in.Expected("the king's square, such as D 4")
	}
	for c := in.Peek(0); c != scan.End; c = in.SkipGap() {
		if scan.IsDigit(c) && in.Pieces.Len() > 0 && in.Ahead(skipSize) {
			return in.Errorf(in.Offset(), "a second header, but a camelot input holds one case").Hint("give each case a file of its own")
		}
		if err := readPiece(in, scan.IsGap, " "); err != nil {
			return err
		}
	}
	return nil
}

// readPiece reads a square such as D4 or D 4, and puts the king on it if it is the first, or else a
// knight. gap says what may lie between the letter and the number, and space is what errors show there.
func readPiece(in *syntax.Input, gap func(int) bool, space string) *diag.Error {
	const mostLetters = 5 // enough for the widest board
	board, start := in.Board, in.Offset()
	var letters [mostLetters]byte
	length, column, rank := 0, 0, 0
	for c := in.Peek(0); scan.IsLetter(c); c = in.Peek(length) {
		if length == mostLetters {
			return in.Expected("a square such as D 4")
		}
		letters[length], column = byte(c), column*26+(c|0x20)-'a'+1
		length++
	}
	if length == 0 {
		return in.Expected("a square such as D 4")
	}
	in.Skip(length)
	c := in.SkipWhile(gap)
	if !scan.IsDigit(c) {
		return in.Errorf(start, "expected a number after the column %s, found %s", string(letters[:length]), in.Found())
	}
	digits := in.Run(plain.MaxQuoted, scan.IsDigit)
	for _, c := range digits {
		rank = scan.AppendDigit(rank, int(c))
	}
	at, kind := muster.Square{X: column - 1, Y: board.Height() - rank}, ""
	if !board.Contains(at) {
		name := string(letters[:length]) + space + string(digits)
		err := in.ErrorAt(in.Pos(start), record.OffBoard(name, board))
		if column <= board.Height() && 1 <= rank && rank <= board.Width() {
			err.Hint(`the header is ROWS COLS: swapped, "%d %d" would fit`, board.Width(), board.Height())
		}
		return err
	}
	in.Skip(len(digits))
	if in.Pieces.Len() == 0 {
		kind = "king"
	}
	return addPiece(in, at.X, at.Y, kind, 1, start)
}
