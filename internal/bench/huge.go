package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
)

const million = 1_000_000

// hugeBoard times a million riders of speeds 1 to 9, scattered on an open board a million squares wide, on
// two threads. Times are also given in plain passes. A plain pass prices one square for all the riders.
func hugeBoard() {
	random := rand.New(rand.NewPCG(7, 7))
	crowd := muster.Problem{Board: must(muster.NewBoard(million, million)), Pieces: make([]muster.Piece, million)}
	for i := range crowd.Pieces {
		crowd.Pieces[i] = muster.Piece{At: muster.Square{X: random.IntN(million), Y: random.IntN(million)}, Kind: muster.Knight, Speed: 1 + random.IntN(9)}
	}
	best, packed := locallyBest(crowd), pack(crowd.Pieces)
	pass := seconds(func() { expect(plainPass(packed, best.Meet, muster.Total), best.Cost) })
	fmt.Printf("A plain pass takes %s. Solving allocates %s bytes a piece.\n\n",
		duration(pass), figure(allocated(func() { expect(solve(crowd, 2), best.Cost) })/million))

	header("task", "time", "plain passes")
	report := func(task string, took float64) { row(task, duration(took), figure(took/pass)) }
	report("their total", solveSeconds(crowd, 2, best.Cost))
	report("reading them from CSV", readSeconds(crowd))
	crowd.Objective = muster.Makespan
	report("their makespan", solveSeconds(crowd, 2, locallyBest(crowd).Cost))
}

// A rider is a piece packed as tightly as a plain loop would have it.
type rider struct{ x, y, speed int32 }

func pack(pieces []muster.Piece) []rider {
	riders := make([]rider, len(pieces))
	for i, p := range pieces {
		riders[i] = rider{int32(p.At.X), int32(p.At.Y), int32(p.Speed)}
	}
	return riders
}

// plainPass prices one square by the knight's formula. It ignores the detour between a corner and its
// diagonal neighbour.
func plainPass(riders []rider, at muster.Square, objective muster.Objective) int64 {
	var total, makespan int64
	for _, r := range riders {
		dx, dy := r.x-int32(at.X), r.y-int32(at.Y)
		dx, dy = max(dx, -dx), max(dy, -dy)
		long, sum := max(dx, dy), dx+dy
		jumps := max((long+1)/2, (sum+2)/3)
		jumps += (jumps + sum) & 1
		if sum == 1 || sum == 4 && long == 2 {
			jumps += 2
		}
		moves := int64((jumps + r.speed - 1) / r.speed)
		total, makespan = total+moves, max(makespan, moves)
	}
	if objective == muster.Makespan {
		return makespan
	}
	return total
}

// locallyBest solves p, and checks as much as can be checked at this size: that
// the square costs what Solve says, and is the first best within two of it.
func locallyBest(p muster.Problem) muster.Solution {
	got, riders := must(muster.Solve(background, p)), pack(p.Pieces)
	var want muster.Solution
	for i := range 25 {
		if at := (muster.Square{X: got.Meet.X + i%5 - 2, Y: got.Meet.Y + i/5 - 2}); p.Board.Contains(at) {
			if cost := plainPass(riders, at, p.Objective); !want.Feasible || cost < want.Cost {
				want = muster.Solution{Feasible: true, Cost: cost, Meet: at}
			}
		}
	}
	expect(got, want)
	return got
}

// allocated returns all the bytes that do takes, even those that it soon drops.
func allocated(do func()) float64 {
	runtime.GC()
	runtime.GC() // the second empties the pools
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

// readSeconds times reading p's pieces from a CSV file that is in memory.
func readSeconds(p muster.Problem) float64 {
	csv := []byte("x,y,speed\n")
	for _, piece := range p.Pieces {
		csv = fmt.Appendf(csv, "%d,%d,%d\n", piece.At.X, piece.At.Y, piece.Speed)
	}
	var read *format.Document
	took := seconds(func() { read = must(format.NewReader(bytes.NewReader(csv), format.Options{Board: p.Board}).Next()) })
	expect(slices.Equal(read.Problem.Pieces, p.Pieces), true)
	return took
}
