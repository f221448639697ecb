package plane_test

import (
	"math/rand/v2"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/engine/plane"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
	"example.com/muster/internal/oracle"
)

func TestAgainstTheOracle(t *testing.T) {
	for seed := range uint64(2000) {
		r := rand.New(rand.NewPCG(seed, 5))
		larger := 1 + r.IntN(24)
		p := plane.Awkward(r, 5+r.IntN(larger), 5+r.IntN(larger), 1+r.IntN(6))
		p.Makespan = r.IntN(4) == 0
		best := checkAgainstOracle(t, p)
		// A knight beside the best square may have to make a detour.
		if at := best.Add(grid.Point{X: r.Int32N(5) - 2, Y: r.Int32N(5) - 2}); p.Board.Contains(at) {
			p.Pieces = append(p.Pieces, grid.Piece{At: at, Speed: 1})
			checkAgainstOracle(t, p)
		}
	}
}

func checkAgainstOracle(t *testing.T, p *grid.Problem) grid.Point {
	t.Helper()
	board, err := muster.NewBoard(p.Board.W, p.Board.H)
	if err != nil {
		t.Fatal(err)
	}
	square := func(q grid.Point) muster.Square { return muster.Square{X: int(q.X), Y: int(q.Y)} }
	kinds := map[grid.Kind]muster.Kind{grid.Knight: muster.Knight, grid.King: muster.King, grid.Wazir: muster.Wazir}
	public := muster.Problem{Board: board}
	if p.Makespan {
		public.Objective = muster.Makespan
	}
	for _, piece := range p.Pieces {
		public.Pieces = append(public.Pieces, muster.Piece{At: square(piece.At), Kind: kinds[piece.Kind], Speed: int(piece.Speed)})
	}
	cost, meet, _ := oracle.Solve(public)
	got, err := plane.Solve(workers.New(t.Context(), 1, nil), p)
	if err != nil || got.Cost != cost || square(got.At) != meet {
		t.Fatalf("%d×%d, %+v: got %v, %v; want %d on %v", p.Board.W, p.Board.H, public, got, err, cost, meet)
	}
	return got.At
}
