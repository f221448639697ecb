package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/muster"
)

// cliffs times inputs that are a small step from easy ones, and that a method can easily
// be slow on. Each stands beside what it ought to cost about. They run on two threads.
func cliffs() {
	header("input", "time", "beside", "time", "ratio")
	oneQueen()
	manySpeedsAndAPassenger()
	rooksInACorridor()
	for _, kind := range []muster.Kind{muster.King, muster.Knight, muster.Wazir} {
		reportCliff(fmt.Sprintf("two camps of %vs of speeds 33-64, a million wide", kind), twoCamps(kind, million), "10,000 wide", twoCamps(kind, 10_000))
	}
	walledInKnight()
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

func manySpeedsAndAPassenger() {
	same := strew(must(muster.NewBoard(512, 512)), 1001, muster.Knight)
	addPassenger(&same)
	mixed := same
	mixed.Pieces = slices.Clone(same.Pieces)
	for i := range mixed.Pieces {
		mixed.Pieces[i].Speed = 1 + i%muster.MaxSpeed
	}
	reportCliff("1,000 knights of speeds 1-64 and a passenger, 512×512", solveSeconds(mixed, 2, sweptCost(mixed)), "one speed", solveSeconds(same, 2, sweptCost(same)))
}

func rooksInACorridor() {
	p := strew(must(muster.NewBoard(60_000, 2)), 20_000, muster.Rook)
	p.MeetAt = []muster.Square{{X: 30_000}}
	cost := priceSquare(p, p.MeetAt[0])
	var plan muster.Plan
	took := seconds(func() { plan = must(muster.PlanTo(background, p, p.MeetAt[0], muster.WithThreads(2))) })
	expect(must(muster.Replay(p, plan)), cost)
	reportCliff("the plan for 20,000 rooks, 60,000×2", took, "solving for that one square", solveSeconds(p, 2, cost))
}

// twoCamps times mirrored pieces. By the triangle inequality, either camp's square is optimal.
func twoCamps(kind muster.Kind, side int) float64 {
	far := muster.Square{X: side - 1, Y: side / 2}
	p := muster.Problem{Board: must(muster.NewBoard(side, side))}
	jumps := map[muster.Kind]int{
		muster.King: far.X, muster.Wazir: far.X + far.Y, muster.Knight: int(plainPass([]rider{{0, 0, 1}}, far, muster.Total)),
	}[kind]
	cost := 0
	for speed := 33; speed <= muster.MaxSpeed; speed++ {
		p.Pieces = append(p.Pieces, muster.Piece{Kind: kind, Speed: speed}, muster.Piece{At: far, Kind: kind, Speed: speed})
		cost += (jumps + speed - 1) / speed
	}
	return solveSeconds(p, 2, int64(cost))
}

func walledInKnight() {
	cell := muster.Square{X: 700, Y: 900}
	p := strew(must(muster.NewBoardFunc(1024, 1024, func(s muster.Square) bool {
		dx, dy := s.X-cell.X, s.Y-cell.Y
		return dx*dx+dy*dy == 5
	})), 760, muster.Knight)
	p.Pieces[759].At = cell
	reportCliff("one walled-in knight among 760, 1024×1024", solveSeconds(p, 2, -1), "one search by the baseline", timeBaseline(p, 1).perPiece)
}
