package muster_test

import (
	"errors"
	"slices"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/oracle"
	"example.com/muster/internal/sharedtest"
	"pgregory.net/rapid"
)

var smallProblems = sharedtest.Problems(sharedtest.Scope{
	Widths: rapid.IntRange(1, 12), Heights: rapid.IntRange(1, 12), Pieces: rapid.IntRange(0, 7),
})

func checkAgainstOracle(t rapid.TB, p muster.Problem, got muster.Solution) {
	t.Helper()
	if cost, meet, ok := oracle.Solve(p); got.Feasible != ok || got.Cost != cost || got.Meet != meet {
		t.Fatalf("got %+v; the oracle has feasible %v, cost %d at %v", got, ok, cost, meet)
	}
}

func checkPlan(t rapid.TB, p muster.Problem, meet muster.Square, want int64) {
	t.Helper()
	plan, err := muster.PlanTo(background, p, meet)
	check(t, err)
	if cost, err := muster.Replay(p, plan); err != nil || cost != want || plan.Cost != want || plan.Meet != meet {
		t.Fatalf("the plan %+v replays to %d, %v; want %d at %v", plan, cost, err, want, meet)
	}
}

func TestSolveAgreesWithTheOracleAndItsPlanReplays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := smallProblems.Draw(t, "problem")
		got := mustSolve(t, p)
		checkAgainstOracle(t, p, got)
		if got.Feasible {
			checkPlan(t, p, got.Meet, got.Cost)
		}
	})
}

func TestEverySquareHasTheOraclesCostAndAPlanOfThatCost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := smallProblems.Filter(func(p muster.Problem) bool { return len(p.Pieces) > 0 }).Draw(t, "problem")
		costs, err := muster.Costs(background, p)
		check(t, err)
		want := oracle.Costs(p)
		least, _, feasible := oracle.Solve(p)
		var ties []muster.Square
		for cell, s := range squares(p.Board) {
			cost, ok := costs.At(s)
			if ok != (want[cell] >= 0) || ok && cost != want[cell] {
				t.Fatalf("%v costs %d, %v; want %d", s, cost, ok, want[cell])
			}
			if ok {
				checkPlan(t, p, s, cost)
			} else if _, err := muster.PlanTo(background, p, s); !errors.Is(err, muster.ErrCannotMeet) && !errors.Is(err, muster.ErrOnWall) {
				t.Fatalf("planning to %v, where they cannot meet, gave %v", s, err)
			}
			if ok && cost == least {
				ties = append(ties, s)
			}
		}
		if !slices.Equal(costs.Ties(), ties) {
			t.Fatalf("the ties are %v; want %v", costs.Ties(), ties)
		}
		if low, high, ok := costs.Range(); ok != feasible || ok && (low != least || high != slices.Max(want)) {
			t.Fatalf("the range is %d to %d, %v", low, high, ok)
		}
	})
}

func TestCostSurvivesMirroringTransposingAndReordering(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := smallProblems.Draw(t, "problem")
		w, h, want := p.Board.Width(), p.Board.Height(), mustSolve(t, p)
		reordered := p
		reordered.Pieces = rapid.Permutation(p.Pieces).Draw(t, "order")
		for _, q := range []muster.Problem{
			reordered,
			reflected(t, p, w, h, func(s muster.Square) muster.Square { return muster.Square{X: w - 1 - s.X, Y: s.Y} }),
			reflected(t, p, w, h, func(s muster.Square) muster.Square { return muster.Square{X: s.X, Y: h - 1 - s.Y} }),
			reflected(t, p, h, w, func(s muster.Square) muster.Square { return muster.Square{X: s.Y, Y: s.X} }),
		} {
			if got := mustSolve(t, q); got.Feasible != want.Feasible || got.Cost != want.Cost {
				t.Fatalf("%+v became %+v", want, got)
			}
		}
	})
}

// reflected returns p under a map that is its own inverse.
func reflected(t *rapid.T, p muster.Problem, width, height int, flip func(muster.Square) muster.Square) muster.Problem {
	board, err := muster.NewBoardFunc(width, height, func(s muster.Square) bool { return p.Board.IsWall(flip(s)) })
	check(t, err)
	q := muster.Problem{Board: board, Objective: p.Objective, NoCornerCutting: p.NoCornerCutting}
	for _, piece := range p.Pieces {
		piece.At = flip(piece.At)
		q.Pieces = append(q.Pieces, piece)
	}
	for _, s := range p.MeetAt {
		q.MeetAt = append(q.MeetAt, flip(s))
	}
	return q
}

// With a few knights and a far king, every bound on the king's walk is wrong.
func TestSparseCamelot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([][2]int{{8, 8}, {5, 5}, {3, 14}, {12, 4}, {2, 20}, {11, 13}, {1, 9}}).Draw(t, "size")
		p := muster.Problem{Board: openBoard(t, size[0], size[1])}
		for _, at := range rapid.Permutation(squares(p.Board)).Draw(t, "squares")[:1+rapid.IntRange(2, 5).Draw(t, "knights")] {
			p.Pieces = append(p.Pieces, muster.Piece{At: at})
		}
		p.Pieces[0].Kind, p.Pieces[0].Passenger = muster.King, true
		got := mustSolve(t, p)
		checkAgainstOracle(t, p, got)
		if got.Feasible {
			checkPlan(t, p, got.Meet, got.Cost)
		}
	})
}

func TestThePiecesBlamedCannotMeetOnTheirOwn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := smallProblems.Draw(t, "problem")
		got := mustSolve(t, p)
		if got.Feasible != (got.Reason.String() == "") {
			t.Fatalf("feasible is %v, and the reason %q", got.Feasible, got.Reason)
		}
		blamed := got.Reason.Pieces()
		if len(blamed) == 0 {
			return
		}
		q := p
		q.Pieces = nil
		stranded := p.Pieces[blamed[0]].Passenger && len(p.Pieces) > 1
		for i, piece := range p.Pieces {
			if slices.Contains(blamed, i) != stranded {
				q.Pieces = append(q.Pieces, piece)
			}
		}
		if len(blamed) == 2 {
			q.MeetAt = nil
		}
		// Without a stranded passenger the rest can meet; other culprits fail alone.
		if _, _, ok := oracle.Solve(q); ok != stranded {
			t.Fatalf("%q blames %v wrongly", got.Reason, blamed)
		}
	})
}
