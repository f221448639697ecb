package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
)

// growth times steps of ten in the squares, and in the pieces, on two threads.
// The map has one wall in ten, at random. The baseline is timed on 8 knights, and scaled.
func growth() {
	header("board", "knights", "time", "against the row above", "the baseline, likewise")
	for _, series := range [][][2]int{
		{{324, few}, {1024, few}, {3238, few}},
		{{324, workload.Crowd}, {1024, workload.Crowd}, {3238, workload.Crowd}},
		{{1024, 16}, {1024, 160}, {1024, 1600}, {1024, 16_000}, {1024, 160_000}, {1024, 1_600_000}},
	} {
		var last, lastBase float64
		for _, size := range series {
			p := workload.Scattered(size[0], 10, size[1]).First(size[1])
			took, step, baseStep := solveSeconds(p, 2, plannedCost(p)), "", ""
			base := runBaseline(muster.Problem{Board: p.Board, Pieces: p.Pieces[:8]}).seconds * float64(size[1])
			if last > 0 {
				step, baseStep = times(took/last), times(base/lastBase)
			}
			row(fmt.Sprintf("%d×%[1]d", size[0]), fmt.Sprint(size[1]), duration(took), step, baseStep)
			last, lastBase = took, base
		}
	}
}

// plannedCost prices the square that Solve picks by a separate search. The baseline
// would take hours to confirm that no other square is better.
func plannedCost(p muster.Problem) (total int64) {
	meet := must(muster.Solve(context.Background(), p)).Meet
	distances := must(muster.Costs(context.Background(), muster.Problem{Board: p.Board, Pieces: []muster.Piece{{At: meet}}}))
	for _, piece := range p.Pieces {
		jumps, _ := distances.At(piece.At)
		total += jumps
	}
	return total
}

const memorySide = 4096

// A memoryCase is knights on a generated map, changed in some way.
type memoryCase struct {
	name    string
	knights int
	change  func(*muster.Problem)
}

var memoryCases = []memoryCase{
	{"256 knights", few, func(*muster.Problem) {}},
	{"16,384 knights", workload.Crowd, func(*muster.Problem) {}},
	{"1,000,000 knights", 1_000_000, func(*muster.Problem) {}},
	{"16,384 knights, makespan", workload.Crowd, func(p *muster.Problem) { p.Objective = muster.Makespan }},
	{"16,384 knights of speeds 1 to 64", workload.Crowd, func(p *muster.Problem) {
		for i := range p.Pieces {
			p.Pieces[i].Speed = 1 + i%muster.MaxSpeed
		}
	}},
	{"3 knights and a passenger", 4, addPassenger},
	{"16,383 knights and a passenger", workload.Crowd, addPassenger},
}

func addPassenger(p *muster.Problem) { p.Pieces[0].Kind, p.Pieces[0].Passenger = muster.King, true }

var probe = flag.String("probe", "", "solve one case of the memory section, and print the bytes taken")

// memory solves each case in a process of its own, on two threads.
func memory() {
	const squares = memorySide * memorySide
	header(fmt.Sprintf("on %d×%[1]d", memorySide), "MiB", "bytes a square", "of 128 a square and 200 a piece")
	for _, c := range memoryCases {
		var bytes float64
		command := exec.Command(must(os.Executable()), "-probe", c.name)
		command.Stderr = os.Stderr
		must(fmt.Sscan(string(must(command.Output())), &bytes))
		row(c.name, figure(bytes/(1<<20)), figure(bytes/squares), figure(100*bytes/float64(128*squares+200*c.knights))+"%")
	}
}

// runProbe prints all that the process has ever taken from the system, so garbage
// counts, and so does making the problem.
func runProbe(name string) {
	for _, c := range memoryCases {
		if c.name == name {
			p := workload.Scattered(memorySide, 10, c.knights).First(c.knights)
			c.change(&p)
			runtime.GC()
			expect(solve(p, 2) > 0, true)
		}
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	fmt.Println(stats.Sys)
}
