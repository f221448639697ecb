package muster_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
	"example.com/muster/internal/engine"
)

// looks counts how often solving on one thread asks whether to stop. It does so
// for every search and every candidate, so this measures work without a clock.
func looks(t *testing.T, p muster.Problem, method engine.Methods) int {
	ctx := &fuse{Context: background, left: math.MaxInt}
	_, err := new(muster.Solver).SolveWith(ctx, p, engine.Settings{Threads: 1, Method: method})
	check(t, err)
	return math.MaxInt - ctx.left
}

// The king stands at the end of a long corridor, or behind its locked door.
func TestAFarPassengerDoesNotUndoTheLandmarks(t *testing.T) {
	const side, top = 120, 41
	snake, random := corridor(t, side, top/2+1), rand.New(rand.NewPCG(8, 8))
	for _, locked := range []bool{false, true} {
		board, err := muster.NewBoardFunc(side, top+side, func(s muster.Square) bool { return snake.IsWall(s) || locked && s.Y == top-2 })
		check(t, err)
		p := muster.Problem{Board: board}
		for range 3000 {
			p.Pieces = append(p.Pieces, muster.Piece{At: muster.Square{X: random.IntN(side), Y: top + random.IntN(side)}, Kind: muster.Wazir})
		}
		alone := looks(t, p, 0)
		p.Pieces = append(p.Pieces, muster.Piece{Kind: muster.King, Passenger: true})
		if got := looks(t, p, 0); got > 2*alone {
			t.Errorf("locked %v: %d looks, and %d without the passenger", locked, got, alone)
		}
	}
}

func TestACrowdTakesLessThanASearchEach(t *testing.T) {
	for _, objective := range []muster.Objective{muster.Total, muster.Makespan} {
		p := workload.Scattered(128, 10, 8000).First(8000)
		p.Objective = objective
		if chosen, swept := looks(t, p, 0), looks(t, p, engine.Sweep); 2*chosen > swept {
			t.Errorf("%v: %d looks, and %d for a sweep", objective, chosen, swept)
		}
	}
}

func TestASliderLooksUpAsItCrossesTheBoard(t *testing.T) {
	p := place(t, openBoard(t, 2048, 2048), "rook a1")
	first := &fuse{Context: background, left: math.MaxInt}
	_, err := muster.PlanTo(first, p, muster.Square{X: 1000, Y: 1000})
	// It crosses every square once, and then tries four directions from each.
	if got := math.MaxInt - first.left; err != nil || got < 9*2048*2048>>19-8 {
		t.Errorf("%d looks, %v", got, err)
	}
}

func TestTablesForManyKindsStaySmall(t *testing.T) {
	p := muster.Problem{Board: openBoard(t, 32, 32)}
	for _, name := range everyLeaper() {
		p.Pieces = append(p.Pieces, muster.Piece{Kind: parseKind(t, name), Speed: muster.MaxSpeed})
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := mustSolve(t, p)
	runtime.ReadMemStats(&after)
	if taken := (after.TotalAlloc - before.TotalAlloc) >> 20; !got.Feasible || got.Cost != 0 || taken > 150 {
		t.Errorf("got %+v, in %d MiB", got, taken)
	}
}

func everyLeaper() (names []string) {
	for b := 1; b <= muster.MaxLeap; b++ {
		for a := range b + 1 {
			names = append(names, fmt.Sprintf("leaper-%d-%d", a, b))
		}
	}
	return names
}
