package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
)

// cliffs times inputs that are a small step from easy ones, and that are still
// slow. Each stands beside what it ought to cost about. They run on two threads.
func cliffs() {
	header("input", "time", "beside", "time", "ratio")
	oneQueen()
	manySpeeds()
	manySpeedsAndAPassenger()
}

func reportCliff(input string, took float64, beside string, other float64) {
	row(input, duration(took), beside, duration(other), times(took/other))
}

// strew returns pieces of one kind on the open squares of a board.
func strew(board *muster.Board, pieces int, kind muster.Kind) muster.Problem {
	random, p := rand.New(rand.NewPCG(14, uint64(pieces))), muster.Problem{Board: board}
	for len(p.Pieces) < pieces {
		if at := (muster.Square{X: random.IntN(board.Width()), Y: random.IntN(board.Height())}); !board.IsWall(at) {
			p.Pieces = append(p.Pieces, muster.Piece{At: at, Kind: kind})
		}
	}
	return p
}

func oneQueen() {
	p := strew(must(muster.NewBoard(2048, 2048)), 701, muster.Knight)
	p.Pieces[700].Kind = muster.Queen
	reportCliff("700 knights and a queen, open 2048×2048", solveSeconds(p, 2, sweptCost(p)), "one search by the baseline", timeBaseline(p, 1).perPiece)
}

func manySpeeds() {
	for _, m := range plainMaps()[:3] {
		same := m.First(workload.Crowd)
		one, mixed := solveSeconds(same, 2, knownCost(m, workload.Crowd)), same
		for _, fastest := range []int{9, muster.MaxSpeed} {
			mixed.Pieces = withSpeeds(same.Pieces, fastest)
			reportCliff(fmt.Sprintf("16,384 knights of speeds 1-%d, %s", fastest, m.Name), solveAndPrice(mixed), "one speed", one)
		}
	}
}

func withSpeeds(pieces []muster.Piece, fastest int) []muster.Piece {
	pieces = slices.Clone(pieces)
	for i := range pieces {
		pieces[i].Speed = 1 + i%fastest
	}
	return pieces
}

func manySpeedsAndAPassenger() {
	same := strew(must(muster.NewBoard(512, 512)), 1001, muster.Knight)
	same.Pieces[0].Kind, same.Pieces[0].Passenger = muster.King, true
	mixed := same
	mixed.Pieces = withSpeeds(same.Pieces, muster.MaxSpeed)
	reportCliff("1,000 knights of speeds 1-64 and a passenger, 512×512", solveSeconds(mixed, 2, sweptCost(mixed)), "one speed", solveSeconds(same, 2, sweptCost(same)))
}
