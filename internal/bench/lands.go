package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
	"example.com/muster/maps"
)

// A land is a raster in a file, with what its codes cost if it has any.
type land struct {
	name, path string
	costs      []string
}

// lands lists the made-up rasters, of 1000×1000, and the real ones that are there.
var lands = sync.OnceValue(func() (all []land) {
	for i, l := range workload.Lands {
		text := []byte("ncols 1000\nnrows 1000\nxllcorner 0\nyllcorner 0\ncellsize 1\n")
		for cell := range million {
			text = append(strconv.AppendFloat(text, l.Cost(cell%1000, cell/1000), 'f', -1, 64), " \n"[cell%1000/999])
		}
		all = append(all, land{name: l.Name, path: write(fmt.Sprint(i, ".asc"), text)})
	}
	for _, l := range []land{
		{"Madagascar's friction", "madagascar/friction_mada_masked.tif", nil},
		{"Zion's land cover", "raster/zion_nlcd.tif", []string{"1=200", "2=1", "3=10", "4=20", "5=8", "6=4", "7=5", "8=50"}},
	} {
		l.path = filepath.Join(*shared, "data", l.path)
		if _, err := os.Stat(l.path); err != nil {
			log.Println("Skipped:", err)
			continue
		}
		all = append(all, l)
	}
	return all
})

// open returns the land with a crowd, and the flags that make the command read it likewise.
func (l land) open(charge string) (workload.Map, []string) {
	var rules maps.Rules
	settings, flags := [][2]string{{"charge", charge}, {"corner-cutting", "true"}}, []string{"--world=false", "--map", l.path}
	for _, cost := range l.costs {
		settings = append(settings, [2]string{"cost", cost})
	}
	for _, s := range settings {
		must(0, rules.Set(s[0], s[1]))
		flags = append(flags, "--"+s[0]+"="+s[1])
	}
	m := must(maps.Open(maps.Disk, l.path))
	board := must(must(m.Price(maps.Resolve(m.Rules, rules))).Board())
	return workload.Map{Name: l.name, Board: board, Pieces: workload.Settle(board, workload.Crowd)}, flags
}

// landMaps are the lands as the baseline can search them: charged on entry, on square cells,
// and without the one whose distances pass 31 bits.
var landMaps = sync.OnceValue(func() (all []workload.Map) {
	for _, l := range lands() {
		m, _ := l.open("entered")
		spec := m.Board.Spec()
		if spec.CellSize != nil {
			spec.Scale, _ = spec.CellSize(0)
		}
		if spec.CellSize = nil; l.name != workload.Lands[1].Name {
			m.Board = must(muster.NewBoardFrom(spec))
			all = append(all, m)
		}
	}
	return all
})

// wholeLands times the whole process on each land, from its files. The baseline only solves.
func wholeLands() {
	header("land", "charge", "points", "time", "a square, beside smooth", "ratio")
	smooth := map[string]float64{}
	for _, l := range lands() {
		like := landMaps()[0]
		for _, m := range landMaps() {
			if m.Name == l.name {
				like = m
			}
		}
		for _, charge := range []string{"entered", "mean"} {
			m, flags := l.open(charge)
			for _, points := range []int{few, workload.Crowd} {
				p, key := m.First(points), fmt.Sprint(charge, points)
				best := must(muster.Solve(background, p))
				if expect(best.Cost, priceSquare(p, best.Meet)); points == few && charge == "mean" {
					expect(best.Cost, sweptCost(p))
				}
				took := timeCommand(p, best.Cost, flags...)
				perSquare, base := took/float64(m.Board.Width()*m.Board.Height()), mapBaseline(like).seconds(p)
				if smooth[key] == 0 {
					smooth[key] = perSquare
				}
				row(l.name, charge, fmt.Sprint(points), duration(took), times(perSquare/smooth[key]), times(base/took))
			}
		}
	}
}

// everyCost times Costs, as a heat map needs, on one thread. Few pieces take a search each, and many share theirs.
func everyCost() {
	const apart, together = 64, 4096
	header("the cost of every square", "a king, of 64", "a king, of 4,096", "ratio", "the baseline over that")
	var table ratioTable
	for _, m := range landMaps() {
		each := func(kings int) float64 {
			var least int64
			took := seconds(func() { least, _, _ = must(muster.Costs(background, m.First(kings), muster.WithThreads(1))).Range() })
			expect(least, solve(m.First(kings), 2))
			return took / float64(kings)
		}
		alone, shared := each(apart), each(together)
		table.add([]float64{alone / shared, mapBaseline(m).perPiece / shared}, m.Name, duration(alone), duration(shared))
	}
	table.end()
}
