package oracle

import "example.com/muster"

// CostsTo returns the units from each square, in reading order, to its cheapest goal.
func CostsTo(m muster.Movement, goals ...muster.Square) []int64 {
	var cells []int
	for _, goal := range goals {
		cells = append(cells, cellAt(m.Board, goal))
	}
	return graphOf(m).reversed().distances(TooLarge, cells...)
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
