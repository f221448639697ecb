package main

import (
	"example.com/muster"
	"example.com/muster/internal/bench/baseline"
	"example.com/muster/internal/bench/workload"
)

// wholeField times the cost from every square to one, with a reused solver on one thread;
// then the same with a look at every square's next step.
func wholeField() {
	compareFields("one whole field, real land", landMaps()[1:], func(*muster.Field, *muster.Board) {})
	compareFields("one whole field, smooth maps", terrainMaps(), func(*muster.Field, *muster.Board) {})
	compareFields("a field and all its steps", terrainMaps()[:1], func(field *muster.Field, board *muster.Board) {
		steps := 0
		for y := range board.Height() {
			for x := range board.Width() {
				if _, ok := field.Next(muster.Square{X: x, Y: y}); ok {
					steps++
				}
			}
		}
		expect(steps >= workload.Crowd, true)
	})
}

func compareFields(title string, maps []workload.Map, use func(*muster.Field, *muster.Board)) {
	compare(title, maps, func(m workload.Map) (float64, float64, func() float64) {
		plain, goal, starts := baseline.NewDijkstra(m.Board), m.Pieces[0].At, m.Pieces[1:4]
		var costs []int64
		for _, start := range starts {
			plain.Search(start.At)
			costs = append(costs, plain.Cost(goal))
		}
		base := seconds(func() {
			plain.Visited = 0
			plain.Search(goal)
		})
		return base, 1e9 * base / float64(plain.Visited), func() float64 {
			var solver muster.Solver
			var field *muster.Field
			took := seconds(func() {
				field = must(solver.FlowTo(background, movement(m.First(1)), goal))
				use(field, m.Board)
			})
			for i, start := range starts {
				cost, _ := field.At(start.At)
				expect(cost, costs[i])
				expect(follow(field, start.At), goal)
			}
			return took
		}
	})
}

// follow returns where a field's steps lead.
func follow(field *muster.Field, at muster.Square) muster.Square {
	for next, ok := field.Next(at); ok; next, ok = field.Next(at) {
		at = next
	}
	return at
}

func fewOnTerrain() {
	compareFirst(terrainMaps(), 16, "weighted kings", 2)
	compareFirst(terrainMaps(), few, "weighted kings", 2)
}

func manyOnTerrain() { compareFirst(terrainMaps(), workload.Crowd, "weighted kings", 2) }

// millionOnTerrain times a million weighted kings on the largest map, on two threads.
func millionOnTerrain() {
	m := terrainMaps()[0]
	crowd, cost := m.First(workload.Crowd), knownCost(m, workload.Crowd)
	p := muster.Problem{Board: m.Board, Pieces: workload.Settle(m.Board, million)}
	header(m.Name, "16,384 kings", "a million", "ratio", "the baseline over that")
	for level := range kernels {
		small, large := solveSeconds(crowd, 2, cost), solveAndPrice(p)
		row(level.String(), duration(small), duration(large), times(large/small), times(mapBaseline(m).seconds(p)/large))
	}
}
