package parse

import (
	"bytes"
	"errors"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
)

// Camelot is USACO's Camelot: ROWS COLS, the king's square, then the knights'.
var Camelot = Format{Name: "camelot", Chess: true, Open: opener(hasBrace), Read: (*Input).readCamelot}

// IOI is IOI 1998's Camelot: squares on 8x8, the king's first, a case a line.
var IOI = Format{Name: "ioi", Chess: true, Open: opener(couldBeIOI), Read: (*Input).readIOI, More: (*Input).hasText}

// isCamelot looks for ROWS COLS and then a square. A K or an N needs care, as it could also start a row of
// a drawing.
func (in *Input) isCamelot() bool {
	if in.Probe(in.isSpacedRow) || !scan.IsDigit(in.Peek(0)) || !in.skipNumber() {
		return false
	}
	columns, ok := in.Number()
	if !ok || !scan.IsLetter(in.SkipGap()) || bytes.ContainsAny(in.Run(plain.MaxQuoted, scan.IsVisible), ".#") {
		return false
	}
	letters := in.Run(plain.MaxQuoted, scan.IsLetter)
	length := len(letters)
	if len(bytes.Trim(letters, "KNkn")) > 0 {
		return true
	}
	onBoard := length == 1 && int(letters[0]|0x20-'a') < columns || length > 1 && columns > 26
	hasRank := in.Probe(func() bool { in.Skip(length); return scan.IsDigit(in.SkipGap()) })
	if !hasRank || bytes.ContainsAny(in.Line(scan.MaxHeadLine), ".#") {
		return false
	}
	spacedPair := columns == 2 && scan.IsBlank(in.Peek(1))
	return onBoard || spacedPair || in.rowWidth() != columns
}

func (in *Input) readCamelot() {
	mayBeRow := in.Guessed && in.Probe(func() bool { return in.skipSize() && isSquare(in.SkipGap()) })
	fault := diag.Catch(func() {
		in.readSize()
		in.Expect(in.SkipGap() != scan.End, "the king's square, such as D 4")
		for c := in.Peek(0); c != scan.End; c = in.SkipGap() {
			if scan.IsDigit(c) && in.Pieces.Len() > 0 && in.Probe(in.skipSize) {
				diag.Raise(in.Errorf(in.Offset(), "a second header, but a camelot input holds one case").
					Hint("give each case a file of its own"))
			}
			in.readSquare(scan.IsGap, " ")
		}
	})
	n := in.Pieces.Len()
	if fault != nil && in.Guessed && (mayBeRow && n <= 1 || n == 0 && !errors.Is(fault, muster.ErrOffBoard)) {
		fault.Suggest("if this is a drawing, use", "format", "rider").Suggest("if the first line is a row, use", "format", "grid")
	}
	diag.Raise(fault)
}

// readSquare reads a square such as D4 or D 4, and puts the king on it if it is the first, or else a
// knight. gap says what may lie between the letter and the number, and space is what errors show there.
func (in *Input) readSquare(gap func(int) bool, space string) {
	const mostLetters = 5 // enough for the widest board
	board, start, column := in.Board, in.Offset(), 0
	letters := string(in.Run(mostLetters+1, scan.IsLetter))
	in.Expect(0 < len(letters) && len(letters) <= mostLetters, "a square such as D 4")
	for _, c := range letters {
		column = column*26 + int(c|0x20-'a') + 1
	}
	if in.Skip(len(letters)); !scan.IsDigit(in.SkipWhile(gap)) {
		in.Fail(start, "expected a number after the column %s, found %s", []byte(letters), in.Found())
	}
	digits := in.Run(plain.MaxQuoted, scan.IsDigit)
	rank := scan.Side(digits)
	at := muster.Square{X: column - 1, Y: board.Height() - rank}
	if !board.Contains(at) {
		fault := in.ErrorAt(in.Pos(start), record.OffBoard(letters+space+string(digits), board))
		if column <= board.Height() && 1 <= rank && rank <= board.Width() {
			fault.Hint(swappedHeader, board.Width(), board.Height())
		}
		diag.Raise(fault)
	}
	in.Skip(len(digits))
	in.addPiece(at.X, at.Y, "KN"[min(in.Pieces.Len(), 1)], start)
}

// isIOI looks for a square that is not the start of a row.
func (in *Input) isIOI() bool {
	if c := in.Peek(0); !scan.IsLetter(c) || isSquare(c) {
		return false
	}
	in.Skip(1)
	return scan.IsDigit(in.SkipWhile(scan.IsGapInLine))
}

func couldBeIOI(line string) bool {
	return scan.EndsInSize(scan.Tokens(line)) || slices.ContainsFunc(scan.Tokens(line), likeSquares)
}

// likeSquares reports whether text is like D4 or D4A3.
func likeSquares(text string) bool {
	return len(text) >= 2 && scan.IsLetter(int(text[0])) && scan.IsDigit(int(text[1])) && scan.IsDigit(int(text[len(text)-1]))
}

func (in *Input) readIOI() {
	in.SkipSpace()
	start, end := in.Offset(), in.Offset()
	in.setOpenBoard(8, 8, start)
	for in.Pieces.Len() == 0 || !in.atLineEnd() {
		in.readSquare(scan.IsGapInLine, "")
		end = in.Offset()
	}
	if !in.Guessed {
		return
	}
	// Several lines with separators could instead be one Camelot case that has lost its header. So could a
	// lone king above such a line.
	separated := end-start > 2*int64(in.Pieces.Len()) || in.Case == 1 && in.Pieces.Len() == 1 && in.Probe(func() bool {
		in.SkipSpace()
		in.SkipWhile(func(c int) bool { return !scan.IsGap(c) })
		return !in.atLineEnd()
	})
	if separated && (in.Case > 1 || in.hasText()) {
		diag.Raise(in.Errorf(start, "squares on several lines, with separators and no header").
			Hint("for one Camelot case, put ROWS COLS above them").Suggest("for a case a line on 8x8, use", "format", "ioi"))
	}
}
