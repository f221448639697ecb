package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"

	"example.com/muster"
	"example.com/muster/internal/bench/baseline"
	"example.com/muster/maps"
)

// readRasters times a gzipped ESRI grid on its way from the file to a board.
func readRasters() {
	header("raster", "squares", "reading", "in baseline searches", "bytes allocated a square")
	for _, name := range []string{"cellmap-1m.asc.gz", "cellmap-24m.asc.gz"} {
		path := filepath.Join(*shared, "data", "raster", name)
		if _, err := os.Stat(path); err != nil {
			fmt.Printf("skipped: %v\n", err)
			continue
		}
		var board *muster.Board
		read := func() {
			m := must(maps.Open(maps.Disk, path))
			rules := m.Rules
			rules.Charge = muster.ChargeEntered // as the baseline charges
			board = must(must(m.Price(rules)).Board())
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		read()
		runtime.ReadMemStats(&after)
		squares := board.Width() * board.Height()

		random, from := rand.New(rand.NewPCG(1, 1)), muster.Square{X: board.Width() / 2, Y: board.Height() / 2}
		for board.IsWall(from) {
			from = muster.Square{X: random.IntN(board.Width()), Y: random.IntN(board.Height())}
		}
		dijkstra := baseline.NewDijkstra(board)
		reading, search := seconds(read), seconds(func() { dijkstra.Search(from) })
		row(name, fmt.Sprint(squares), duration(reading), figure(reading/search), figure(float64(after.TotalAlloc-before.TotalAlloc)/float64(squares)))
	}
}
