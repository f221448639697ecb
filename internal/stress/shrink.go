package stress

import (
	"context"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/stress/judge"
)

// An edit lists simpler copies of a case, with the largest cuts first. The copies may be illegal. Shrinking
// must end, so each copy lowers one of the following and raises no earlier one: the board's size, the
// number of pieces, a speed, a piece's place in reading order.
type edit func(muster.Problem) []muster.Problem

// shrink replaces a trial by simpler ones with the same verdict, until there is none or the time is up.
func (s *Search) shrink(ctx context.Context, original Trial) (f *Failure, err error) {
	f = &Failure{Trial: original, Original: original}
	expired, judged := timer(s.ShrinkFor), map[string]bool{}

	// pass goes once through some copies of the input. After one succeeds it resumes at about the same place,
	// since the larger cuts have just failed. The next round tries them again.
	pass := func(copies func(cases []muster.Problem) [][]muster.Problem) {
		for from, simpler := 0, &original; simpler != nil && err == nil && !expired(); {
			s.status("%s; shrinking, now %s", f.Verdict, f.Test.Size())
			inputs, offered := copies(f.Test.Cases), map[string]bool{}
			simpler, err = s.first(ctx, func(yield func(int, judge.Test) bool) {
				for i := from; i < len(inputs) && !expired(); i++ {
					test, illegal := s.Series.judge.Test(inputs[i]...)
					if input := string(test.Input); illegal == nil && !judged[input] && !offered[input] {
						if offered[input] = true; !yield(i, test) {
							return
						}
					}
				}
			}, func(t Trial) bool {
				judged[string(t.Test.Input)] = true
				return t.Verdict == f.Verdict
			})
			if simpler != nil {
				f.Trial, from = *simpler, simpler.Index
			}
		}
	}

	edits := []edit{dropRows, dropColumns, dropPieces, slowDown, moveUpLeft}
	if s.Series.judge.Format == format.IOI { // its board is fixed
		edits = []edit{dropPieces}
	}
	for before := ""; before != string(f.Test.Input); {
		// Cases go first, as shrinking a needless one would take as many runs as the one that matters.
		before = string(f.Test.Input)
		if pass(dropCases); before != string(f.Test.Input) {
			continue
		}
		for _, edit := range edits {
			for i := range f.Test.Cases {
				pass(func(cases []muster.Problem) (inputs [][]muster.Problem) {
					for _, simpler := range edit(cases[i]) {
						inputs = append(inputs, replaced(cases, i, simpler))
					}
					return inputs
				})
			}
		}
	}
	f.Minimal = !expired()
	return f, err
}

// replaced returns a copy of a list with one element changed.
func replaced[T any](list []T, i int, element T) []T {
	return slices.Replace(slices.Clone(list), i, i+1, element)
}

// spans yields the halves of a range of n things, then its quarters, and so on down to single things.
func spans(n int) func(yield func(from, to int) bool) {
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

func dropCases(cases []muster.Problem) (simpler [][]muster.Problem) {
	for from, to := range spans(len(cases)) {
		simpler = append(simpler, slices.Concat(cases[:from], cases[to:]))
	}
	return simpler
}

func dropPieces(p muster.Problem) (simpler []muster.Problem) {
	for from, to := range spans(len(p.Pieces)) {
		if from == 0 && p.Pieces[0].Passenger && to > 1 { // the king stays
			from = 1
		}
		simpler = append(simpler, muster.Problem{Board: p.Board, Pieces: slices.Concat(p.Pieces[:from], p.Pieces[to:])})
	}
	return simpler
}

// dropRows deletes rows, and moves their pieces to a row that is left. Knights that land on the same
// square are merged.
func dropRows(p muster.Problem) (simpler []muster.Problem) {
	for from, to := range spans(p.Board.Height()) {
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
			simpler = append(simpler, muster.Problem{Board: p.Board, Pieces: replaced(p.Pieces, i, piece)})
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
			simpler = append(simpler, muster.Problem{Board: p.Board, Pieces: replaced(p.Pieces, i, piece)})
		}
	}
	return simpler
}
