package muster_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
	"example.com/muster/internal/engine"
	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/oracle"
	"example.com/muster/internal/sharedtest"
	"pgregory.net/rapid"
)

// ample is a budget that pruning cannot spend.
const ample = 1 << 30

var forced = []engine.Settings{
	{},
	{Method: engine.Table},
	{Method: engine.Plane, Threads: 2},
	{Method: engine.Local, Threads: 1},
	{Method: engine.Local, Kernel: field.Wave, Threads: 2},
	{Method: engine.Sweep, Kernel: field.Buckets, Threads: 2},
	{Method: engine.Sweep, Kernel: field.Queue, Threads: 2},
	{Method: engine.Sweep, Kernel: field.Slides, Threads: 1},
	{Method: engine.Sweep, Kernel: field.Blocks, Threads: 1},
	{Method: engine.Sweep, Kernel: field.Wave, Threads: 3},
	{Method: engine.Prune, Kernel: field.Buckets, Threads: 1, Budget: ample},
	{Method: engine.Prune, Kernel: field.Wave, Threads: 3, Budget: ample},
	{Method: engine.Prune, Threads: 2, Budget: 40},
}

// mustRun reports whether the forced method is one that the docs promise for a problem.
// It is worked out afresh here, so that a method that quietly gives way fails the tests.
func mustRun(settings engine.Settings, p muster.Problem) bool {
	b, plain := p.Board, p.Objective <= muster.Makespan && !anyPiece(p, func(piece muster.Piece) bool { return piece.Weight > 1 })
	switch settings.Method {
	case engine.Table:
		cells := b.Width() * b.Height()
		return plain && b.Uniform() && cells <= 1024 && len(p.Pieces)*(cells-1) < 1<<15 && p.Objective == muster.Total && len(p.MeetAt) == 0
	case engine.Plane:
		return plain && b.Uniform() && min(b.Width(), b.Height()) >= 5 && !anyPiece(p, func(piece muster.Piece) bool {
			return piece.Passenger || !slices.Contains([]muster.Kind{muster.Knight, muster.King, muster.Wazir}, piece.Kind)
		})
	}
	return settings.Method == engine.Sweep || settings.Budget == ample
}

// mustSearch is mustRun for the forced kernel.
func mustSearch(kernel field.Kernels, p muster.Problem) bool {
	spec, sliders := p.Board.Spec(), []muster.Kind{muster.Rook, muster.Bishop, muster.Queen}
	only := func(kinds ...muster.Kind) bool {
		return !anyPiece(p, func(piece muster.Piece) bool { return !slices.Contains(kinds, piece.Kind) })
	}
	unit := !p.Board.HasTerrain() && spec.Layout == muster.SquareLayout
	switch kernel {
	case field.Queue, field.Wave:
		return unit && only(muster.Knight, muster.King, muster.Wazir, muster.Ferz, muster.Camel, muster.Zebra, muster.Giraffe)
	case field.Slides:
		return unit && only(sliders...)
	case field.Blocks:
		return !p.Turns && only(muster.King, muster.Wazir) && !anyPiece(p, func(piece muster.Piece) bool { return piece.Passenger })
	}
	return kernel == field.Buckets && (len(p.Pieces) < 16 || !anyPiece(p, func(piece muster.Piece) bool { return slices.Contains(sliders, piece.Kind) }))
}

func anyPiece(p muster.Problem, is func(muster.Piece) bool) bool {
	return slices.ContainsFunc(p.Pieces, is)
}

// checkWhatRan fails if a feasible problem was solved by another method or kernel than the forced one.
func checkWhatRan(t rapid.TB, solver *muster.Solver, settings engine.Settings, p muster.Problem, feasible bool) {
	t.Helper()
	methods, kernels := solver.Ran()
	if !feasible || len(p.Pieces) == 0 {
		return
	}
	if kernels == 0 && methods == engine.Prune && p.Board.Uniform() {
		kernels = settings.Kernel // its landmarks came from a formula
	}
	if mustRun(settings, p) && methods != settings.Method || mustSearch(settings.Kernel, p) && kernels != settings.Kernel {
		t.Fatalf("%v with %+v ran the methods %05b and the kernels %05b", simd.Active, settings, methods, kernels)
	}
}

// reused serves every forced call, so stale buffers would show.
var reused muster.Solver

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
			got, err := reused.SolveWith(background, p, settings)
			if got.Feasible == (got.Reason.String() != "") {
				t.Fatalf("%v with %+v gives %+v, %v", simd.Active, settings, got, err)
			}
			if got.Reason = (muster.Reason{}); err != nil || got != want {
				t.Fatalf("%v with %+v gives %+v, %v; want %+v", simd.Active, settings, got, err, want)
			}
			checkWhatRan(t, &reused, settings, p, got.Feasible)
		}
	})
}

// checkEveryMethodRanks is checkEveryMethod for two objectives and several squares.
func checkEveryMethodRanks(t rapid.TB, p muster.Problem) {
	t.Helper()
	p.Objective = []muster.Objective{p.Objective, muster.MakespanTotal, muster.TotalMakespan}[len(p.Pieces)%3]
	k, apart := 2+p.Board.Width()%4, 1+p.Board.Height()%4
	want := oracle.Best(p, k, apart)
	for _, settings := range forced[3:] {
		got, err := reused.BestWith(background, p, k, apart, settings)
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("the best %d, %d apart, by %v, with %+v are %+v, %v; want %+v", k, apart, p.Objective, settings, got, err, want)
		}
		checkWhatRan(t, &reused, settings, p, len(got) > 0)
	}
}

// checkKernel holds the cost of every square against the oracle.
func checkKernel(t rapid.TB, kernel field.Kernels, p muster.Problem) {
	t.Helper()
	want, settings := oracle.Costs(p), engine.Settings{Method: engine.Sweep, Kernel: kernel, Threads: 2}
	withEachKernel(func() {
		costs, err := reused.CostsWith(background, p, settings)
		check(t, err)
		checkWhatRan(t, &reused, settings, p, true)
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

func TestEveryMethodOnSmallTerrain(t *testing.T) {
	for _, terrain := range []sharedtest.Terrain{sharedtest.AnyCosts, sharedtest.HugeCosts} {
		forAll(t, smallTerrain(terrain), func(t *rapid.T, p muster.Problem) { checkEveryMethod(t, p) })
	}
}

func TestEveryMethodRanksSquares(t *testing.T) {
	for _, terrain := range []sharedtest.Terrain{sharedtest.NoTerrain, sharedtest.SmallCosts} {
		forAll(t, smallTerrain(terrain), func(t *rapid.T, p muster.Problem) { checkEveryMethodRanks(t, p) })
	}
}

// fewer runs a slow property on a tenth as many problems.
func fewer(t *testing.T, problems *rapid.Generator[muster.Problem], property func(rapid.TB, muster.Problem)) {
	for i := range sharedtest.Checks() / 10 {
		t.Run(fmt.Sprint(i), func(t *testing.T) { property(t, problems.Example(sharedtest.FirstSeed()+i)) })
	}
}

func TestEveryMethodWithACrowdOnTerrain(t *testing.T) {
	for _, terrain := range []sharedtest.Terrain{sharedtest.AnyCosts, sharedtest.HugeCosts} {
		fewer(t, sharedtest.Problems(sharedtest.Scope{
			Widths: rapid.IntRange(12, 36), Heights: rapid.IntRange(12, 24), Pieces: rapid.IntRange(10, 40), NoPassenger: true, Terrain: terrain, Walkers: true, Measured: true,
		}), func(t rapid.TB, p muster.Problem) {
			checkEveryMethod(t, p)
			checkEveryMethodRanks(t, p)
		})
	}
}

// huddle moves the pieces close to the first, so that small regions have something to prove.
func huddle(p muster.Problem) muster.Problem {
	p.Pieces = slices.Clone(p.Pieces)
	for i := range p.Pieces {
		piece, first := &p.Pieces[i], p.Pieces[0].At
		near := muster.Square{X: first.X + piece.At.X%7 - 3, Y: first.Y + piece.At.Y%7 - 3}
		if !math.IsInf(p.Board.Cost(near, piece.Class), 1) {
			piece.At = near
		} else {
			piece.At, piece.Class = first, p.Pieces[0].Class
		}
	}
	return p
}

func TestRegionsRoundASquad(t *testing.T) {
	for _, terrain := range []sharedtest.Terrain{sharedtest.NoTerrain, sharedtest.SmallCosts} {
		local, solved := 0, 0
		fewer(t, sharedtest.Problems(sharedtest.Scope{
			Widths: rapid.IntRange(20, 30), Heights: rapid.IntRange(20, 30), Pieces: rapid.IntRange(1, 4), Terrain: terrain, Walkers: terrain != sharedtest.NoTerrain,
		}), func(t rapid.TB, p muster.Problem) {
			p = huddle(p)
			checkEveryMethodRanks(t, p)
			settings := engine.Settings{Method: engine.Local}
			got, err := reused.SolveWith(background, p, settings)
			check(t, err)
			solved++
			if checkAgainstOracle(t, p, got); got.Feasible {
				plan, err := new(muster.Solver).PlanWith(background, p, got.Meet, settings)
				if cost, illegal := muster.Replay(p, plan); err != nil || illegal != nil || cost != got.Cost || plan.Cost != cost {
					t.Fatalf("the plan costs %d and %d, %v, %v; want %d", plan.Cost, cost, err, illegal, got.Cost)
				}
			}
			if methods, _ := reused.Ran(); methods == engine.Local {
				local++
			}
		})
		if local < solved/4 {
			t.Errorf("only %d of %d were solved in a region", local, solved)
		}
	}
}

func TestSlidesEitherSideOfEveryWord(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for _, width := range []int{1, 2, 63, 64, 65, 127, 128, 130, 193} {
		for _, height := range sharedtest.Some(2, []int{1, 2, 9, 70}) {
			for _, kind := range []muster.Kind{muster.Rook, muster.Bishop, muster.Queen} {
				// Enough pieces go in batches.
				p := scatter(t, random, width, height, []int{0, 2, 25}[random.IntN(3)], []int{2, 2, min(220, 40_000/(width*height+100))}[random.IntN(3)], kind)
				p.Objective, p.Pieces[0].Weight = muster.Objective(random.IntN(2)), random.Int32N(1000)
				p.Pieces = workload.Connected(p.Board, p.Pieces, kind)
				p.NoCornerCutting = random.IntN(2) == 0
				checkKernel(t, field.Slides, p)
			}
		}
	}
}

func TestBlocksEitherSideOfEveryEdge(t *testing.T) {
	sides := rapid.SampledFrom([]int{1, 2, 7, 8, 9, 14, 15, 16, 22, 29, 33})
	forAll(t, sharedtest.Scope{Widths: sides, Heights: sides, Pieces: rapid.IntRange(1, 2), NoPassenger: true, Terrain: sharedtest.AnyCosts, Walkers: true, Measured: true},
		func(t *rapid.T, p muster.Problem) { checkKernel(t, field.Blocks, p) })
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

func TestWavesEitherSideOfEveryPanel(t *testing.T) {
	kinds := []string{"knight", "king", "wazir", "ferz+dabbaba", "giraffe", "wazir+leaper-15-16", "king+leaper-0-16", "knight+leaper-1-17"}
	random := rand.New(rand.NewPCG(4, 4))
	for _, width := range []int{1, 7, 8, 9, 31, 32, 33, 63, 64, 65, 97} {
		for _, height := range sharedtest.Some(2, []int{1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 49}) {
			for _, name := range kinds {
				p := scatter(t, random, width, height, random.IntN(3)*15, 1+random.IntN(3), parseKind(t, name))
				p.Objective, p.NoCornerCutting = muster.Objective(random.IntN(2)), random.IntN(2) == 0
				checkKernel(t, field.Wave, p)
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
			checkKernel(t, field.Wave, p)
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
