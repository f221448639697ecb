package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/bench/baseline"
	"example.com/muster/internal/cli"
)

// riderBatch times 20,000 boards of 10×10, of every density, on one thread. The baseline's time leaves out
// reading and printing.
func riderBatch() {
	cases := riderBoards(20_000)
	var input, want, got bytes.Buffer
	must(0, format.Write(&input, format.Rider, cases...))

	costs, plain := make([]int64, len(cases)), new(baseline.Solver)
	base := seconds(func() {
		plain.Visited = 0
		for i := range cases {
			costs[i] = plain.Solve(cases[i].Problem)
		}
	})
	for i, cost := range costs {
		fmt.Fprintf(&want, "Case %d: %d\n", i+1, cost)
	}
	fmt.Printf("The baseline takes %s, %s ns a square.\n\n", duration(base), figure(1e9*base/float64(plain.Visited)))

	header("kernels", "solving alone", "", "with reading and printing", "")
	for level := range kernels {
		alone := seconds(func() {
			for i := range cases {
				expect(solve(cases[i].Problem, 1), costs[i])
			}
		})
		whole := seconds(func() {
			got.Reset()
			expect(cli.Run(background, []string{"solve", "--threads", "1"}, bytes.NewReader(input.Bytes()), &got, os.Stderr), 0)
		})
		expect(got.String(), want.String())
		row(level.String(), duration(alone), times(base/alone), duration(whole), times(base/whole))
	}
}

// riderBoards returns boards with from 1 to 100 riders, equally often. All the pieces are in one array, so
// that scattered memory slows neither solver.
func riderBoards(count int) []format.Document {
	random, board := rand.New(rand.NewPCG(10, 46)), must(muster.NewBoard(10, 10))
	cases, room := make([]format.Document, count), make([]muster.Piece, 100*count)
	for i, rank := range random.Perm(count) {
		riders := 1 + rank%100
		pieces := room[:0:riders]
		for cell := range 100 {
			if random.IntN(100-cell) < riders-len(pieces) {
				pieces = append(pieces, muster.Piece{At: muster.Square{X: cell % 10, Y: cell / 10}, Speed: 1 + random.IntN(9)})
			}
		}
		cases[i].Problem, room = muster.Problem{Board: board, Pieces: pieces}, room[riders:]
	}
	return cases
}
