package muster_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"example.com/muster"
)

// Units of three kinds find their rally point on a map, and their paths to it.
func Example() {
	ctx := context.Background()
	level := []string{
		"..........",
		".####..TT.",
		".#.....TT.",
		".#.##.....",
		".#..#..~~~",
		".####.....",
	}
	board, err := muster.NewBoardFunc(len(level[0]), len(level), func(s muster.Square) bool {
		return level[s.Y][s.X] != '.'
	})
	if err != nil {
		log.Fatal(err)
	}

	names := []string{"soldier", "scout", "rider"}
	problem := muster.Problem{
		Board: board,
		Pieces: []muster.Piece{
			{At: muster.Square{X: 3, Y: 4}, Kind: muster.Wazir},
			{At: muster.Square{X: 9, Y: 0}, Kind: muster.King, Speed: 2},
			{At: muster.Square{X: 9, Y: 5}, Kind: muster.Knight},
		},
		Objective:       muster.Makespan,
		NoCornerCutting: true,
	}
	solution, err := muster.Solve(ctx, problem)
	if err != nil {
		log.Fatal(err)
	}
	if !solution.Feasible {
		log.Fatal(solution.Reason)
	}
	fmt.Println("rally on", solution.Meet, "in", solution.Cost, "turns")

	plan, err := muster.PlanTo(ctx, problem, solution.Meet)
	if err != nil {
		log.Fatal(err)
	}
	for i, route := range plan.Routes {
		fmt.Println(names[i], route)
	}
	// Output:
	// rally on {3 2} in 5 turns
	// soldier [[{2 4}] [{2 3}] [{2 2}] [{3 2}]]
	// scout [[{8 0} {7 0}] [{6 0} {5 1}] [{5 2} {4 2}] [{3 2}]]
	// rider [[{8 3}] [{6 2}] [{7 0}] [{5 1}] [{3 2}]]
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
