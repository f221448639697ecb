package family_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/stresstest"
)

// looksLike says, for each family, what all its cases have in common.
var looksLike = map[string]func(p muster.Problem, cost int64) bool{
	"tiny":    func(p muster.Problem, _ int64) bool { w, h := spread(p); return w <= 4 && h <= 4 && len(p.Pieces) <= 4 },
	"narrow":  func(p muster.Problem, _ int64) bool { w, h := spread(p); return min(w, h) <= 4 },
	"sparse":  func(p muster.Problem, _ int64) bool { return len(p.Pieces) >= 3 && len(p.Pieces) <= 6 },
	"crowded": func(p muster.Problem, _ int64) bool { return len(p.Pieces) >= squares(p)*3/10 },
	"full":    func(p muster.Problem, _ int64) bool { return len(p.Pieces) >= squares(p) },
	"far-king": func(p muster.Problem, _ int64) bool {
		return !slices.ContainsFunc(p.Pieces[1:], func(knight muster.Piece) bool {
			w, h := spread(muster.Problem{Pieces: []muster.Piece{p.Pieces[0], knight}})
			return max(w, h) <= 2
		})
	},
	"corners": func(p muster.Problem, _ int64) bool {
		return !slices.ContainsFunc(p.Pieces, func(piece muster.Piece) bool {
			return piece.At.X > 1 && piece.At.X < p.Board.Width()-2 || piece.At.Y > 1 && piece.At.Y < p.Board.Height()-2
		})
	},
	"impossible": func(_ muster.Problem, cost int64) bool { return cost == judge.Impossible },
}

func squares(p muster.Problem) int { return p.Board.Width() * p.Board.Height() }

// spread returns the size of the least rectangle that holds the pieces.
func spread(p muster.Problem) (width, height int) {
	for _, a := range p.Pieces {
		for _, b := range p.Pieces {
			width, height = max(width, a.At.X-b.At.X+1), max(height, a.At.Y-b.At.Y+1)
		}
	}
	return width, height
}

func TestFamiliesAreLegalAndTrueToTheirNames(t *testing.T) {
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		for _, f := range family.For(j) {
			for i := range 25 {
				test := f.Draw(j, rand.New(rand.NewPCG(1, uint64(i))))
				if _, fault := j.ReadStrict("test", test.Input); fault != nil {
					t.Fatalf("%s: %v in\n%s", f.Name, fault, test.Input)
				}
				if j.MaxCases > 1 && len(test.Cases) < 2 {
					t.Fatalf("%s: only one case in\n%s", f.Name, test.Input)
				}
				for n, p := range test.Cases {
					if !looksLike[f.Name](p, test.Costs[n]) {
						t.Fatalf("case %d is not %s:\n%s", n+1, f.Name, test.Input)
					}
				}
			}
		}
	})
}

func TestExtremesReachEveryLimit(t *testing.T) {
	want := map[string]string{
		"rider":   "cases 1-100, rows 1-10, columns 1-10, pieces 1-100, speed 1-9",
		"camelot": "cases 1-1, rows 1-30, columns 1-26, pieces 1-781, speed 1-1",
		"ioi":     "cases 1-1, rows 8-8, columns 8-8, pieces 1-64, speed 1-1",
	}
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		var cases, rows, columns, pieces, speed []int
		for _, test := range family.Extremes(j, rand.New(rand.NewPCG(1, 0))) {
			cases = append(cases, len(test.Cases))
			for _, p := range test.Cases {
				rows, columns, pieces = append(rows, p.Board.Height()), append(columns, p.Board.Width()), append(pieces, len(p.Pieces))
				speed = append(speed, p.Pieces[0].Speed)
			}
		}
		span := func(s []int) string { return fmt.Sprintf("%d-%d", slices.Min(s), slices.Max(s)) }
		got := fmt.Sprintf("cases %s, rows %s, columns %s, pieces %s, speed %s", span(cases), span(rows), span(columns), span(pieces), span(speed))
		if got != want[j.Format.String()] {
			t.Errorf("got %s\nwant %s", got, want[j.Format.String()])
		}
	})
}

func TestFind(t *testing.T) {
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		has, lacks := "Far King", "impossible"
		if !j.HasKing {
			has, lacks = lacks, has
		}
		if _, err := family.Find(j, has); err != nil {
			t.Error(err)
		}
		if _, err := family.Find(j, lacks); err == nil || !strings.Contains(err.Error(), "tiny, narrow") {
			t.Errorf("%s: got %v, want the list of families", lacks, err)
		}
	})
}
