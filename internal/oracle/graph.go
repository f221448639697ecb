package oracle

import (
	"slices"

	"example.com/muster"
)

// CostsTo returns the units from each square, in reading order, to its cheapest goal.
func CostsTo(m muster.Movement, goals ...muster.Square) []int64 {
	g := graphOf(m)
	back, cells := make(graph, len(g)), []int{}
	for from, jumps := range g {
		for _, j := range jumps {
			back[j.to] = append(back[j.to], jump{from, j.units})
		}
		if slices.Contains(goals, squareAt(m.Board, from)) {
			cells = append(cells, from)
		}
	}
	return back.distances(TooLarge, cells...)
}

// CostsFrom returns the units from a square to each, or Never past the budget.
func CostsFrom(m muster.Movement, from muster.Square, budget int64) []int64 {
	return graphOf(m).distances(budget, cellAt(m.Board, from))
}

// Jumps returns a function that gives the units of the one jump between two squares,
// or Never if there is none.
func Jumps(m muster.Movement) func(from, to muster.Square) int64 {
	g := graphOf(m)
	return func(from, to muster.Square) int64 {
		units := int64(Never)
		for _, j := range g[cellAt(m.Board, from)] {
			if squareAt(m.Board, j.to) == to {
				units = cheaper(units, j.units)
			}
		}
		return units
	}
}

func graphOf(m muster.Movement) graph {
	return newTerrain(m.Board.Spec()).graph(mover{m.Kind, m.Class, m.NoCornerCutting})
}

// A graph lists the jumps from each cell.
type graph [][]jump

type jump struct {
	to    int
	units int64
}

// distances returns the cost from the nearest start to each cell, or Never past the
// budget. It is Bellman and Ford's method: relax until nothing changes.
func (g graph) distances(budget int64, starts ...int) []int64 {
	distances, queued := slices.Repeat([]int64{Never}, len(g)), make([]bool, len(g))
	for _, start := range starts {
		distances[start] = 0
	}
	for queue := slices.Clone(starts); len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		queued[from] = false
		for _, j := range g[from] {
			if d := distances[from] + j.units; d <= budget && (distances[j.to] == Never || d < distances[j.to]) {
				distances[j.to] = d
				if !queued[j.to] {
					queue, queued[j.to] = append(queue, j.to), true
				}
			}
		}
	}
	return distances
}

// turns returns the fewest moves to each cell, where a move is any run of jumps
// within the points.
func (g graph) turns(start int, points int64) []int64 {
	turns := slices.Repeat([]int64{Never}, len(g))
	turns[start] = 0
	for turn, frontier := int64(1), []int{start}; len(frontier) > 0; turn++ {
		var next []int
		for cell, d := range g.distances(points, frontier...) {
			if d != Never && turns[cell] == Never {
				turns[cell], next = turn, append(next, cell)
			}
		}
		frontier = next
	}
	return turns
}
