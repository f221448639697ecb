package muster_test

import (
	"slices"
	"testing"

	"example.com/muster"
)

func TestPlansOnABoardTooLargeToSearch(t *testing.T) {
	const last = muster.MaxOpenSide - 1
	p := muster.Problem{Board: openBoard(t, last+1, last+1), Pieces: []muster.Piece{
		{At: muster.Square{X: last, Y: last}},
		{At: muster.Square{X: last - 20_001, Y: last - 3}, Speed: 7},
		{At: muster.Square{X: last - 1, Y: last - 1}},
		{At: muster.Square{X: last - 900, Y: last - 5000}, Kind: muster.King, Speed: 64},
		{At: muster.Square{X: last - 7000, Y: last}, Kind: muster.Wazir},
	}}
	for _, p.Objective = range []muster.Objective{muster.Total, muster.Makespan} {
		for _, p.MeetAt = range [][]muster.Square{nil, {p.Pieces[0].At, {}}} {
			got := mustSolve(t, p)
			checkPlan(t, p, got.Meet, got.Cost)
		}
	}
	if _, err := muster.Costs(background, p); limitOf(err) != muster.MaxSide {
		t.Errorf("pricing every square gives %v", err)
	}
}

func TestAPlanOfTooManyJumpsIsRefused(t *testing.T) {
	p := muster.Problem{Board: openBoard(t, muster.MaxOpenSide, 5), Pieces: slices.Repeat([]muster.Piece{{Kind: muster.King, Speed: 64}}, 3)}
	if _, err := muster.PlanTo(background, p, muster.Square{X: muster.MaxPlanJumps/3 + 1}); limitOf(err) != muster.MaxPlanJumps {
		t.Errorf("got %v", err)
	}
}

func TestAPlanKeepsToALowerLimit(t *testing.T) {
	p := place(t, drawnBoard(t, "......#"), "wazir a1", "wazir b1")
	for limit, want := range map[int]int64{8: 8, 9: 0} {
		if _, err := muster.PlanTo(background, p, muster.Square{X: 5}, muster.WithMaxJumps(limit)); limitOf(err) != want {
			t.Errorf("nine jumps within %d give %v", limit, err)
		}
	}
}

func TestRoutesChangeDirectionAsSeldomAsAPersonWould(t *testing.T) {
	walled := drawnBoard(t, append(slices.Repeat([]string{"............"}, 9), "#...........")...)
	for _, board := range []*muster.Board{openBoard(t, 12, 10), walled, boardFrom(t, muster.BoardSpec{Width: 12, Height: 10, Diagonal: 1.5})} {
		for _, kind := range []muster.Kind{muster.Wazir, muster.King} {
			for _, meet := range []muster.Square{{X: 11, Y: 8}, {X: 10, Y: 3}, {X: 3, Y: 7}} {
				at, turns, heading := muster.Square{X: 1, Y: 1}, -1, muster.Square{}
				plan, err := muster.PlanTo(background, muster.Problem{Board: board, Pieces: []muster.Piece{{At: at, Kind: kind}}}, meet)
				check(t, err)
				for _, move := range plan.Routes[0] {
					if step := (muster.Square{X: move[0].X - at.X, Y: move[0].Y - at.Y}); step != heading {
						turns, heading = turns+1, step
					}
					at = move[0]
				}
				if turns != 1 {
					t.Errorf("the %v goes %v", kind, plan.Routes[0])
				}
			}
		}
	}
}
