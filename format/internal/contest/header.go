// Package contest parses the formats that bring their own board: the judges' Rider, Camelot
// and IOI, which it also writes, a bare drawing, and FEN.
package contest

import (
	"slices"

	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
)

// openChess moves to the first case of a format that has its own board. The last argument is
// as for [scan.Scanner.SkipTitles].
func openChess(in *syntax.Input, format string, couldBeData func(line string) bool) *diag.Error {
	if err := in.SkipTitles(couldBeData); err != nil {
		return err
	}
	return in.OwnBoard(format)
}

// addPiece adds a piece that is written at a recent offset. A king is the passenger, and "" is a knight.
func addPiece(in *syntax.Input, x, y int, kind string, speed byte, at int64) *diag.Error {
	piece := record.Piece{X: float64(x), Y: float64(y), At: in.Pos(at), Speed: 1000 * uint32(speed), Passenger: kind == "king"}
	if kind != "" {
		piece.Kind = in.Pieces.Kinds.Number([]byte(kind), func() diag.Pos { return piece.At })
	}
	return in.Add(&in.Pieces, piece)
}

// readSize reads the judges' ROWS COLS, and gives the input that board without walls.
func readSize(in *syntax.Input) *diag.Error {
	if !scan.IsDigit(in.SkipSpace()) {
		return in.Expected("the board's size as ROWS COLS")
	}
	at := in.Offset()
	rows, ok := in.Number()
	if !ok {
		return in.Expected("the number of rows")
	}
	columns, ok := in.Number()
	if !ok {
		return in.Expected("the number of columns")
	}
	var err error
	if in.Board, err = in.OpenBoard(columns, rows); err != nil {
		return in.ErrorAt(in.Pos(at), err)
	}
	return nil
}

func skipSize(s *scan.Scanner) bool {
	hasRows := s.SkipNumber()
	return hasRows && s.SkipNumber()
}

// isSpacedRow reports whether the line is three or more separated squares.
func isSpacedRow(s *scan.Scanner) bool {
	return scan.IsGapInLine(s.Peek(1)) && !s.Ahead(isPaddedHeader) && RowWidth(s) >= 3
}

// isPaddedHeader recognises a header that a spreadsheet has padded with commas. A line such as "3,3,"
// could also be a row, so it checks what follows: Camelot's king, or a row of that width.
func isPaddedHeader(s *scan.Scanner) bool {
	if !scan.IsDigit(s.Peek(0)) || !s.SkipNumber() || !scan.IsComma(s.Peek(0)) {
		return false
	}
	counted := s.Ahead(skipPadding)
	if counted {
		for skipPadding(s) {
		}
		if !scan.IsDigit(s.Peek(0)) || !s.SkipNumber() {
			return false
		}
	}
	if !scan.IsComma(s.Peek(0)) || !scan.IsDigit(s.Peek(1)) {
		return false
	}
	columns, ok := s.Number()
	if !ok || !skipPadding(s) {
		return false
	}
	if c := s.Peek(0); scan.IsLetter(c) && !isSquare(c) {
		return !counted
	}
	width := RowWidth(s)
	return columns == width || counted && 0 < columns && columns < width // a later case may be the widest
}

// skipPadding moves to the next line if this one has only commas and blanks left.
func skipPadding(s *scan.Scanner) bool {
	n := len(s.Run(scan.MaxHeadLine, scan.IsGapInLine))
	if s.Peek(n) != '\n' {
		return false
	}
	s.Skip(n + 1)
	return true
}

// belowTitles makes a format's Recognise from a look at the text below any titles.
func belowTitles(is func(*scan.Scanner) bool) func(*syntax.Input) bool {
	return func(in *syntax.Input) bool {
		in.SkipPossibleTitles()
		in.SkipSpace()
		return is(in.Scanner)
	}
}

// hasToken reports whether some word of a line is like that.
func hasToken(line string, like func(token string) bool) bool {
	return slices.ContainsFunc(scan.Tokens(line), like)
}
