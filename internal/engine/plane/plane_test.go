package plane

import (
	"context"
	"errors"
	"flag"
	"slices"
	"testing"

	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

var rounds = flag.Int("rounds", 1, "run this many times as many random problems")

// These go on to boards that only the formula, and not the oracle, prices in time.
func TestAgainstBruteForce(t *testing.T) {
	for _, size := range []struct {
		name                string
		w, h, pieces, cases int
	}{
		{"tiny", 4, 4, 6, 1000},
		{"small", 40, 40, 12, 800},
		{"medium", 300, 300, 8, 200},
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

// A pair of equal pieces, whole moves from a square on opposite sides of it along
// one of their lines, cannot meet for less than they do there, and can for as
// little only on that line. Pairs on two lines leave that one square.
func TestPlantedOptimum(t *testing.T) {
	for seed := range 40 * *rounds {
		r := seeded(seed)
		side := pick[int32](r, 5000, 1_000_000, maxSide)
		p := &grid.Problem{Board: &grid.Board{W: int(side), H: int(side)}}
		want := grid.Answer{At: pt(200+r.Int32N(side-400), 200+r.Int32N(side-400))}
		room := min(want.At.X, want.At.Y, side-1-want.At.X, side-1-want.At.Y)
		kinds, fastest := pick(r, allKinds[:1], allKinds), pick[int32](r, 1, 9, maxSpeed)
		for pair := range pick(r, 2, 3, 10, 300, crowdSize) {
			kind := grid.Knight
			if pair >= 2 {
				kind = pick(r, kinds...)
			}
			jump, speed := longestJump[kindOf(kind)], 1+r.Int32N(fastest)
			if pair&1 != 0 {
				jump.Y = -jump.Y
			}
			if r.IntN(2) == 0 {
				jump.X, jump.Y = jump.Y, jump.X
			}
			for _, sign := range []int32{1, -1} {
				moves := 1 + r.Int32N(room/2/speed)
				p.Pieces = append(p.Pieces, grid.Piece{At: along(want.At, jump, sign*moves*speed), Kind: kind, Speed: speed})
				want.Cost += int64(moves)
			}
		}
		if got := solve(t, p, 1+seed%2); got != want {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

// Turned a quarter, a problem costs the same, but is cut into other boxes and has
// its ties in another order. A square dropped in error shows as a difference.
func TestQuarterTurn(t *testing.T) {
	for seed := range 150 * *rounds {
		r := seeded(seed)
		p := awkward(r, pick(r, 5, 70_000, maxSide), pick(r, 5, 70_000, maxSide), 1+r.IntN(pick(r, 3, 6)))
		p.Makespan = r.IntN(4) == 0
		turn := func(q grid.Point) grid.Point { return pt(int32(p.Board.H-1)-q.Y, q.X) }
		turned := &grid.Problem{Board: &grid.Board{W: p.Board.H, H: p.Board.W}, Pieces: slices.Clone(p.Pieces), Makespan: p.Makespan}
		for i := range turned.Pieces {
			turned.Pieces[i].At = turn(p.Pieces[i].At)
		}
		got, other := solve(t, p, 2), solve(t, turned, 1)
		if near := bestIn(p, wholeBoard(p.Board).around(got.At, 20)); got != near {
			t.Fatalf("seed %d: got %v, but the best square near it is %v", seed, got, near)
		}
		if other.Cost != got.Cost || turn(got.At).Before(other.At) {
			t.Fatalf("seed %d: got %v, but turned %v", seed, got, other)
		}
	}
}

func TestAWindowIsProvedOnlyIfItHasTheAnswer(t *testing.T) {
	held := 0
	for seed := range 600 * *rounds {
		r := seeded(seed)
		p := awkward(r, 5+r.IntN(60), 5+r.IntN(60), 1+r.IntN(60))
		pieces, groups := convert(p.Pieces)
		want, s := bruteForce(p), newSearch(workers.New(t.Context(), 1, nil), p.Board, groups, pieces)
		window := s.run(node{box: wholeBoard(p.Board).around(pick(r, want.At, anywhere(r, p.Board)), 1+r.Int32N(20))})
		if s.provesOptimal(window) {
			if held++; s.best() != want {
				t.Fatalf("seed %d: %v is proved with %v, want %v", seed, window.box, s.best(), want)
			}
		}
	}
	if held < 100 {
		t.Errorf("only %d windows were proved", held)
	}
}

func TestTheGreatestTotal(t *testing.T) {
	const last = maxSide - 1
	p := &grid.Problem{Board: &grid.Board{W: maxSide, H: maxSide}}
	pieces := []piece{{at: pt(0, 0), count: 4_999_999, kindSpeed: kindSpeed{wazir, 1}}, {at: pt(last, last), count: 5_000_001, kindSpeed: kindSpeed{wazir, 1}}}
	s := newSearch(workers.New(t.Context(), 1, nil), p.Board, []kindSpeed{{wazir, 1}}, pieces)
	s.searchBoard()
	if got, want := s.best(), (grid.Answer{Cost: 4_999_999 * 2 * last, At: pt(last, last)}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reached := 0.0
	pool := workers.New(ctx, 2, func(fraction float64) {
		reached = fraction
		cancel()
	})
	r := seeded(1)
	p := &grid.Problem{Board: &grid.Board{W: maxSide, H: maxSide}}
	for range 1000 {
		p.Pieces = append(p.Pieces, grid.Piece{At: anywhere(r, p.Board), Speed: 1})
	}
	if _, err := Solve(pool, p); !errors.Is(err, context.Canceled) || reached > 0.9 {
		t.Errorf("got %v at %v of the work", err, reached)
	}
}
