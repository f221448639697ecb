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
