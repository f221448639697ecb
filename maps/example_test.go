package maps_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"example.com/muster"
	"example.com/muster/maps"
)

func Example() {
	level, err := maps.Open(os.DirFS("../examples"), "skirmish.tmx") // or an embed.FS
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
	problem := muster.Problem{Board: board, Pieces: pieces}
	solution, err := muster.Solve(context.Background(), problem)
	if err != nil {
		log.Fatal(err)
	}
	x, y := level.Centre(solution.Meet)
	fmt.Println(problem.FormatCost(solution.Cost), "at pixel", x, y)
	// Output: 38.398 at pixel 200 152
}
