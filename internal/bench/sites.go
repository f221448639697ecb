package main

import (
	"fmt"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
)

// severalSites times Locate on two threads, to the default gap. The baseline is the search from
// each piece that a table of every pair would need. Then it times one new site beside five
// existing ones, against one site alone.
func severalSites() {
	for _, pieces := range []int{few, workload.Crowd} {
		header(fmt.Sprint(pieces, " weighted kings"), "baseline", "widest gap", "2 sites", "5", "10", "30")
		var table ratioTable
		for _, m := range terrainMaps() {
			p, widest, ratios := m.First(pieces), 0.0, []float64{}
			base := mapBaseline(m).seconds(p)
			for _, count := range []int{2, 5, 10, 30} {
				took, gap := locateSeconds(p, muster.Siting{New: count})
				widest, ratios = max(widest, gap), append(ratios, base/took)
			}
			table.add(ratios, m.Name, duration(base), fmt.Sprintf("%.3f%%", widest))
		}
		table.end()
		fmt.Println()
	}
	header("16,384 weighted kings", "one site", "one more than five", "ratio")
	var table ratioTable
	for _, m := range terrainMaps() {
		p, siting := m.First(workload.Crowd), muster.Siting{New: 1}
		for _, piece := range p.Pieces[:5] {
			siting.Existing = append(siting.Existing, piece.At)
		}
		alone := solveAndPrice(p)
		took, gap := locateSeconds(p, siting)
		expect(gap, 0)
		table.add([]float64{took / alone}, m.Name, duration(alone), duration(took))
	}
	table.end()
}

// locateSeconds also returns the gap, as a percentage, and checks that the sites cost what it says.
func locateSeconds(p muster.Problem, siting muster.Siting) (took, gap float64) {
	var got muster.Placement
	p.Sites = &siting
	took = seconds(func() { got = must(muster.Locate(background, p, muster.WithThreads(2))) })
	var squares []muster.Square
	for _, site := range got.Sites {
		squares = append(squares, site.At)
	}
	expect(got.Cost, priceSquare(p, squares...))
	return took, 100 * float64(got.Cost-got.Bound) / float64(got.Bound)
}
