package muster_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
)

// A search that is cut short reaches nothing, and its method goes on. That must never pass for an answer.
func TestAMethodReportsASearchThatWasCutShort(t *testing.T) {
	var solver muster.Solver
	one, middle := muster.WithThreads(1), muster.Square{X: 20, Y: 20}
	riders := scatter(t, rand.New(rand.NewPCG(3, 3)), 40, 40, 0, 24, muster.Knight)
	for i := range riders.Pieces {
		riders.Pieces[i].Speed = 1 + i%8
	}
	riders.Pieces[0].Kind, riders.Pieces[0].Passenger = muster.King, true
	squad, bishops := workload.Hills(40, 12).First(12), place(t, openBoard(t, 40, 40), "bishop a1", "rook c1", "bishop a2")
	centre := mustSolve(t, squad).Meet
	for name, call := range map[string]func(context.Context) (any, error){
		"one site":      func(ctx context.Context) (any, error) { return muster.Locate(ctx, hills(30, 200, 1), one) },
		"several sites": func(ctx context.Context) (any, error) { return muster.Locate(ctx, hills(30, 300, 2), one) },
		"spread":        func(ctx context.Context) (any, error) { return solver.Spread(ctx, squad, centre, 1) },
		"passenger":     func(ctx context.Context) (any, error) { return solver.Solve(ctx, riders, one) },
		"ride":          func(ctx context.Context) (any, error) { return solver.PlanTo(ctx, riders, middle) },
		"reason":        func(ctx context.Context) (any, error) { return solver.Solve(ctx, bishops, one) },
	} {
		want, err := call(background)
		check(t, err)
		for looks, ended := 0, true; ended; looks += 1 + looks/8 {
			ctx := &fuse{Context: background, left: looks}
			got, err := call(ctx)
			if ended = ctx.left < 0; ended && !errors.Is(err, context.Canceled) || !ended && !reflect.DeepEqual(got, want) || ctx.left < -100 {
				t.Fatalf("%s, after %d looks and %d more: got %+v, %v; want %+v", name, looks, -ctx.left, got, err, want)
			}
		}
	}
}

func TestSitesHaveATrueBoundWheneverTimeRunsOut(t *testing.T) {
	p := hills(60, 600, 4)
	best, err := muster.Locate(background, p)
	check(t, err)
	for p.Sites.For = 100 * time.Microsecond; p.Sites.For < 100*time.Millisecond; p.Sites.For += p.Sites.For / 4 {
		if got, err := muster.Locate(background, p); err != nil || got.Bound > best.Cost || got.Cost < best.Bound {
			t.Fatalf("in %v the cost is %d and the bound %d, %v; with time they are %d and %d", p.Sites.For, got.Cost, got.Bound, err, best.Cost, best.Bound)
		}
	}
}
