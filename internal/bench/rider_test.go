package main

import (
	"testing"

	"example.com/muster/internal/bench/baseline"
)

func TestTheBaselineSolvesTheRiderBoards(t *testing.T) {
	var plain baseline.Solver
	for i, c := range riderBoards(200) {
		if got, want := plain.Solve(c.Problem), solve(c.Problem, 1); got != want {
			t.Errorf("board %d: the baseline gives %d, and Muster %d", i, got, want)
		}
	}
}
