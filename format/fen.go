package format

import (
	"bytes"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

// fenParser reads the board field of FEN, a case a line.
type fenParser struct {
	caseALine
	guessed bool
}

func (p fenParser) read(r *reading) (err *Error) {
	r.drawing.reset()
	for r.SkipSpace(); ; r.Skip(1) {
		if err := r.fenRank(); err != nil {
			return err
		}
		if r.Peek(0) != '/' {
			break
		}
	}
	if p.guessed && r.drawing.height == 1 {
		return r.expected(`"/"`).hint("for a board of one rank, use --format fen")
	}
	if r.SkipBlanks(); bytes.IndexByte(r.Run(maxValueBytes, isVisible), '/') >= 0 {
		return r.errorf(r.Offset(), "more ranks after a space: the board field has no spaces, and a case has a line of its own")
	}
	r.SkipLine()
	pen := r.pen()
	r.current.Problem.Board, err = pen.board()
	return err
}

func (r *reading) fenRank() *Error {
	d, start, x := &r.drawing, r.Offset(), 0
	for c := r.Peek(0); c != '/' && c != scan.End && !scan.IsSpace(c) && x <= muster.MaxOpenSide; c = r.Peek(0) {
		if c == '0' || !scan.IsDigit(c) {
			if err := r.fenSquare(c, x); err != nil {
				return err
			}
			r.Skip(1)
			x++
			continue
		}
		run := 0
		for ; scan.IsDigit(c) && run <= muster.MaxOpenSide; c = r.Peek(0) {
			run = appendDigit(run, c)
			r.Skip(1)
		}
		x += run
	}
	if err := d.endRow(x, "rank %d from the top"); err != nil {
		return r.errorf(start, "%w", err)
	}
	return nil
}

// fenSquare draws c, which is at the cursor. What overhangs the board is dropped.
func (r *reading) fenSquare(c, x int) *Error {
	d := &r.drawing
	piece := muster.Piece{At: muster.Square{X: x, Y: d.height}, Speed: 1}
	switch c {
	case 'N', 'n', '*':
	case 'K', 'k':
		piece.Kind, piece.Passenger = muster.King, true
	case 'Q', 'q':
		piece.Kind = muster.Queen
	case 'R', 'r':
		piece.Kind = muster.Rook
	case 'B', 'b':
		piece.Kind = muster.Bishop
	case 'P', 'p':
		return r.errorf(r.Offset(), "pawns are not supported: they cannot move back").hint("take the pawn off, or make it a wall with *")
	default:
		return r.errorf(r.Offset(), "%q is not a square", r.char()).
			hint("a rank of FEN is made of K, Q, R, B, N, * (a wall) and counts of empty squares")
	}
	switch {
	case d.width > 0 && x >= d.width:
	case c != '*':
		return r.addPiece(piece, r.Offset())
	default:
		if err := d.addWalls(x, 1); err != nil {
			return r.errorf(r.Offset(), "%w", err)
		}
	}
	return nil
}
