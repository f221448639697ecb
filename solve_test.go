package muster_test

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/sharedtest"
)

func TestRealMaps(t *testing.T) {
	maps, err := workload.Maps(filepath.Dir(sharedtest.Path(t, "bench")))
	check(t, err)
	for _, m := range maps {
		for knights, want := range m.Totals {
			t.Run(fmt.Sprint(m.Name, "/", knights), func(t *testing.T) {
				if knights > 256 && m.Name != "brc202d" {
					sharedtest.Long(t, "solves a crowd on another large map")
				}
				got := mustSolve(t, m.First(knights))
				if got.Cost != want {
					t.Fatalf("got %+v, want %d", got, want)
				}
				checkPlan(t, m.First(knights), got.Meet, want)
			})
		}
	}
}

// everyPath returns problems that between them take Solve down each of its paths.
func everyPath(t *testing.T) (problems []muster.Problem) {
	random := rand.New(rand.NewPCG(19, 98))
	for _, c := range []struct {
		side, walls, pieces int
		kind                muster.Kind
	}{
		{10, 0, 30, muster.Knight}, {300, 0, 50, muster.Knight}, {100, 20, 40, muster.Knight},
		{90, 10, 30, muster.King}, {70, 10, 9, muster.Queen}, {110, 10, 3000, muster.Knight},
	} {
		for variant := range 4 {
			p := scatter(t, random, c.side, c.side, c.walls, c.pieces, c.kind)
			p.Objective, p.NoCornerCutting = muster.Objective(variant%2), true
			p.Pieces = workload.Connected(p.Board, p.Pieces, c.kind)
			if variant >= 2 {
				p.Pieces[0].Kind, p.Pieces[0].Passenger = muster.King, true
			}
			problems = append(problems, p)
		}
	}
	return problems
}

// The signature covers routes too, so a deliberate change in the choice among equal
// routes changes it. Nothing else may: not the CPU, the build tags or the threads.
func TestSignature(t *testing.T) {
	const want = 0x87aaad964dad84e3
	problems := everyPath(t)
	withEachKernel(func() {
		for _, threads := range sharedtest.Some(3, []int{2, 1, 5}) {
			signature := fnv.New64a()
			for _, p := range problems {
				solution, err := muster.Solve(background, p, muster.WithThreads(threads))
				check(t, err)
				plan, err := muster.PlanTo(background, p, solution.Meet, muster.WithThreads(threads))
				check(t, err)
				fmt.Fprintln(signature, solution.Cost, solution.Meet, plan.Routes, plan.Ride)
			}
			if got := signature.Sum64(); got != want {
				t.Errorf("%v on %d threads has the signature %#x", simd.Active, threads, got)
			}
		}
	})
}

func TestConcurrentCallsShareAProblem(t *testing.T) {
	var all sync.WaitGroup
	for _, p := range sharedtest.Some(3, everyPath(t)) {
		want := mustSolve(t, p)
		for range 3 {
			all.Go(func() {
				if got, err := muster.Solve(background, p); got != want || err != nil {
					t.Errorf("got %+v, %v; want %+v", got, err, want)
				}
			})
		}
	}
	all.Wait()
}

// A fuse is a context that ends once it has been asked a number of times.
type fuse struct {
	context.Context
	mu   sync.Mutex
	left int
}

func (f *fuse) Err() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

// Wherever the context ends, the call stops there, and leaves no half-made answer
// for itself or for the next call.
func TestCancellingAtAnyPoint(t *testing.T) {
	var solver muster.Solver
	for _, p := range sharedtest.Some(3, append(everyPath(t), everyPathOnTerrain(t)...)) {
		meet := mustSolve(t, p).Meet
		few := p
		few.Pieces = p.Pieces[:min(len(p.Pieces), 40)]
		for name, call := range map[string]func(context.Context) (any, error){
			"Solve":  func(ctx context.Context) (any, error) { return solver.Solve(ctx, p, muster.WithThreads(2)) },
			"PlanTo": func(ctx context.Context) (any, error) { return solver.PlanTo(ctx, p, meet) },
			"Costs": func(ctx context.Context) (any, error) {
				costs, err := muster.Costs(ctx, few, muster.WithThreads(2))
				if err != nil {
					return nil, err
				}
				return costs.Ties(), nil
			},
		} {
			want, err := call(background)
			check(t, err)
			for looks, ended := 0, true; ended; looks += 1 + 2*looks {
				ctx := &fuse{Context: background, left: looks}
				got, err := call(ctx)
				if ended = ctx.left < 0; ended && !errors.Is(err, context.Canceled) || !ended && !reflect.DeepEqual(got, want) {
					t.Fatalf("%s, after %d looks at the context: got %+v, %v; want %+v", name, looks, got, err, want)
				}
				if ctx.left < -100 {
					t.Fatalf("%s looked %d more times at a context that had ended", name, -ctx.left)
				}
			}
		}
	}
}

// everyPathOnTerrain is everyPath for the blocks and the buckets.
func everyPathOnTerrain(t *testing.T) (problems []muster.Problem) {
	hills := workload.Hills(250, 200)
	for _, pieces := range []int{3, 200} {
		for _, objective := range []muster.Objective{muster.Total, muster.MakespanTotal} {
			p := hills.First(pieces)
			p.Objective = objective
			problems = append(problems, p)
		}
	}
	p := hills.First(3)
	p.Pieces = []muster.Piece{{At: p.Pieces[0].At, Kind: muster.Queen}, {At: p.Pieces[1].At}, {At: p.Pieces[2].At, Kind: muster.King, Passenger: true}}
	return append(problems, p)
}

func TestProgressRises(t *testing.T) {
	for _, p := range everyPath(t) {
		if !p.Board.HasWalls() || p.Objective == muster.Makespan {
			continue // these may be over before the first report
		}
		var reports []float64
		_, err := muster.Solve(background, p, muster.WithProgress(func(fraction float64) { reports = append(reports, fraction) }))
		check(t, err)
		if len(reports) < 2 || !slices.IsSorted(reports) || reports[0] < 0 || slices.Max(reports) > 1 {
			t.Errorf("%d pieces: the reports were %v", len(p.Pieces), reports)
		}
	}
}

func TestProgressRisesThoughRegionsGrow(t *testing.T) {
	board, err := muster.NewBoardFunc(400, 400, func(s muster.Square) bool { return s.X == 200 && s.Y > 5 })
	check(t, err)
	p := muster.Problem{Board: board, Pieces: []muster.Piece{{At: muster.Square{X: 199, Y: 200}, Kind: muster.King}, {At: muster.Square{X: 201, Y: 200}, Kind: muster.King}}}
	var reports []float64
	_, err = muster.Solve(background, p, muster.WithProgress(func(fraction float64) { reports = append(reports, fraction) }))
	if check(t, err); len(reports) == 0 || !slices.IsSorted(reports) {
		t.Errorf("the reports were %v", reports)
	}
}

// Starting a thread allocates, so equal counts show that none was started.
func TestPricingASmallBoardStaysOnTheCallersThread(t *testing.T) {
	if sharedtest.Racing() {
		t.Skip("the race detector empties pools at random")
	}
	p := place(t, openBoard(t, 8, 8), "knight a1", "knight h8", "knight c2")
	allocations := func(threads int) float64 {
		return testing.AllocsPerRun(20, func() { _, _ = muster.Costs(background, p, muster.WithThreads(threads)) })
	}
	if one, four := allocations(1), allocations(4); four != one {
		t.Errorf("%v allocations with four threads allowed, and %v with one", four, one)
	}
}

func TestSmallBoardsAllocateNothing(t *testing.T) {
	if sharedtest.Racing() {
		t.Skip("the race detector empties pools at random")
	}
	problems := []muster.Problem{
		scatter(t, rand.New(rand.NewPCG(1, 1)), 10, 10, 0, 50, muster.Knight),
		place(t, openBoard(t, 26, 30), "king a1 passenger", "knight z30", "knight k9", "knight y2"),
		place(t, openBoard(t, 3, 3), "knight a1", "knight b2"),
	}
	allocations := testing.AllocsPerRun(20, func() {
		for _, p := range problems {
			_, _ = muster.Solve(background, p, muster.WithThreads(1))
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
