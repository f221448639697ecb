package judge

import (
	"slices"

	"example.com/muster"
)

// Problem puts pieces on an open board of a size that some judge allows.
func Problem(width, height int, pieces []muster.Piece) muster.Problem {
	board, _ := muster.NewBoard(width, height) // a bad size gives a nil board, which Judge.Test refuses
	return muster.Problem{Board: board, Pieces: pieces}
}

// Transpose exchanges rows and columns.
func Transpose(p muster.Problem) muster.Problem {
	pieces := slices.Clone(p.Pieces)
	for i, piece := range pieces {
		pieces[i].At = muster.Square{X: piece.At.Y, Y: piece.At.X}
	}
	return Problem(p.Board.Height(), p.Board.Width(), pieces)
}

// Mirror exchanges left and right.
func Mirror(p muster.Problem) muster.Problem {
	p.Pieces = slices.Clone(p.Pieces)
	for i := range p.Pieces {
		p.Pieces[i].At.X = p.Board.Width() - 1 - p.Pieces[i].At.X
	}
	return p
}
