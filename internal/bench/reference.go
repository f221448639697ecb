package main

import (
	"example.com/muster"
	"example.com/muster/internal/bench/baseline"
	"example.com/muster/internal/bench/workload"
)

// sample is how many pieces the baseline is timed on. Its time is the same for each.
const sample = 16

// A reference is the baseline's time for one piece.
type reference struct {
	perPiece  float64 // seconds
	perSquare float64 // nanoseconds
}

func (r reference) seconds(p muster.Problem) float64 { return r.perPiece * float64(len(p.Pieces)) }

// timeBaseline times the baseline on the first few pieces, and holds Solve to its answer.
// Laying out the board is not timed.
func timeBaseline(p muster.Problem, pieces int) reference {
	p.Pieces = p.Pieces[:pieces]
	queue := new(baseline.Solver)
	plain, visited := queue.Solve, &queue.Visited
	if p.Board.HasTerrain() {
		buckets := baseline.NewDijkstra(p.Board)
		plain, visited = buckets.Solve, &buckets.Visited
	}
	cost := plain(p)
	squares := *visited
	expect(solve(p, 2), cost)
	took := seconds(func() { expect(plain(p), cost) })
	return reference{took / float64(pieces), 1e9 * took / float64(squares)}
}

// knownCost returns the published answer for a map's first pieces, if there is one, or
// else that of a search from each.
func knownCost(m workload.Map, pieces int) int64 {
	if cost, ok := m.Totals[pieces]; ok {
		return cost
	}
	return sweptCost(m.First(pieces))
}

// sweptCost returns the answer by way of a search from every piece.
func sweptCost(p muster.Problem) int64 {
	least, _, _ := must(muster.Costs(background, p)).Range()
	return least
}

// priceSquare returns the total to the nearest of some squares, for pieces that move alike,
// by one search.
func priceSquare(p muster.Problem, meet ...muster.Square) (total int64) {
	field := must(muster.FlowTo(background, movement(p), meet...))
	for _, piece := range p.Pieces {
		cost, ok := field.At(piece.At)
		expect(ok, true)
		speed := int64(max(piece.Speed, 1))
		total += (cost + speed - 1) / speed * int64(max(piece.Weight, 1))
	}
	return total
}

func movement(p muster.Problem) muster.Movement {
	return muster.Movement{Board: p.Board, Kind: p.Pieces[0].Kind}
}

// solveAndPrice times Solve on two threads, and checks that its square costs what it says.
// A search from each piece would take hours to confirm that no other is better.
func solveAndPrice(p muster.Problem) float64 {
	var got muster.Solution
	took := seconds(func() { got = must(muster.Solve(background, p, muster.WithThreads(2))) })
	expect(got.Cost, priceSquare(p, got.Meet))
	return took
}
