package table

import (
	"math/rand/v2"
	"testing"

	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/grid"
)

// Kept rows are held against the oracle by the library's tests.
func TestTheFirstBoardHasTheAnswerOfKeptRows(t *testing.T) {
	defer func(level simd.Level) { simd.Active = level }(simd.Active)
	random, kinds := rand.New(rand.NewPCG(1, 1)), []grid.Kind{grid.Knight, grid.King, grid.KindOf(grid.Shape{A: 1, B: 1})}
	for round := range 200 {
		p := grid.Problem{Board: &grid.Board{W: 1 + random.IntN(30), H: 1 + random.IntN(26)}}
		for range 2 + random.IntN(1+round%40) {
			p.Pieces = append(p.Pieces, grid.Piece{At: p.Board.Point(random.IntN(p.Board.Cells())), Kind: kinds[random.IntN(1+round%3)], Speed: 1 + random.Int32N(3)})
		}
		if round%2 == 0 {
			p.Passenger, p.Pieces = &p.Pieces[0], p.Pieces[1:]
		}
		for _, simd.Active = range simd.Levels() {
			var s solver
			first, firstOK := s.solve(t.Context(), &p)
			if second, ok := s.solve(t.Context(), &p); !firstOK || !ok || first != second || s.first {
				t.Fatalf("round %d, %v: first %v, %v, and then %v, %v", round, simd.Active, first, firstOK, second, ok)
			}
		}
	}
}
