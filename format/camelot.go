package format

import (
	"errors"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

// camelotParser reads USACO's Camelot.
type camelotParser struct {
	oneCase
	guessed bool
}

func (p camelotParser) read(r *reading) *Error {
	mayBeRow := p.guessed && r.Probe(func() bool { return r.skipSize() && boardAlphabet.has(r.skipGap()) })
	err := r.camelot()
	if err == nil || !p.guessed {
		return err
	}
	if mayBeRow && r.pieces.len() <= 1 || r.pieces.len() == 0 && !errors.Is(err, muster.ErrOffBoard) {
		err.hint("if this is a drawing, use --format rider, or --format grid if the first line is a row")
	}
	return err
}

func (r *reading) camelot() (err *Error) {
	if r.current.Problem.Board, err = r.size(&r.drawing.open); err != nil {
		return err
	}
	if r.skipGap() == scan.End {
		return r.expected("the king's square, such as D 4")
	}
	for c := r.Peek(0); c != scan.End; c = r.skipGap() {
		if scan.IsDigit(c) && r.pieces.len() > 0 && r.Probe(r.skipSize) {
			return r.errorf(r.Offset(), "a second header, but a camelot input holds one case").hint("give each case a file of its own")
		}
		if err := r.courtier(isGap); err != nil {
			return err
		}
	}
	return nil
}

// courtier reads a square such as D4 or D 4, and puts the king on it if it is
// the first, or else a knight. The two parts may have a gap between them.
func (r *reading) courtier(gap func(int) bool) *Error {
	const mostLetters = 5 // enough for the widest board
	board, start := r.current.Problem.Board, r.Offset()
	var letters [mostLetters]byte
	length, column, rank := 0, 0, 0
	for c := r.Peek(0); scan.IsLetter(c); c = r.Peek(length) {
		if length == mostLetters {
			return r.expected("a square such as D 4")
		}
		letters[length], column = byte(c), column*26+(c|0x20)-'a'+1
		length++
	}
	if length == 0 {
		return r.expected("a square such as D 4")
	}
	r.Skip(length)
	c := r.SkipWhile(gap)
	if !scan.IsDigit(c) {
		return r.errorf(start, "expected a number after the column %s, found %s", string(letters[:length]), r.found())
	}
	digits := r.Run(maxQuoted, scan.IsDigit)
	for _, c := range digits {
		rank = appendDigit(rank, int(c))
	}
	piece := muster.Piece{At: muster.Square{X: column - 1, Y: board.Height() - rank}, Speed: 1}
	if !board.Contains(piece.At) {
		name := string(letters[:length]) + " " + string(digits)
		if r.format == IOI {
			name = string(letters[:length]) + string(digits)
		}
		err := r.errorAt(r.Pos(start), offBoard(name, board))
		if column <= board.Height() && 1 <= rank && rank <= board.Width() {
			err.hint(`the header is ROWS COLS: swapped, "%d %d" would fit`, board.Width(), board.Height())
		}
		return err
	}
	r.Skip(len(digits))
	if r.pieces.len() == 0 {
		piece.Kind, piece.Passenger = muster.King, true
	}
	return r.addPiece(piece, start)
}
