package muster_test

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/muster"
	"example.com/muster/internal/bench/baseline"
	"example.com/muster/internal/bench/workload"
	"example.com/muster/internal/oracle"
	"example.com/muster/internal/sharedtest"
	"pgregory.net/rapid"
)

// A way is what one choice of places comes to.
type way struct{ radius, total, makespan int64 }

// key orders ways as a spread must: by radius, and then by the objectives.
func (w way) key(o muster.Objective) []int64 {
	return [][]int64{
		muster.Total: {w.radius, w.total}, muster.TotalMakespan: {w.radius, w.total, w.makespan},
		muster.Makespan: {w.radius, w.makespan}, muster.MakespanTotal: {w.radius, w.makespan, w.total},
	}[o]
}

// A placeBook has the oracle's numbers, by piece and then by square.
type placeBook struct {
	muster.Problem
	onward, times [][]int64
}

func placeBookOf(p muster.Problem, meet muster.Square) placeBook {
	book := placeBook{Problem: p}
	for _, piece := range p.Pieces {
		alone := muster.Problem{Board: p.Board, Pieces: []muster.Piece{piece}, Objective: muster.Makespan, Turns: p.Turns, NoCornerCutting: p.NoCornerCutting}
		book.times = append(book.times, oracle.Costs(alone))
		book.onward = append(book.onward, oracle.CostsTo(muster.Movement{Board: p.Board, Kind: piece.Kind, Class: piece.Class, NoCornerCutting: p.NoCornerCutting}, meet))
	}
	return book
}

func (b *placeBook) add(w way, piece, cell int) way {
	time := b.times[piece][cell]
	return way{max(w.radius, b.onward[piece][cell]), w.total + time*int64(max(b.Pieces[piece].Weight, 1)), max(w.makespan, time)}
}

// tryEveryWay returns the key of the best way, or nil. It widens the radius until there is a way at all.
func (b *placeBook) tryEveryWay(cells []int) (best []int64) {
	places := make([][]int, len(b.Pieces))
	var try func(taken []int, w way)
	try = func(taken []int, w way) {
		if key := w.key(b.Objective); best != nil && slices.Compare(key[1:], best[1:]) >= 0 {
			return // costs only grow
		} else if len(taken) == len(b.Pieces) {
			best = key
			return
		}
		for _, cell := range places[len(taken)] {
			if !slices.Contains(taken, cell) {
				try(append(taken, cell), b.add(w, len(taken), cell))
			}
		}
	}
	for _, radius := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(b.onward...)))) {
		for piece := range places {
			for _, cell := range cells {
				if radius >= 0 && b.onward[piece][cell] == radius && b.times[piece][cell] >= 0 {
					places[piece] = append(places[piece], cell)
				}
			}
			// The others cannot take all of a piece's quickest places.
			slices.SortFunc(places[piece], func(c, d int) int { return cmp.Compare(b.times[piece][c], b.times[piece][d]) })
			places[piece] = places[piece][:min(len(places[piece]), 2*len(places))]
		}
		if try(nil, way{}); best != nil {
			break
		}
	}
	return best
}

func checkSpread(t *rapid.T, p muster.Problem) {
	p.Objective = muster.Objective(rapid.IntRange(0, 3).Draw(t, "objective"))
	apart := rapid.SampledFrom([]int{1, 1, 1, 2, 3}).Draw(t, "apart")
	solution := mustSolve(t, p)
	meet := solution.Meet
	if !solution.Feasible {
		if _, err := muster.Spread(background, p, p.Pieces[0].At, apart); !errors.Is(err, muster.ErrCannotMeet) {
			t.Fatalf("where they cannot meet, the error is %v", err)
		}
		return
	}
	var cells []int
	for cell, s := range squares(p.Board) {
		if (s.X-meet.X)%apart == 0 && (s.Y-meet.Y)%apart == 0 {
			cells = append(cells, cell)
		}
	}
	book := placeBookOf(p, meet)
	want := book.tryEveryWay(cells)
	plan, err := muster.Spread(background, p, meet, apart)
	if want == nil && errors.As(err, new(*muster.NoRoomError)) {
		return
	}
	check(t, err)
	var got way
	costs, err := p.RouteCosts(plan)
	check(t, err)
	for i, place := range plan.Places {
		cell := place.Y*p.Board.Width() + place.X
		if got = book.add(got, i, cell); !slices.Contains(cells, cell) || costs[i] != book.times[i][cell] || book.onward[i][cell] < 0 {
			t.Fatalf("piece %d takes %d to %v, and needs %d\n%s", i, costs[i], place, book.times[i][cell], sharedtest.Describe(p))
		}
	}
	if !slices.Equal(got.key(p.Objective), want) || plan.Cost != want[1] {
		t.Fatalf("round %v the places %v cost %d, and come to %+v; want %v\n%s", meet, plan.Places, plan.Cost, got, want, sharedtest.Describe(p))
	}
}

func TestASpreadIsTheBestOfEveryWay(t *testing.T) {
	for _, terrain := range []sharedtest.Terrain{sharedtest.NoTerrain, sharedtest.AnyCosts, sharedtest.SmallCosts} {
		problems := sharedtest.Problems(sharedtest.Scope{
			Widths: rapid.IntRange(1, 10), Heights: rapid.IntRange(1, 7), Pieces: rapid.IntRange(1, 5),
			NoPassenger: true, Terrain: terrain, Measured: terrain == sharedtest.AnyCosts,
		})
		rapid.Check(t, func(t *rapid.T) { checkSpread(t, problems.Draw(t, "problem")) })
	}
}

// On a long board the regions and the corridors leave most squares out.
func TestASpreadIsTheBestOnPartOfABoard(t *testing.T) {
	problems := sharedtest.Problems(sharedtest.Scope{
		Widths: rapid.IntRange(60, 70), Heights: rapid.IntRange(3, 10), Pieces: rapid.IntRange(2, 5),
		NoPassenger: true, Terrain: sharedtest.WholeCosts, Walkers: true,
	})
	rapid.Check(t, func(t *rapid.T) {
		p, span := problems.Draw(t, "problem"), rapid.SampledFrom([]int{4, 12, 90}).Draw(t, "span")
		for i := range p.Pieces {
			if at := (muster.Square{X: (p.Pieces[0].At.X/span*span + p.Pieces[i].At.X%span), Y: p.Pieces[i].At.Y}); !math.IsInf(p.Board.Cost(at, p.Pieces[i].Class), 1) {
				p.Pieces[i].At = at
			}
		}
		p.MeetAt = nil
		checkSpread(t, p)
	})
}

func TestWhatASpreadRefusesAndLeavesOut(t *testing.T) {
	board := drawnBoard(t, "...#.")
	p := place(t, board, "king a1", "king a1", "king b1", "king c1")
	meet := muster.Square{X: 1}
	if _, err := muster.Spread(background, p, meet, 1); err == nil || err.Error() != "there are too few places round b1 for each piece to have its own" {
		t.Errorf("with three places for four, the error is %v", err)
	}
	p.Pieces[3].Weight = muster.Weightless
	plan, err := muster.Spread(background, p, meet, 1)
	check(t, err)
	if cost, err := muster.Replay(p, plan); cost != 2 || err != nil || len(plan.Routes[3]) > 0 {
		t.Errorf("with one weightless, %+v replays to %d, %v", plan, cost, err)
	}
	for _, places := range []string{"a1 a1 b1 c1", "a1 c1 b1 c1", "a1"} {
		if _, err := muster.Replay(p, muster.Plan{Meet: meet, Routes: make([]muster.Route, 4), Places: named(t, board, places)}); !errors.Is(err, muster.ErrIllegalPlan) {
			t.Errorf("staying put with the places %s gives %v", places, err)
		}
	}
	if _, err := muster.Spread(background, place(t, board, "king a1", "king b1 passenger"), meet, 1); !errors.Is(err, muster.ErrSpreadPassenger) {
		t.Errorf("with a passenger, the error is %v", err)
	}
	p.Pieces = make([]muster.Piece, muster.MaxSpread+1)
	if _, err := muster.Spread(background, p, meet, 1); limitOf(err) != muster.MaxSpread {
		t.Errorf("with too many pieces, the error is %v", err)
	}
}

// kingsWithin returns kings in a square of that side, at the centre of a board with terrain.
func kingsWithin(board *muster.Board, side, count int) muster.Problem {
	random, p, corner := rand.New(rand.NewPCG(8, 30)), muster.Problem{Board: board}, (board.Width()-side)/2
	for len(p.Pieces) < count {
		if at := (muster.Square{X: corner + random.IntN(side), Y: corner + random.IntN(side)}); !board.IsWall(at) {
			p.Pieces = append(p.Pieces, muster.Piece{At: at, Kind: muster.King})
		}
	}
	return p
}

// BenchmarkSpread gives the time of a solve and a spread, over that of a solve and a plan, and in the baseline's searches.
func BenchmarkSpread(b *testing.B) {
	for name, p := range map[string]muster.Problem{
		"squad on terrain": kingsWithin(workload.Landscape(2048, true), 30, 8), "squad among walls": kingsWithin(workload.Landscape(2048, false), 30, 8),
		"army on terrain": kingsWithin(workload.Landscape(256, true), 256, 500),
	} {
		p.Pieces = workload.Connected(p.Board, p.Pieces, muster.King)
		for p.Objective = range muster.TotalMakespan + 1 {
			b.Run(name+"/"+p.Objective.String(), func(b *testing.B) {
				var solver muster.Solver
				plain := baseline.NewDijkstra(workload.Landscape(256, true))
				rally := func() muster.Square {
					solution, err := solver.Solve(background, p, muster.WithThreads(1))
					check(b, err)
					return solution.Meet
				}
				tasks, least := []func() error{
					func() error { _, err := solver.Spread(background, p, rally(), 1); return err },
					func() error { _, err := solver.PlanTo(background, p, rally()); return err },
					func() error { plain.Search(muster.Square{X: 128, Y: 128}); return nil },
				}, []float64{1e9, 1e9, 1e9}
				for b.Loop() {
					for i, task := range tasks {
						for until := b.Elapsed() + 30*time.Millisecond; b.Elapsed() < until; {
							start := b.Elapsed()
							check(b, task())
							least[i] = min(least[i], (b.Elapsed() - start).Seconds())
						}
					}
				}
				b.ReportMetric(least[0]*1e9, "ns/op")
				b.ReportMetric(least[0]/least[1], "plain-plans")
				b.ReportMetric(least[0]/least[2], "searches-of-256²")
			})
		}
	}
}
