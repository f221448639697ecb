package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
)

// squad times 8 kings within 30 squares of one another, on one thread. They stand at the
// centre of a small and of a large board, which are the same there.
func squad() {
	for _, ground := range []string{"walls", "terrain"} {
		small, large := squadOn(workload.Landscape(128, ground == "terrain")), squadOn(workload.Landscape(4096, ground == "terrain"))
		fmt.Printf("With %s, the baseline takes %s on the small board and %s on the large.\n\n",
			ground, duration(timeBaseline(small, 8).seconds(small)), duration(timeBaseline(large, 1).seconds(large)))
		header("with "+ground, "128×128", "4096×4096", "ratio", "allocations there")
		for _, objective := range []muster.Objective{muster.Total, muster.Makespan} {
			small.Objective, large.Objective = objective, objective
			timeTicks(small, large)
		}
		fmt.Println()
	}
}

func squadOn(board *muster.Board) muster.Problem {
	random, p := rand.New(rand.NewPCG(8, 30)), muster.Problem{Board: board}
	for corner := board.Width()/2 - 15; len(p.Pieces) < 8; {
		if at := (muster.Square{X: corner + random.IntN(30), Y: corner + random.IntN(30)}); !board.IsWall(at) {
			p.Pieces = append(p.Pieces, muster.Piece{At: at, Kind: muster.King})
		}
	}
	return p
}

// timeTicks prints a row for each thing that a game might do on every tick.
func timeTicks(small, large muster.Problem) {
	var solver muster.Solver
	one, cost, changedCost := muster.WithThreads(1), sweptCost(small), sweptCost(withWall(small))
	report := func(task string, want int64, tick func(muster.Problem) int64) float64 {
		onSmall, onLarge := seconds(func() { expect(tick(small), want) }), seconds(func() { expect(tick(large), want) })
		row(fmt.Sprintf("%v: %s", small.Objective, task), duration(onSmall), duration(onLarge), times(onLarge/onSmall),
			fmt.Sprint(testing.AllocsPerRun(10, func() { tick(large) })))
		return onLarge
	}
	report("solve and plan", cost, func(p muster.Problem) int64 {
		return must(muster.PlanTo(background, p, must(muster.Solve(background, p, one)).Meet, one)).Cost
	})
	report("the same, with a reused solver", cost, func(p muster.Problem) int64 {
		return must(solver.PlanTo(background, p, must(solver.Solve(background, p, one)).Meet, one)).Cost
	})
	alone := report("only its solve", cost, func(p muster.Problem) int64 { return must(solver.Solve(background, p, one)).Cost })
	changed := report("change 10 squares, and solve", changedCost, func(p muster.Problem) int64 {
		return must(solver.Solve(background, withWall(p), one)).Cost
	})
	row(fmt.Sprintf("%v: that over the solve alone", small.Objective), "", times(changed/alone), "", "")
}

// withWall returns p with a wall 10 squares long through the middle of the squad.
func withWall(p muster.Problem) muster.Problem {
	var wall [10]muster.Square
	for i := range wall {
		wall[i] = muster.Square{X: p.Board.Width()/2 - 5 + i, Y: p.Board.Height() / 2}
	}
	p.Board = must(p.Board.Change(wall[:], func(muster.Square, muster.Class) float64 { return math.Inf(1) }))
	return p
}
