package plane

import (
	"flag"
	"testing"

	"example.com/muster/internal/grid"
)

var rounds = flag.Int("rounds", 1, "run this many times as many random problems")

func TestAgainstBruteForce(t *testing.T) {
	for _, size := range []struct {
		name                string
		w, h, pieces, cases int
	}{
		{"tiny", 4, 4, 6, 3000},
		{"small", 40, 40, 12, 1500},
		{"medium", 300, 300, 8, 300},
		{"large", 1500, 1500, 4, 10},
		{"wide", 6000, 8, 10, 100},
		{"tall", 8, 6000, 10, 100},
		{"crowded", 100, 100, 300, 60},
		{"packed", 30, 30, 5000, 20},
	} {
		t.Run(size.name, func(t *testing.T) {
			for seed := range size.cases * *rounds {
				r := seeded(seed)
				p := awkward(r, 5+r.IntN(size.w), 5+r.IntN(size.h), 1+r.IntN(size.pieces))
				p.Makespan = r.IntN(4) == 0
				if r.IntN(3) == 0 { // a knight beside the best square may have to make a detour
					if at := solve(t, p, 1).At.Add(pt(r.Int32N(5)-2, r.Int32N(5)-2)); p.Board.Contains(at) {
						p.Pieces = append(p.Pieces, grid.Piece{At: at, Speed: 1})
					}
				}
				if r.IntN(6) == 0 {
					p.MeetAt = someSquares(r, p.Board, pick(r, 1, 3, 30, 1000))
				}
				if got, want := solve(t, p, 1+seed%2), bruteForce(p); got != want {
					t.Fatalf("seed %d: got %v, want %v", seed, got, want)
				}
			}
		})
	}
}
