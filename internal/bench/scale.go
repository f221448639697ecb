package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
)

// A size is a generated problem: knights among one wall in ten, or weighted kings on hills.
type size struct {
	hills        bool
	side, pieces int
}

func (s size) problem() muster.Problem {
	if s.hills {
		return workload.Hills(s.side, s.pieces).First(s.pieces)
	}
	return workload.Scattered(s.side, 10, s.pieces).First(s.pieces)
}

func (s size) String() string {
	what := "knights"
	if s.hills {
		what = "weighted kings on hills"
	}
	return fmt.Sprintf("%d %s, %d×%[3]d", s.pieces, what, s.side)
}

// growth times steps of ten in the squares, and of a hundred in the pieces, on two threads.
func growth() {
	header("problem", "time", "against the row above", "the baseline, likewise")
	for _, series := range [][]size{
		{{false, 324, few}, {false, 1024, few}, {false, 3238, few}},
		{{false, 324, workload.Crowd}, {false, 1024, workload.Crowd}, {false, 3238, workload.Crowd}},
		{{true, 324, workload.Crowd}, {true, 1024, workload.Crowd}, {true, 3238, workload.Crowd}},
		{{false, 1024, 160}, {false, 1024, 16_000}, {false, 1024, 1_600_000}},
	} {
		var last, lastBase float64
		for _, s := range series {
			p := s.problem()
			took, base, step, baseStep := solveAndPrice(p), timeBaseline(p, 1).seconds(p), "", ""
			if last > 0 {
				step, baseStep = times(took/last), times(base/lastBase)
			}
			row(s.String(), duration(took), step, baseStep)
			last, lastBase = took, base
		}
	}
}

type memoryCase struct {
	size
	passenger bool
}

func (c memoryCase) String() string {
	if c.passenger {
		return c.size.String() + ", one of them a passenger"
	}
	return c.size.String()
}

// The first two differ only in their pieces, which gives the memory of a piece.
var memoryCases = []memoryCase{
	{size: size{true, 1024, workload.Crowd}},
	{size: size{true, 1024, million}},
	{size: size{true, 4096, workload.Crowd}},
	{size: size{false, 4096, million}},
	{size: size{false, 4096, workload.Crowd}, passenger: true},
}

func addPassenger(p *muster.Problem) { p.Pieces[0].Kind, p.Pieces[0].Passenger = muster.King, true }

var probe = flag.String("probe", "", "solve one case of the memory section, and print the bytes taken")

// memory solves each case in a process of its own, on two threads.
func memory() {
	header("problem", "MiB", "bytes a square")
	taken := make([]float64, len(memoryCases))
	for i, c := range memoryCases {
		command := exec.Command(must(os.Executable()), "-kernels", *family, "-probe", c.String())
		command.Stderr = os.Stderr
		must(fmt.Sscan(string(must(command.Output())), &taken[i]))
		row(c.String(), figure(taken[i]/(1<<20)), figure(taken[i]/float64(c.side*c.side)))
	}
	fmt.Printf("\nBy the first two rows a piece takes %s bytes, the caller's own copy included.\n", figure((taken[1]-taken[0])/(million-workload.Crowd)))
}

// runProbe prints all that the process has ever taken from the system, so garbage
// counts, and so does making the problem.
func runProbe(name string) {
	for _, c := range memoryCases {
		if c.String() == name {
			p := c.problem()
			if c.passenger {
				addPassenger(&p)
			}
			runtime.GC()
			expect(solve(p, 2) > 0, true)
		}
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	fmt.Println(stats.Sys)
}
