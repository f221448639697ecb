package muster_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"

	"example.com/muster"
)

// Two kings find their rally point on a table of costs.
func ExampleNewBoardFrom() {
	costs := [][]int{{1, 1, 9, 1}, {1, 5, 9, 1}, {1, 1, 1, 1}}
	board, err := muster.NewBoardFrom(muster.BoardSpec{Width: 4, Height: 3, Diagonal: math.Sqrt2,
		Cost: func(s muster.Square, _ muster.Class) float64 { return float64(costs[s.Y][s.X]) }})
	if err != nil {
		log.Fatal(err)
	}
	problem := muster.Problem{Board: board, Pieces: []muster.Piece{{Kind: muster.King}, {At: muster.Square{X: 3}, Kind: muster.King}}}
	solution, err := muster.Solve(context.Background(), problem)
	fmt.Println(solution.Meet, problem.FormatCost(solution.Cost), err)
	// Output: {0 0} 5.828 <nil>
}

// One tick of a tactics game.
func Example() {
	ctx := context.Background()
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	const foot, horse muster.Class = 0, 1
	wall := math.Inf(1)
	level := []string{
		"...ff.#...",
		"..fff.#...",
		"..ff..D...",
		"......#.f.",
		"......#...",
		"..........",
	}
	price := map[byte][2]float64{'.': {1, 1}, 'f': {2, 4}, '#': {wall, wall}, 'D': {wall, wall}}
	board, err := muster.NewBoardFrom(muster.BoardSpec{
		Width: 10, Height: 6, Classes: []string{"foot", "horse"},
		Cost: func(s muster.Square, class muster.Class) float64 { return price[level[s.Y][s.X]][class] },
	})
	check(err)

	var solver muster.Solver
	squad := muster.Problem{
		Board: board, Objective: muster.MakespanTotal, Turns: true,
		Pieces: []muster.Piece{
			{At: muster.Square{X: 0, Y: 0}, Kind: muster.Wazir, Class: horse, Speed: 5},
			{At: muster.Square{X: 4, Y: 0}, Kind: muster.Wazir, Class: foot, Speed: 3},
			{At: muster.Square{X: 9, Y: 0}, Kind: muster.Wazir, Class: foot, Speed: 3},
		},
	}
	rally, err := solver.Solve(ctx, squad, muster.WithThreads(1))
	check(err)
	fmt.Println("rally on", rally.Meet, "in", rally.Cost, "turns")

	door := muster.Square{X: 6, Y: 2}
	squad.Board, err = board.Change([]muster.Square{door}, func(muster.Square, muster.Class) float64 { return 1 })
	check(err)
	rally, err = solver.Solve(ctx, squad, muster.WithThreads(1))
	check(err)
	fmt.Println("now on", rally.Meet, "in", rally.Cost, "turns")

	plan, err := solver.PlanTo(ctx, squad, rally.Meet)
	check(err)
	fmt.Println("the third unit goes", plan.Routes[2])

	rider := muster.Movement{Board: squad.Board, Kind: muster.Wazir, Class: horse}
	moves, err := solver.Reach(ctx, rider, muster.Square{X: 0, Y: 0}, 1)
	check(err)
	for square, cost := range moves.All() {
		fmt.Println("the rider can be on", square, "for", cost)
	}
	flow, err := solver.FlowTo(ctx, rider, door)
	check(err)
	next, _ := flow.Next(muster.Square{X: 2, Y: 3})
	fmt.Println("towards the door:", next)
	// Output:
	// rally on {5 5} in 3 turns
	// now on {5 2} in 2 turns
	// the third unit goes [[{8 0} {7 0} {7 1}] [{7 2} {6 2} {5 2}]]
	// the rider can be on {0 0} for 0
	// the rider can be on {1 0} for 1
	// the rider can be on {0 1} for 1
	// towards the door: {3 3}
}

// In Camelot the king may ride. Here he walks three steps instead.
func ExampleSolve() {
	board, _ := muster.NewBoard(5, 4)
	solution, err := muster.Solve(context.Background(), muster.Problem{Board: board, Pieces: []muster.Piece{
		{At: muster.Square{X: 0, Y: 3}, Kind: muster.King, Passenger: true},
		{At: muster.Square{X: 4, Y: 2}},
		{At: muster.Square{X: 3, Y: 0}},
	}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Cost, "moves, on", board.Name(solution.Meet))
	// Output: 4 moves, on d4
}

func ExampleReason() {
	board, _ := muster.NewBoard(3, 3)
	solution, _ := muster.Solve(context.Background(), muster.Problem{Board: board, Pieces: []muster.Piece{
		{At: muster.Square{X: 0, Y: 2}},
		{At: muster.Square{X: 1, Y: 1}},
	}})
	fmt.Println(solution.Feasible, solution.Reason.Pieces())
	fmt.Println(solution.Reason)
	// Output:
	// false [1 0]
	// the knight on b2 cannot move, and the knight on a1 cannot reach it
}

func ExampleCosts() {
	board, _ := muster.ParseBoard(
		"...",
		".#.",
		"...",
	)
	costs, _ := muster.Costs(context.Background(), muster.Problem{Board: board, Pieces: []muster.Piece{
		{At: muster.Square{X: 0, Y: 0}, Kind: muster.Wazir},
		{At: muster.Square{X: 2, Y: 0}, Kind: muster.Wazir},
	}})
	fmt.Println(costs.Ties())
	fmt.Println(costs.At(muster.Square{X: 1, Y: 2}))
	// Output:
	// [{0 0} {1 0} {2 0}]
	// 6 true
}

func ExampleReplay() {
	board, _ := muster.NewBoard(8, 8)
	problem := muster.Problem{Board: board, Pieces: []muster.Piece{{At: muster.Square{X: 0, Y: 7}}}}
	b2 := muster.Square{X: 1, Y: 6}
	_, err := muster.Replay(problem, muster.Plan{Meet: b2, Routes: []muster.Route{{muster.Move{b2}}}})
	fmt.Println(err)
	// Output: piece 0, move 0: a1 to b2 is not a jump of the knight
}

func ExampleParseKind() {
	kind, _ := muster.ParseKind("rook + leaper-2-1 + bishop")
	fmt.Println(kind)
	// Output: knight+queen
}

func ExamplePieceError() {
	board, _ := muster.ParseBoard(".#")
	err := muster.Problem{Board: board, Pieces: []muster.Piece{{}, {At: muster.Square{X: 1}}}}.Validate()
	if bad, ok := errors.AsType[*muster.PieceError](err); ok && errors.Is(err, muster.ErrOnWall) {
		fmt.Println("piece", bad.Index, "stands on a wall")
	}
	// Output: piece 1 stands on a wall
}

func ExampleLocate() {
	board, _ := muster.ParseBoard(
		"....#.......",
		"....#.......",
		"............",
	)
	problem := muster.Problem{Board: board, Sites: &muster.Siting{New: 2, Existing: []muster.Square{{X: 1, Y: 1}}}}
	for _, village := range [][3]int{{0, 0, 40}, {3, 0, 10}, {5, 0, 30}, {6, 2, 20}, {11, 1, 50}} {
		at := muster.Square{X: village[0], Y: village[1]}
		problem.Pieces = append(problem.Pieces, muster.Piece{At: at, Kind: muster.King, Weight: int32(village[2])})
	}
	placement, _ := muster.Locate(context.Background(), problem)
	fmt.Println("cost", placement.Cost, "bound", placement.Bound)
	for _, site := range placement.Sites {
		fmt.Println(site.At, "serves", site.Weight)
	}
	// Output:
	// cost 100 bound 100
	// {1 1} serves 50
	// {5 0} serves 50
	// {11 1} serves 50
}
