package stress

import (
	"iter"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/stress/judge"
)

// A pass yields simpler copies of an input, with the largest cuts first. The copies may be illegal.
// Shrinking must end, so each copy lowers one of the following and raises no earlier one: the number of
// cases, a board's size, the number of pieces, a speed, a piece's place in reading order.
type pass func(cases []muster.Problem) iter.Seq[[]muster.Problem]

func passes(j *judge.Judge) []pass {
	if j.Format == format.IOI { // its board is fixed
		return []pass{eachCase(dropPieces)}
	}
	return []pass{dropCases, eachCase(dropRows), eachCase(dropColumns), eachCase(dropPieces), eachCase(slowDown), eachCase(moveUpLeft)}
}

// eachCase makes a pass of a function that lists simpler copies of one case.
func eachCase(simplify func(muster.Problem) []muster.Problem) pass {
	return func(cases []muster.Problem) iter.Seq[[]muster.Problem] {
		return func(yield func([]muster.Problem) bool) {
			for i, p := range cases {
				for _, simpler := range simplify(p) {
					if !yield(slices.Replace(slices.Clone(cases), i, i+1, simpler)) {
						return
					}
				}
			}
		}
	}
}

type span struct{ from, to int }

// spans returns the halves of a range of n things, then its quarters, and so on down to single things.
func spans(n int) (all []span) {
	for size := n / 2; size > 0; size /= 2 {
		for from := 0; from < n; from += size {
			all = append(all, span{from, min(from+size, n)})
		}
	}
	return all
}

func dropCases(cases []muster.Problem) iter.Seq[[]muster.Problem] {
	var simpler [][]muster.Problem
	for _, s := range spans(len(cases)) {
		simpler = append(simpler, slices.Concat(cases[:s.from], cases[s.to:]))
	}
	return slices.Values(simpler)
}

func dropPieces(p muster.Problem) (simpler []muster.Problem) {
	for _, s := range spans(len(p.Pieces)) {
		if s.from == 0 && p.Pieces[0].Passenger && s.to > 1 { // the king stays
			s.from = 1
		}
		simpler = append(simpler, muster.Problem{Board: p.Board, Pieces: slices.Concat(p.Pieces[:s.from], p.Pieces[s.to:])})
	}
	return simpler
}

// dropRows deletes rows, and moves their pieces to a row that is left. Knights that land on the same
// square are merged.
func dropRows(p muster.Problem) (simpler []muster.Problem) {
	for _, s := range spans(p.Board.Height()) {
		height := p.Board.Height() - (s.to - s.from)
		var pieces []muster.Piece
		taken := map[muster.Square]bool{}
		for _, piece := range p.Pieces {
			if piece.At.Y >= s.from {
				piece.At.Y = min(max(piece.At.Y-(s.to-s.from), s.from), height-1)
			}
			if !taken[piece.At] {
				pieces, taken[piece.At] = append(pieces, piece), !piece.Passenger
			}
		}
		simpler = append(simpler, judge.Problem(p.Board.Width(), height, pieces))
	}
	return simpler
}

func dropColumns(p muster.Problem) (simpler []muster.Problem) {
	for _, turned := range dropRows(judge.Transpose(p)) {
		simpler = append(simpler, judge.Transpose(turned))
	}
	return simpler
}

func slowDown(p muster.Problem) (simpler []muster.Problem) {
	for i, piece := range p.Pieces {
		for piece.Speed = 1; piece.Speed < p.Pieces[i].Speed; piece.Speed++ {
			simpler = append(simpler, withPiece(p, i, piece))
		}
	}
	return simpler
}

// moveUpLeft moves a piece a little toward the top left, which may empty a row or a column. It skips
// crowds, where that would take many runs and empty nothing.
func moveUpLeft(p muster.Problem) (simpler []muster.Problem) {
	if len(p.Pieces) > 6 {
		return nil
	}
	for i, piece := range p.Pieces {
		for _, by := range [...][2]int{{-2, -2}, {-2, -1}, {-1, -2}, {-1, -1}, {0, -2}, {-2, 0}, {0, -1}, {-1, 0}, {1, -2}, {2, -1}, {1, -1}} {
			piece.At = muster.Square{X: p.Pieces[i].At.X + by[0], Y: p.Pieces[i].At.Y + by[1]}
			simpler = append(simpler, withPiece(p, i, piece))
		}
	}
	return simpler
}

func withPiece(p muster.Problem, i int, piece muster.Piece) muster.Problem {
	p.Pieces = slices.Replace(slices.Clone(p.Pieces), i, i+1, piece)
	return p
}
