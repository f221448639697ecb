package muster_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/engine"
	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/oracle"
	"example.com/muster/internal/sharedtest"
	"pgregory.net/rapid"
)

// ample is a budget that narrowing cannot spend.
const ample = 1 << 30

var forced = []engine.Settings{
	{},
	{Method: engine.Table},
	{Method: engine.Plane, Threads: 2},
	{Method: engine.Sweep, Kernel: field.Queue, Threads: 2},
	{Method: engine.Sweep, Kernel: field.Wave, Threads: 1},
	{Method: engine.Sweep, Kernel: field.Wave, Threads: 3},
	{Method: engine.Prune, Kernel: field.Queue, Threads: 1, Budget: ample},
	{Method: engine.Prune, Kernel: field.Wave, Threads: 3, Budget: ample},
	{Method: engine.Prune, Threads: 2, Budget: 40},
}

// withEachKernel runs do once for every family of kernels that this CPU has.
func withEachKernel(do func()) {
	defer func(level simd.Level) { simd.Active = level }(simd.Active)
	for _, simd.Active = range simd.Levels() {
		do()
	}
}

// checkEveryMethod holds every method, with every kernel, against the oracle.
func checkEveryMethod(t rapid.TB, p muster.Problem) {
	t.Helper()
	cost, meet, ok := oracle.Solve(p)
	checkEveryMethodGives(t, p, muster.Solution{Feasible: ok, Cost: cost, Meet: meet})
}

func checkEveryMethodGives(t rapid.TB, p muster.Problem, want muster.Solution) {
	t.Helper()
	withEachKernel(func() {
		for _, settings := range forced {
			got, err := new(muster.Solver).SolveWith(background, p, settings)
			if got.Reason = (muster.Reason{}); err != nil || got != want {
				t.Fatalf("%v with %+v gives %+v, %v; want %+v", simd.Active, settings, got, err, want)
			}
		}
	})
}

// checkWaves holds the cost of every square against the oracle.
func checkWaves(t rapid.TB, p muster.Problem) {
	t.Helper()
	want := oracle.Costs(p)
	withEachKernel(func() {
		costs, err := new(muster.Solver).CostsWith(background, p, engine.Settings{Method: engine.Sweep, Kernel: field.Wave, Threads: 2})
		check(t, err)
		for cell, s := range squares(p.Board) {
			if cost, ok := costs.At(s); ok != (want[cell] >= 0) || ok && cost != want[cell] {
				t.Fatalf("%v: %v costs %d, %v; want %d", simd.Active, s, cost, ok, want[cell])
			}
		}
	})
}

func TestEveryMethodOnSmallBoards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkEveryMethod(t, smallProblems.Draw(t, "problem")) })
}

// fewer runs a slow property on a tenth as many problems.
func fewer(t *testing.T, problems *rapid.Generator[muster.Problem], property func(rapid.TB, muster.Problem)) {
	for seed := range sharedtest.Checks() / 10 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { property(t, problems.Example(seed)) })
	}
}

func TestEveryMethodWithACrowd(t *testing.T) {
	fewer(t, sharedtest.Problems(sharedtest.Scope{
		Widths: rapid.IntRange(12, 40), Heights: rapid.IntRange(12, 40), Pieces: rapid.IntRange(20, 90), NoPassenger: true,
	}), checkEveryMethod)
}

func TestEveryMethodWithACrowdAndAPassenger(t *testing.T) {
	fewer(t, sharedtest.Problems(sharedtest.Scope{
		Widths: rapid.IntRange(9, 18), Heights: rapid.IntRange(9, 18), Pieces: rapid.IntRange(12, 40),
	}), checkEveryMethod)
}

func TestWavesEitherSideOfEveryTile(t *testing.T) {
	kinds := []string{"knight", "king", "wazir", "ferz+dabbaba", "giraffe", "wazir+leaper-15-16", "king+leaper-0-16", "knight+leaper-1-17"}
	random := rand.New(rand.NewPCG(4, 4))
	for _, width := range []int{1, 7, 8, 9, 31, 32, 33, 63, 64, 65, 97} {
		for _, height := range []int{1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 49} {
			for _, name := range kinds {
				p := scatter(t, random, width, height, random.IntN(3)*15, 1+random.IntN(3), parseKind(t, name))
				p.Objective, p.NoCornerCutting = muster.Objective(random.IntN(2)), random.IntN(2) == 0
				checkWaves(t, p)
			}
		}
	}
}

func TestTablesEitherSideOfEveryVector(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, size := range [][2]int{{5, 3}, {4, 4}, {17, 1}, {31, 1}, {8, 4}, {11, 3}, {127, 1}, {16, 8}, {43, 3}, {17, 15}, {16, 16}, {257, 1}, {33, 31}, {32, 32}, {41, 25}} {
		for _, kind := range []muster.Kind{muster.Knight, muster.King, muster.Bishop} {
			p := scatter(t, random, size[0], size[1], 0, 4, kind)
			checkEveryMethod(t, p)
			// The last square of all must be able to win.
			p.Pieces = append(p.Pieces, slices.Repeat([]muster.Piece{{At: muster.Square{X: size[0] - 1, Y: size[1] - 1}, Kind: kind}}, 5)...)
			checkEveryMethod(t, p)
		}
	}
}

func TestTotalsPastWhatATableHolds(t *testing.T) {
	for _, pairs := range []int{32, 33, 64, 65} { // times 1,023 is either side of 2^15 and 2^16
		p := muster.Problem{Board: openBoard(t, 1024, 1)}
		p.Pieces = slices.Repeat([]muster.Piece{{Kind: muster.Wazir}, {At: muster.Square{X: 1023}, Kind: muster.Wazir}}, pairs)
		checkEveryMethodGives(t, p, muster.Solution{Feasible: true, Cost: int64(pairs) * 1023})
	}
}

// corridor returns a board on which a wazir must snake along every other row.
func corridor(t *testing.T, width, rows int) *muster.Board {
	board, err := muster.NewBoardFunc(width, 2*rows-1, func(s muster.Square) bool {
		return s.Y%4 == 1 && s.X != width-1 || s.Y%4 == 3 && s.X != 0
	})
	check(t, err)
	return board
}

func TestDistancesPast255And65535(t *testing.T) {
	for _, side := range []int{21, 261} {
		p := muster.Problem{Board: corridor(t, side, side)}
		for i, y := range []int{0, side - 1, 2*side - 4, 2*side - 2, 2*side - 2} {
			p.Pieces = append(p.Pieces, muster.Piece{At: muster.Square{X: 3 * i, Y: y}, Kind: muster.Wazir, Speed: 1 + i%2})
		}
		if farthest := slices.Max(oracle.Costs(muster.Problem{Board: p.Board, Pieces: p.Pieces[:1]})); farthest < int64(side*side) {
			t.Fatalf("the corridor is only %d long", farthest)
		}
		for _, p.Objective = range []muster.Objective{muster.Total, muster.Makespan} {
			checkWaves(t, p)
			got, err := new(muster.Solver).SolveWith(background, p, engine.Settings{Method: engine.Prune, Budget: ample})
			check(t, err)
			checkAgainstOracle(t, p, got)
		}
	}
}

func TestTotalsPast32Bits(t *testing.T) {
	const side, each = 201, 110_000
	far := muster.Square{X: side - 1, Y: 2*side - 2}
	p := muster.Problem{Board: corridor(t, side, side), MeetAt: []muster.Square{{}, far, {X: 7, Y: 100}}}
	p.Pieces = append(slices.Repeat([]muster.Piece{{Kind: muster.Wazir}}, each), slices.Repeat([]muster.Piece{{At: far, Kind: muster.Wazir}}, each+1)...)
	want := muster.Solution{Feasible: true, Cost: each * (side*side + side - 2), Meet: far}
	if want.Cost <= 1<<32 {
		t.Fatal("the total is too small to show anything")
	}
	checkEveryMethodGives(t, p, want)
}
