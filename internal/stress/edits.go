package stress

import (
	"iter"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/stress/judge"
)

// An edit makes a simpler copy of an input, which may be illegal. It lowers one of
// these and raises none before it, so that shrinking ends: the number of cases, a
// board's size, the number of pieces, a speed, a piece's place in reading order.
type edit func() []muster.Problem

// A pass lists the edits of one sort, boldest first.
type pass func(cases []muster.Problem) []edit

func passes(j *judge.Judge) []pass {
	if j.Format == format.IOI { // its board is fixed
		return []pass{eachCase(dropPieces)}
	}
	return []pass{dropCases, eachCase(dropRows), eachCase(dropColumns), eachCase(dropPieces), eachCase(slowDown), eachCase(moveUpLeft)}
}

// A caseEdit is an edit of one case.
type caseEdit func() muster.Problem

func eachCase(list func(muster.Problem) []caseEdit) pass {
	return func(cases []muster.Problem) (edits []edit) {
		for i, p := range cases {
			for _, simplify := range list(p) {
				edits = append(edits, func() []muster.Problem { return slices.Replace(slices.Clone(cases), i, i+1, simplify()) })
			}
		}
		return edits
	}
}

// spans yields ranges that cut n things in halves, then in quarters, and so on
// down to single ones. None is the whole.
func spans(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for size := n / 2; size > 0; size /= 2 {
			for from := 0; from < n; from += size {
				if !yield(from, min(from+size, n)) {
					return
				}
			}
		}
	}
}

func dropCases(cases []muster.Problem) (edits []edit) {
	for from, to := range spans(len(cases)) {
		edits = append(edits, func() []muster.Problem { return slices.Concat(cases[:from], cases[to:]) })
	}
	return edits
}

func dropPieces(p muster.Problem) (edits []caseEdit) {
	for from, to := range spans(len(p.Pieces)) {
		edits = append(edits, func() muster.Problem {
			left := slices.Concat(p.Pieces[:from], p.Pieces[to:])
			if from == 0 && p.Pieces[0].Passenger && to > 1 { // the king stays
				left = slices.Insert(left, 0, p.Pieces[0])
			}
			return muster.Problem{Board: p.Board, Pieces: left}
		})
	}
	return edits
}

// dropRows moves the pieces of the dropped rows to one that is left. Knights that
// land on one square become one.
func dropRows(p muster.Problem) (edits []caseEdit) {
	for from, to := range spans(p.Board.Height()) {
		edits = append(edits, func() muster.Problem {
			height := p.Board.Height() - (to - from)
			var pieces []muster.Piece
			taken := map[muster.Square]bool{}
			for _, piece := range p.Pieces {
				if piece.At.Y >= from {
					piece.At.Y = min(max(piece.At.Y-(to-from), from), height-1)
				}
				if !taken[piece.At] {
					pieces, taken[piece.At] = append(pieces, piece), !piece.Passenger
				}
			}
			return judge.Problem(p.Board.Width(), height, pieces)
		})
	}
	return edits
}

func dropColumns(p muster.Problem) (edits []caseEdit) {
	for _, drop := range dropRows(judge.Transpose(p)) {
		edits = append(edits, func() muster.Problem { return judge.Transpose(drop()) })
	}
	return edits
}

func slowDown(p muster.Problem) (edits []caseEdit) {
	for i, piece := range p.Pieces {
		for speed := 1; speed < piece.Speed; speed++ {
			edits = append(edits, change(p, i, func(piece *muster.Piece) { piece.Speed = speed }))
		}
	}
	return edits
}

// moveUpLeft moves a piece a little toward the top left, which may free a row or a
// column. In a crowd that would cost many runs and free nothing.
func moveUpLeft(p muster.Problem) (edits []caseEdit) {
	if len(p.Pieces) > 6 {
		return nil
	}
	for i, piece := range p.Pieces {
		for _, by := range [...][2]int{{-2, -2}, {-2, -1}, {-1, -2}, {-1, -1}, {0, -2}, {-2, 0}, {0, -1}, {-1, 0}, {1, -2}, {2, -1}, {1, -1}} {
			if to := (muster.Square{X: piece.At.X + by[0], Y: piece.At.Y + by[1]}); p.Board.Contains(to) {
				edits = append(edits, change(p, i, func(piece *muster.Piece) { piece.At = to }))
			}
		}
	}
	return edits
}

func change(p muster.Problem, i int, alter func(*muster.Piece)) caseEdit {
	return func() muster.Problem {
		pieces := slices.Clone(p.Pieces)
		alter(&pieces[i])
		return muster.Problem{Board: p.Board, Pieces: pieces}
	}
}
