package main

import (
	"context"
	"fmt"
	"sync"

	"example.com/muster"
	"example.com/muster/internal/bench/baseline"
	"example.com/muster/internal/bench/workload"
	"example.com/muster/internal/engine/simd"
)

const few = 256

var maps = sync.OnceValue(func() []workload.Map { return must(workload.Maps(*shared)) })

// A reference is the baseline's result.
type reference struct {
	cost               int64
	seconds, perSquare float64
}

func runBaseline(p muster.Problem) (r reference) {
	plain := new(baseline.Solver)
	r.seconds = seconds(func() {
		plain.Visited = 0
		r.cost = plain.Solve(p)
	})
	r.perSquare = 1e9 * r.seconds / float64(plain.Visited)
	return r
}

func kernelTitles(suffixes ...string) (titles []string) {
	for _, level := range simd.Levels() {
		for _, suffix := range suffixes {
			titles = append(titles, level.String()+suffix)
		}
	}
	return titles
}

// fewKnights times 256 knights on each map.
func fewKnights() {
	header(append([]string{"map", "baseline", "ns a square"}, kernelTitles(", 1 thread", ", 2")...)...)
	var table ratioTable
	for _, m := range maps() {
		p := m.First(few)
		base := runBaseline(p)
		if published, ok := m.Totals[few]; ok {
			expect(base.cost, published)
		}
		var ratios []float64
		for range kernels {
			ratios = append(ratios, base.seconds/solveSeconds(p, 1, base.cost), base.seconds/solveSeconds(p, 2, base.cost))
		}
		table.add(ratios, m.Name, duration(base.seconds), figure(base.perSquare))
	}
	table.end()
}

// manyKnights times all of each map's knights, on two threads.
func manyKnights() {
	fmt.Printf("The baseline is timed on the first %d knights, and scaled to %d.\n\n", few, workload.Crowd)
	header(append([]string{"map", "baseline", "Muster"}, kernelTitles("")...)...)
	var table ratioTable
	for _, m := range maps() {
		p, base := m.First(workload.Crowd), runBaseline(m.First(few)).seconds*workload.Crowd/few
		cost, published := m.Totals[workload.Crowd]
		if !published {
			cost = sweptCost(p)
		}
		var ratios []float64
		for range kernels {
			ratios = append(ratios, base/solveSeconds(p, 2, cost))
		}
		table.add(ratios, m.Name, duration(base), duration(base/ratios[0]))
	}
	table.end()
}

// sweptCost returns the answer by way of a search from every piece.
func sweptCost(p muster.Problem) int64 {
	least, _, _ := must(muster.Costs(context.Background(), p)).Range()
	return least
}

// otherKinds times the first 256 pieces as kings and as wazirs, on one thread.
func otherKinds() {
	header(append([]string{"map"}, kernelTitles(", kings", ", wazirs")...)...)
	var table ratioTable
	for _, m := range maps() {
		var problems []muster.Problem
		var bases []reference
		for _, kind := range []muster.Kind{muster.King, muster.Wazir} {
			p := muster.Problem{Board: m.Board, Pieces: workload.Connected(m.Board, m.Knights[:few], kind)}
			problems, bases = append(problems, p), append(bases, runBaseline(p))
		}
		var ratios []float64
		for range kernels {
			for i, p := range problems {
				ratios = append(ratios, bases[i].seconds/solveSeconds(p, 1, bases[i].cost))
			}
		}
		table.add(ratios, m.Name)
	}
	table.end()
}
