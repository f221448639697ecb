package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
)

// A growthCase is a crowd of weighted kings on one of the made-up lands.
type growthCase struct{ land, side, pieces int }

func (c growthCase) String() string {
	return fmt.Sprintf("%d kings, %s, %d×%[3]d", c.pieces, workload.Lands[c.land].Name, c.side)
}

var growthCases = []growthCase{
	{0, 1000, workload.Crowd}, {0, 1000, million},
	{0, 2000, workload.Crowd}, {0, 6000, workload.Crowd},
	{3, 2000, workload.Crowd}, {3, 6000, workload.Crowd},
}

var probe = flag.String("probe", "", "solve one case of the growth section, and print the bytes taken")

// growth makes and solves each case in a process of its own, on two threads.
func growth() {
	header("problem", "time", "against the row above", "MiB", "bytes a square")
	before := 0.0
	for i, c := range growthCases {
		command, bytes, step := exec.Command(must(os.Executable()), "-kernels", *family, "-probe", c.String()), 0.0, ""
		command.Stderr = os.Stderr
		start := clock()
		must(fmt.Sscan(string(must(command.Output())), &bytes))
		took := clock() - start
		if i%2 == 1 {
			step = times(took / before)
		}
		row(c.String(), duration(took), step, figure(bytes/(1<<20)), figure(bytes/float64(c.side*c.side)))
		before = took
	}
}

// runProbe prints the most memory that the process has held, garbage and the problem included.
// Where the system does not say, it prints all that Go has asked for, used or not.
func runProbe(name string) {
	for _, c := range growthCases {
		if c.String() == name {
			board := workload.Lands[c.land].Board(c.side, muster.ChargeMean)
			expect(solve(muster.Problem{Board: board, Pieces: workload.Populate(board, c.pieces, board.Contains)}, 2) > 0, true)
		}
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	status, _ := os.ReadFile("/proc/self/status")
	if _, peak, ok := strings.Cut(string(status), "VmHWM:"); ok {
		must(fmt.Sscan(peak, &stats.Sys))
		stats.Sys <<= 10
	}
	fmt.Println(stats.Sys)
}
