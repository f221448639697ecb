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

// A memoryCase is a generated problem: knights among one wall in ten, or weighted kings on hills.
type memoryCase struct {
	hills, passenger bool
	side, pieces     int
}

func (c memoryCase) problem() muster.Problem {
	if c.hills {
		return workload.Hills(c.side, c.pieces).First(c.pieces)
	}
	p := workload.Scattered(c.side, 10, c.pieces).First(c.pieces)
	if c.passenger {
		addPassenger(&p)
	}
	return p
}

func (c memoryCase) String() string {
	what := "knights"
	if c.hills {
		what = "weighted kings on hills"
	} else if c.passenger {
		what = "knights with a passenger"
	}
	return fmt.Sprintf("%d %s, %d×%[3]d", c.pieces, what, c.side)
}

// The first two differ only in their pieces, which gives the memory of a piece.
var memoryCases = []memoryCase{
	{hills: true, side: 1024, pieces: workload.Crowd},
	{hills: true, side: 1024, pieces: million},
	{hills: true, side: 4096, pieces: workload.Crowd},
	{side: 4096, pieces: million},
	{passenger: true, side: 4096, pieces: workload.Crowd},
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
			runtime.GC()
			expect(solve(p, 2) > 0, true)
		}
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	fmt.Println(stats.Sys)
}
