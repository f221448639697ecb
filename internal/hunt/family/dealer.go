package family

import (
	"slices"

	"example.com/muster"
	"example.com/muster/internal/hunt/judge"
)

// A dealer lays out one case: first a board, then pieces on some of its squares.
type dealer struct {
	*Random
	judge         *judge.Judge
	width, height int
}

// sides picks a size that the judge allows, with no side under least.
func (d *dealer) sides(least int) (width, height int) {
	columns, rows := d.judge.Columns, d.judge.Rows
	return d.between(max(least, columns.Min), columns.Max), d.between(max(least, rows.Min), rows.Max)
}

// area sets the board's size and returns its squares. If the judge has no board
// so small, they are a patch of that size on the smallest that it has.
func (d *dealer) area(width, height int) []muster.Square {
	d.width, d.height = max(width, d.judge.Columns.Min), max(height, d.judge.Rows.Min)
	left, top := d.between(0, d.width-width), d.between(0, d.height-height)
	squares := make([]muster.Square, width*height)
	for i := range squares {
		squares[i] = muster.Square{X: left + i%width, Y: top + i/width}
	}
	return squares
}

// nearCorners returns those squares that are a corner or touch one.
func (d *dealer) nearCorners(squares []muster.Square) []muster.Square {
	return slices.DeleteFunc(slices.Clone(squares), func(s muster.Square) bool {
		return min(s.X, d.width-1-s.X) > 1 || min(s.Y, d.height-1-s.Y) > 1
	})
}

// fill returns as many places for pieces as the judge allows on those squares.
func (d *dealer) fill(squares []muster.Square) []muster.Square {
	squares = sample(d.Random, squares, len(squares))
	if d.judge.KingShares {
		squares = append(squares, squares[0])
	}
	return squares
}

// problem puts a piece on each square: the king, if there is one, on the first.
// Speeds are often low, as a fast rider reaches most squares in one move.
func (d *dealer) problem(squares []muster.Square) muster.Problem {
	fastest := d.between(1, d.judge.MaxSpeed)
	if d.oneIn(2) {
		fastest = min(fastest, 3)
	}
	return d.problemAt(judge.Range{Min: 1, Max: fastest}, squares)
}

func (d *dealer) problemAt(speeds judge.Range, squares []muster.Square) muster.Problem {
	pieces := make([]muster.Piece, len(squares))
	for i, s := range squares {
		pieces[i] = muster.Piece{At: s, Speed: d.between(speeds.Min, speeds.Max)}
	}
	if d.judge.HasKing {
		pieces[0].Kind, pieces[0].Passenger = muster.King, true
	}
	return judge.Problem(d.width, d.height, pieces)
}
