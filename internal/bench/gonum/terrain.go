package main

import (
	"math"
	"slices"

	"example.com/muster"
	"gonum.org/v1/gonum/graph/path"
)

// A kingsGraph has the cost of each step worked out beforehand, in whole units.
type kingsGraph struct {
	jumpGraph
	width              int64
	straight, diagonal []float64 // by the square entered
}

func newKingsGraph(b *muster.Board) kingsGraph {
	g := kingsGraph{
		jumpGraph: newJumpGraph(b, [][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}),
		width:     int64(b.Width()),
	}
	unit := math.Pow10(b.Decimals())
	for cell := range g.jumpGraph {
		cost := unit * b.Cost(muster.Square{X: cell % b.Width(), Y: cell / b.Width()}, 0)
		g.straight, g.diagonal = append(g.straight, math.Round(cost)), append(g.diagonal, math.Round(cost*math.Sqrt2))
	}
	return g
}

// Weight is asked only about neighbours.
func (g kingsGraph) Weight(from, to int64) (float64, bool) {
	if gap := max(to-from, from-to); gap == 1 || gap == g.width {
		return g.straight[to], true
	}
	return g.diagonal[to], true
}

// leastWeightedTotal takes it that the kings can meet.
func leastWeightedTotal(g kingsGraph, p muster.Problem) int64 {
	totals := make([]float64, len(g.jumpGraph))
	for _, piece := range p.Pieces {
		tree := path.DijkstraFrom(node(p.Board, piece.At), g)
		for cell := range totals {
			totals[cell] += float64(piece.Weight) * tree.WeightTo(int64(cell))
		}
	}
	return int64(slices.Min(totals))
}
