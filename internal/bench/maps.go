package main

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
)

const few = 256

var (
	plainMaps   = sync.OnceValue(func() []workload.Map { return must(workload.Maps(*shared)) })
	terrainMaps = sync.OnceValue(func() []workload.Map { return must(workload.Terrains(*shared)) })
)

func kernelTitles(suffixes ...string) (titles []string) {
	for _, level := range levels() {
		for _, suffix := range suffixes {
			titles = append(titles, level.String()+suffix)
		}
	}
	return titles
}

// compare prints a row for each map: the baseline's time, Muster's with the first kernels,
// and the ratio for each family of kernels. Prepare returns the baseline's seconds and its
// nanoseconds a square, and a function that times Muster.
func compare(title string, maps []workload.Map, prepare func(workload.Map) (base, perSquare float64, timeMuster func() float64)) {
	header(append([]string{title, "baseline", "ns a square", "Muster"}, kernelTitles("")...)...)
	var table ratioTable
	for _, m := range maps {
		base, perSquare, timeMuster := prepare(m)
		var ratios []float64
		for range kernels {
			ratios = append(ratios, base/timeMuster())
		}
		table.add(ratios, m.Name, duration(base), figure(perSquare), duration(base/ratios[0]))
	}
	table.end()
	fmt.Println()
}

// compareFirst times Solve on the first pieces of each map.
func compareFirst(maps []workload.Map, pieces int, what string, threads int) {
	title := fmt.Sprintf("%d %s, %s", pieces, what, [...]string{1: "one thread", 2: "two threads"}[threads])
	compare(title, maps, func(m workload.Map) (float64, float64, func() float64) {
		p, base, cost := m.First(pieces), mapBaseline(m), knownCost(m, pieces)
		return base.seconds(p), base.perSquare, func() float64 { return solveSeconds(p, threads, cost) }
	})
}

var mapBaselines = map[*muster.Piece]reference{}

// mapBaseline times the baseline on a map's pieces, once in a run.
func mapBaseline(m workload.Map) reference {
	key := &m.Pieces[0]
	if _, ok := mapBaselines[key]; !ok {
		mapBaselines[key] = timeBaseline(m.First(sample), sample)
	}
	return mapBaselines[key]
}

func fewKnights() {
	compareFirst(plainMaps(), few, "knights", 1)
	compareFirst(plainMaps(), few, "knights", 2)
	header("the whole process", "time", "ratio")
	var table ratioTable
	for _, m := range plainMaps() {
		path := filepath.Join(*shared, "data", "maps", m.Name+".map")
		if _, err := os.Stat(path); err != nil {
			return
		}
		base := mapBaseline(m).seconds(m.First(few))
		took := timeCommand(m.First(few), knownCost(m, few), "--map", path)
		table.add([]float64{base / took}, m.Name, duration(took))
	}
	table.end()
}

func manyKnights() { compareFirst(plainMaps(), workload.Crowd, "knights", 2) }

// recast returns the maps with their knights as another kind, those in its largest part.
func recast(kind muster.Kind) (maps []workload.Map) {
	for _, m := range plainMaps() {
		maps = append(maps, workload.Map{Name: m.Name, Board: m.Board, Pieces: workload.Connected(m.Board, m.Pieces, kind)})
	}
	return maps
}

func otherKinds() {
	compareFirst(recast(muster.King), few, "kings", 1)
	compareFirst(recast(muster.Wazir), few, "wazirs", 1)
}
