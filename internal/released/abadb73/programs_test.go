// These are the Go programs in the docs of the release abadb73. They must go on compiling and
// printing the same. Edit one only by the upgrade step that CHANGELOG.md gives for it.
package abadb73_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"

	"example.com/muster"
	"example.com/muster/maps"
)

// From README.md.
func Example_readme() {
	board, err := muster.NewBoard(8, 8)
	if err != nil {
		log.Fatal(err)
	}
	solution, err := muster.Solve(context.Background(), muster.Problem{Board: board, Pieces: []muster.Piece{
		{At: muster.Square{X: 0, Y: 7}},
		{At: muster.Square{X: 7, Y: 0}, Speed: 2},
		{At: muster.Square{X: 3, Y: 1}, Kind: muster.King, Passenger: true},
	}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Cost, board.Name(solution.Meet))
	// Output: 4 b3
}

// From docs/library.md.
func Example_tableOfCosts() {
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

// From docs/library.md.
func Example_frame() {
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

// From docs/maps.md, which links to it.
func Example_tiledLevel() {
	level, err := maps.Open(os.DirFS("../../cli/testdata/released/abadb73/tables"), "skirmish.tmx") // or an embed.FS
	if err != nil {
		log.Fatal(err)
	}
	rules := level.Rules
	rules.Costs = maps.Table{"forest": {"default": 5}}
	legend, err := level.Price(rules)
	if err != nil {
		log.Fatal(err)
	}
	board, err := legend.Board()
	if err != nil {
		log.Fatal(err)
	}
	pieces, _, err := legend.Pieces("Party")
	if err != nil {
		log.Fatal(err)
	}
	problem := muster.Problem{Board: board, Pieces: pieces, NoCornerCutting: rules.NoCornerCutting}
	solution, err := muster.Solve(context.Background(), problem)
	if err != nil {
		log.Fatal(err)
	}
	x, y := level.Centre(solution.Meet)
	fmt.Println(problem.FormatCost(solution.Cost), "at pixel", x, y)
	// Output: 38.398 at pixel 200 152
}

// The table at the end of docs/library.md recommends these by name.
var _ = []any{
	muster.NewBoardFunc, muster.ParseBoard, muster.NewBoard, muster.BoardSpec{}.Layout,
	muster.Piece{}.Weight, muster.Piece{}.Passenger, muster.Problem{}.MeetAt, muster.Plan{}.Ride, muster.Solution{}.Reason,
	muster.Best, muster.Costs, muster.Replay, muster.Problem.RouteCosts,
	muster.WithThreads, muster.WithProgress, muster.WithMaxJumps,
	muster.ErrOnWall, muster.PieceError{}, muster.CostError{}, muster.LimitError{}, muster.MoveError{},
}
