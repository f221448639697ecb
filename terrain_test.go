package muster_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
	"example.com/muster/internal/engine"
	"example.com/muster/internal/oracle"
	"example.com/muster/internal/sharedtest"
	"pgregory.net/rapid"
)

func smallTerrain(terrain sharedtest.Terrain) sharedtest.Scope {
	measured := terrain == sharedtest.AnyCosts || terrain == sharedtest.HugeCosts
	return sharedtest.Scope{Widths: rapid.IntRange(1, 11), Heights: rapid.IntRange(1, 11), Pieces: rapid.IntRange(1, 6), Terrain: terrain, Measured: measured}
}

// forAll checks a property of the problems in a scope, and writes out one that fails.
func forAll(t *testing.T, scope sharedtest.Scope, property func(*rapid.T, muster.Problem)) {
	problems := sharedtest.Problems(scope)
	rapid.Check(t, func(t *rapid.T) {
		p := problems.Draw(t, "problem")
		defer func() {
			if t.Failed() {
				t.Log(sharedtest.Describe(p))
			}
		}()
		property(t, p)
	})
}

func boardFrom(t rapid.TB, spec muster.BoardSpec) *muster.Board {
	t.Helper()
	board, err := muster.NewBoardFrom(spec)
	check(t, err)
	return board
}

// everyCost returns what Costs gives, in the oracle's form.
func everyCost(t rapid.TB, p muster.Problem) (all []int64) {
	t.Helper()
	costs, err := muster.Costs(background, p)
	check(t, err)
	for _, s := range squares(p.Board) {
		cost, ok := costs.At(s)
		if !ok {
			cost = oracle.Never
		}
		all = append(all, cost)
	}
	return all
}

// checkSameAnswer compares all of two solutions but their reasons.
func checkSameAnswer(t rapid.TB, got, want muster.Solution) {
	t.Helper()
	if got.Reason, want.Reason = (muster.Reason{}), (muster.Reason{}); got != want {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

// The oracle reads a board through Spec, so that must say what the caller said.
func TestABoardIsWhatItsSpecSays(t *testing.T) {
	specs := sharedtest.Specs(smallTerrain(sharedtest.AnyCosts))
	rapid.Check(t, func(t *rapid.T) {
		given := specs.Draw(t, "spec")
		board := boardFrom(t, given)
		kept := board.Spec()
		if got, want := board.Decimals(), oracle.Decimals(given); got != want || oracle.Decimals(kept) != want {
			t.Fatalf("the board has %d decimals, and its spec %d; want %d", got, oracle.Decimals(kept), want)
		}
		if kept.Layout != given.Layout || kept.Charge != given.Charge || cmp.Or(kept.Scale, 1) != cmp.Or(given.Scale, 1) ||
			cmp.Or(kept.Diagonal, 1) != cmp.Or(given.Diagonal, 1) || max(len(kept.Classes), 1) != max(len(given.Classes), 1) {
			t.Fatalf("%+v became %+v", given, kept)
		}
		for _, s := range squares(board) {
			if (kept.CellSize == nil) != (given.CellSize == nil) || given.CellSize != nil && fmt.Sprint(kept.CellSize(s.Y)) != fmt.Sprint(given.CellSize(s.Y)) {
				t.Fatalf("the cells of row %d have another size", s.Y)
			}
			for class := range muster.Class(max(len(given.Classes), 1)) {
				if want := costIn(given, s, class); board.Cost(s, class) != want || costIn(kept, s, class) != want {
					t.Fatalf("%v costs class %d %v, and by the spec %v; want %v", s, class, board.Cost(s, class), costIn(kept, s, class), want)
				}
			}
		}
	})
}

func costIn(spec muster.BoardSpec, s muster.Square, class muster.Class) float64 {
	switch {
	case spec.IsWall != nil && spec.IsWall(s):
		return math.Inf(1)
	case spec.Cost == nil:
		return 1
	}
	return spec.Cost(s, class)
}

func TestOnTerrainSolveAgreesWithTheOracleAndItsPlanReplays(t *testing.T) {
	walkers := smallTerrain(sharedtest.AnyCosts)
	walkers.Walkers = true
	for name, scope := range map[string]sharedtest.Scope{"any": smallTerrain(sharedtest.AnyCosts), "huge": smallTerrain(sharedtest.HugeCosts), "walkers": walkers} {
		t.Run(name, func(t *testing.T) {
			forAll(t, scope, func(t *rapid.T, p muster.Problem) {
				got := mustSolve(t, p)
				if checkAgainstOracle(t, p, got); got.Feasible {
					checkPlan(t, p, got.Meet, got.Cost)
				} else if got.Reason.String() == "" {
					t.Fatal("it is impossible for no reason")
				}
			})
		})
	}
}

func TestOnTerrainEverySquareHasTheOraclesCostAndAPlanOfThatCost(t *testing.T) {
	forAll(t, smallTerrain(sharedtest.AnyCosts), func(t *rapid.T, p muster.Problem) {
		want := oracle.Costs(p)
		if got := everyCost(t, p); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		for cell, s := range squares(p.Board) {
			if want[cell] != oracle.Never {
				checkPlan(t, p, s, want[cell])
			} else if _, err := muster.PlanTo(background, p, s); !errors.Is(err, muster.ErrCannotMeet) && !errors.Is(err, muster.ErrOnWall) {
				t.Fatalf("planning to %v, where they cannot meet, gave %v", s, err)
			}
		}
	})
}

func TestOnTerrainRoutesCostWhatTheirJumpsAddUpTo(t *testing.T) {
	scope := smallTerrain(sharedtest.AnyCosts)
	scope.NoPassenger = true
	forAll(t, scope, func(t *rapid.T, p muster.Problem) {
		answer := mustSolve(t, p)
		if !answer.Feasible || !p.Board.HasTerrain() && !p.Turns {
			return
		}
		plan, err := muster.PlanTo(background, p, answer.Meet)
		check(t, err)
		costs, err := p.RouteCosts(plan)
		check(t, err)
		for i, piece := range p.Pieces {
			jump := oracle.Jumps(muster.Movement{Board: p.Board, Kind: piece.Kind, Class: piece.Class, NoCornerCutting: p.NoCornerCutting})
			at, total, speed := piece.At, int64(0), int64(math.Round(1000*piece.ExactSpeed()))
			for _, move := range plan.Routes[i] {
				before := total
				for _, to := range move {
					if jump(at, to) == oracle.Never {
						t.Fatalf("piece %d jumps from %v to %v", i, at, to)
					}
					at, total = to, total+jump(at, to)
				}
				if p.Turns && total-before > speed*int64(math.Pow10(oracle.Decimals(p.Board.Spec())))/1000 || !p.Turns && len(move) != 1 {
					t.Fatalf("piece %d makes the move %v, of %d units", i, move, total-before)
				}
			}
			want := (1000*total + speed - 1) / speed
			if p.Turns {
				want = int64(len(plan.Routes[i]))
			}
			if at != answer.Meet || costs[i] != want {
				t.Fatalf("piece %d ends on %v for %d; want %v for %d", i, at, costs[i], answer.Meet, want)
			}
		}
	})
}

var everyObjective = rapid.SampledFrom([]muster.Objective{muster.MakespanTotal, muster.TotalMakespan, muster.Total, muster.Makespan})

func checkBestAgainstOracle(t rapid.TB, p muster.Problem, k, apart int) {
	t.Helper()
	got, err := muster.Best(background, p, k, apart)
	check(t, err)
	want := oracle.Best(p, k, apart)
	if !slices.Equal(got, want) {
		t.Fatalf("%v, the best %d, %d apart: got %v, want %v", p.Objective, k, apart, got, want)
	}
	checkSameAnswer(t, mustSolve(t, p), append(want, muster.Solution{})[0])
	if len(want) > 0 {
		checkPlan(t, p, want[0].Meet, want[0].Cost)
	}
}

func TestTwoObjectivesAndTheBestSquaresAgreeWithTheOracle(t *testing.T) {
	for name, terrain := range map[string]sharedtest.Terrain{"plain": sharedtest.NoTerrain, "ties": sharedtest.SmallCosts, "any": sharedtest.AnyCosts} {
		t.Run(name, func(t *testing.T) {
			forAll(t, smallTerrain(terrain), func(t *rapid.T, p muster.Problem) {
				p.Objective = everyObjective.Draw(t, "objective")
				checkBestAgainstOracle(t, p, rapid.SampledFrom([]int{1, 2, 5, 200}).Draw(t, "k"), rapid.IntRange(1, 5).Draw(t, "apart"))
			})
		})
	}
}

// These are large enough for Solve to prune, and span several of a board's chunks.
func TestCrowdsAndSquadsOnTerrainAgreeWithTheOracle(t *testing.T) {
	for name, scope := range map[string]sharedtest.Scope{
		"crowd":     {Widths: rapid.IntRange(20, 30), Heights: rapid.IntRange(20, 30), Pieces: rapid.IntRange(100, 300), NoPassenger: true},
		"passenger": {Widths: rapid.IntRange(10, 16), Heights: rapid.IntRange(10, 16), Pieces: rapid.IntRange(20, 80)},
		"squad":     {Widths: rapid.IntRange(60, 140), Heights: rapid.IntRange(60, 70), Pieces: rapid.IntRange(2, 5), NoPassenger: true},
	} {
		t.Run(name, func(t *testing.T) {
			scope.Terrain, scope.Walkers, scope.Measured = sharedtest.AnyCosts, true, true
			random := rand.New(rand.NewPCG(12, 15))
			fewer(t, sharedtest.Problems(scope), func(t rapid.TB, p muster.Problem) {
				p.Objective = everyObjective.Example(random.Int())
				checkBestAgainstOracle(t, p, 1+random.IntN(4), 1+random.IntN(8))
			})
		})
	}
}

func TestCostsOfOneGiveThePlainAnswers(t *testing.T) {
	forAll(t, smallTerrain(sharedtest.NoTerrain), func(t *rapid.T, p muster.Problem) {
		spec, priced := p.Board.Spec(), p
		spec.Cost = func(muster.Square, muster.Class) float64 { return 1 }
		priced.Board, priced.Turns = boardFrom(t, spec), rapid.Bool().Draw(t, "turns")
		checkSameAnswer(t, mustSolve(t, priced), mustSolve(t, p))
		if got, want := everyCost(t, priced), everyCost(t, p); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestAWeightOfNIsNPieces(t *testing.T) {
	scope := smallTerrain(sharedtest.AnyCosts)
	scope.NoPassenger = true
	forAll(t, scope, func(t *rapid.T, p muster.Problem) {
		copies := p
		copies.Pieces = nil
		for i, piece := range p.Pieces {
			weight := rapid.IntRange(1, 9).Draw(t, "weight")
			p.Pieces[i].Weight, piece.Weight = int32(weight), 0
			copies.Pieces = append(copies.Pieces, slices.Repeat([]muster.Piece{piece}, weight)...)
		}
		checkSameAnswer(t, mustSolve(t, p), mustSolve(t, copies))
	})
}

// With one decimal, and whole diagonals, no jump is rounded.
func TestDoublingWholeCostsDoublesTheAnswer(t *testing.T) {
	forAll(t, smallTerrain(sharedtest.WholeCosts), func(t *rapid.T, p muster.Problem) {
		for i := range p.Pieces {
			p.Pieces[i].Speed, p.Pieces[i].Thousandths, p.Pieces[i].Weight = 1, 0, p.Pieces[i].Weight%1000
		}
		spec, original := p.Board.Spec(), p.Board
		spec.Diagonal, spec.Decimals, p.Turns = math.Ceil(spec.Diagonal), new(1), false
		p.Board = boardFrom(t, spec)
		want := mustSolve(t, p)
		want.Cost *= 2
		spec.Cost = func(s muster.Square, class muster.Class) float64 { return 2 * original.Cost(s, class) }
		p.Board = boardFrom(t, spec)
		checkSameAnswer(t, mustSolve(t, p), want)
	})
}

func TestABoardAndItsTransposeAgree(t *testing.T) {
	flip := func(s muster.Square) muster.Square { return muster.Square{X: s.Y, Y: s.X} }
	layouts := map[muster.Layout]muster.Layout{muster.OddR: muster.OddQ, muster.OddQ: muster.OddR, muster.EvenR: muster.EvenQ, muster.EvenQ: muster.EvenR}
	forAll(t, smallTerrain(sharedtest.AnyCosts), func(t *rapid.T, p muster.Problem) {
		spec, q := p.Board.Spec(), muster.Problem{Objective: p.Objective, NoCornerCutting: p.NoCornerCutting, Turns: p.Turns}
		spec.Width, spec.Height, spec.Layout, spec.IsWall = spec.Height, spec.Width, layouts[spec.Layout], nil
		spec.Cost = func(s muster.Square, class muster.Class) float64 { return p.Board.Cost(flip(s), class) }
		if spec.CellSize != nil {
			return // its rows would have to vary along their length
		}
		q.Board = boardFrom(t, spec)
		for _, piece := range p.Pieces {
			piece.At = flip(piece.At)
			q.Pieces = append(q.Pieces, piece)
		}
		for _, s := range p.MeetAt {
			q.MeetAt = append(q.MeetAt, flip(s))
		}
		want, got := everyCost(t, p), everyCost(t, q)
		for cell, s := range squares(p.Board) {
			if transposed := got[s.X*spec.Width+s.Y]; transposed != want[cell] {
				t.Fatalf("%v costs %d, but transposed %d", s, want[cell], transposed)
			}
		}
		if got, want := mustSolve(t, q), mustSolve(t, p); got.Feasible != want.Feasible || got.Cost != want.Cost {
			t.Fatalf("%+v became %+v", want, got)
		}
	})
}

func TestKnownTotalsOnTerrain(t *testing.T) {
	maps, err := workload.Terrains(filepath.Dir(sharedtest.Path(t, "bench")))
	check(t, err)
	for _, m := range maps {
		for _, pieces := range []int{16, 256} {
			if pieces > 16 && (sharedtest.Racing() || testing.Short()) {
				continue
			}
			p := m.First(pieces)
			got := mustSolve(t, p)
			if got.Cost != m.Totals[pieces] {
				t.Errorf("%s with %d pieces: got %d, want %d", m.Name, pieces, got.Cost, m.Totals[pieces])
			}
			checkPlan(t, p, got.Meet, got.Cost)
		}
	}
}

func TestABadCostIsRefusedWithItsPlace(t *testing.T) {
	at := muster.Square{X: 2, Y: 1}
	for _, c := range []struct {
		cost float64
		spec muster.BoardSpec
		want error // nil for the limit on a jump
	}{
		{0, muster.BoardSpec{}, muster.ErrBadCost},
		{-1, muster.BoardSpec{}, muster.ErrBadCost},
		{math.NaN(), muster.BoardSpec{}, muster.ErrBadCost},
		{math.Inf(-1), muster.BoardSpec{}, muster.ErrBadCost},
		{0.49, muster.BoardSpec{Decimals: new(0)}, muster.ErrRoundsToZero},
		{math.SmallestNonzeroFloat64, muster.BoardSpec{}, muster.ErrRoundsToZero},
		{1<<46 + 1, muster.BoardSpec{}, nil},
		{1<<45 + 1, muster.BoardSpec{Diagonal: 2}, nil},
		{1<<45 + 1, muster.BoardSpec{Scale: 2}, nil},
		{5e10, muster.BoardSpec{Diagonal: math.Sqrt2}, nil},
		{math.MaxFloat64, muster.BoardSpec{}, nil},
	} {
		c.spec.Width, c.spec.Height, c.spec.Classes = 4, 3, []string{"default", "horse"}
		c.spec.Cost = func(s muster.Square, class muster.Class) float64 {
			if s == at && class == 1 {
				return c.cost
			}
			return 1
		}
		_, err := muster.NewBoardFrom(c.spec)
		fault, ok := errors.AsType[*muster.CostError](err)
		if !ok || fault.At != at || fault.Class != 1 || c.want != nil && !errors.Is(err, c.want) || c.want == nil && limitOf(err) != muster.MaxJumpCost {
			t.Errorf("a cost of %v gave %v", c.cost, err)
		}
	}
}

func TestABadSpecIsRefused(t *testing.T) {
	var tooMany []string
	for i := range muster.MaxClasses + 1 {
		tooMany = append(tooMany, fmt.Sprint("class", i))
	}
	for name, spec := range map[string]muster.BoardSpec{
		"a short diagonal": {Diagonal: 0.9}, "a long diagonal": {Diagonal: 2.1}, "a diagonal of NaN": {Diagonal: math.NaN()},
		"a negative scale": {Scale: -1}, "a scale of NaN": {Scale: math.NaN()}, "an infinite scale": {Scale: math.Inf(1)},
		"negative decimals": {Decimals: new(-1)}, "ten decimals": {Decimals: new(10)},
		"an unknown layout": {Layout: 9}, "an unknown charge": {Charge: 9},
		"too many classes": {Classes: tooMany}, "a class named twice": {Classes: []string{"default", "horse", "horse"}},
		"cells of no width":   {CellSize: func(y int) (float64, float64) { return float64(2 - y), 1 }},
		"cells of NaN":        {CellSize: func(int) (float64, float64) { return 1, math.NaN() }},
		"oblong hexes":        {Layout: muster.OddR, CellSize: func(int) (float64, float64) { return 1, 2 }},
		"too large to search": {Width: 9000, Height: 9000, Diagonal: math.Sqrt2},
	} {
		spec.Width, spec.Height = cmp.Or(spec.Width, 3), cmp.Or(spec.Height, 3)
		if _, err := muster.NewBoardFrom(spec); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestABadPieceOnTerrainIsRefusedWithItsIndex(t *testing.T) {
	hexes := boardFrom(t, muster.BoardSpec{Width: 3, Height: 3, Layout: muster.OddR, Classes: []string{"default", "boat"}, Cost: func(s muster.Square, class muster.Class) float64 {
		if class == 1 && s.X == 0 {
			return math.Inf(1)
		}
		return 2
	}})
	for want, piece := range map[error]muster.Piece{
		muster.ErrBadKind:   {Kind: muster.Knight},
		muster.ErrOnWall:    {Kind: muster.Wazir, Class: 1},
		muster.ErrBadClass:  {Kind: muster.Wazir, Class: 2},
		muster.ErrBadWeight: {Kind: muster.Wazir, Weight: -1},
	} {
		_, err := muster.Solve(background, muster.Problem{Board: hexes, Pieces: []muster.Piece{{Kind: muster.Wazir}, piece}})
		if fault, ok := errors.AsType[*muster.PieceError](err); !ok || fault.Index != 1 || !errors.Is(err, want) {
			t.Errorf("%+v gave %v, want %v", piece, err, want)
		}
	}
	heavy := muster.Problem{Board: hexes, Pieces: []muster.Piece{{Kind: muster.Wazir, Weight: muster.MaxWeight + 1}}}
	if err := heavy.Validate(); limitOf(err) != muster.MaxWeight {
		t.Errorf("too great a weight gave %v", err)
	}
	for _, pieces := range [][]muster.Piece{{{Passenger: true}, {Weight: 2}}, {{Weight: 2}, {Passenger: true}}, {{Weight: 2, Passenger: true}}} {
		if err := (muster.Problem{Board: openBoard(t, 8, 8), Pieces: pieces}).Validate(); !errors.Is(err, muster.ErrBadWeight) {
			t.Errorf("%+v gave %v", pieces, err)
		}
	}
}

// Here the heaviest weights meet the dearest jumps, so many squares cost more than 64 bits
// hold. The answer must still be exact if it fits, and refused if it does not.
func TestAnAnswerPast64BitsIsRefused(t *testing.T) {
	scope := smallTerrain(sharedtest.HugeCosts)
	scope.NoPassenger, scope.Walkers, scope.Pieces = true, true, rapid.IntRange(2, 12)
	fitted, refused := 0, 0
	forAll(t, scope, func(t *rapid.T, p muster.Problem) {
		p.Objective, p.Turns = muster.Total, false
		for i := range p.Pieces {
			p.Pieces[i].Weight = muster.MaxWeight - int32(i)
		}
		got, err := muster.Solve(background, p)
		if cost, _, _ := oracle.Solve(p); cost == oracle.TooLarge {
			if refused++; limitOf(err) <= 0 {
				t.Fatalf("got %+v, %v; want a limit", got, err)
			}
			return
		}
		check(t, err)
		if checkAgainstOracle(t, p, got); slices.Max(oracle.Costs(p)) == oracle.TooLarge {
			fitted++
			checkPlan(t, p, got.Meet, got.Cost)
		}
	})
	if sharedtest.Checks() >= 500 && (fitted == 0 || refused == 0) {
		t.Errorf("%d answers only just fitted, and %d did not", fitted, refused)
	}
}

func TestCostsFarApartNeedNoSetting(t *testing.T) {
	for scale, want := range map[float64][2]string{10: {"0.4", "999990"}, 90: {"3.6", "8999910"}} {
		dear := muster.Square{X: 1}
		p := muster.Problem{Pieces: []muster.Piece{{Kind: muster.Wazir}, {At: muster.Square{X: 2}, Kind: muster.Wazir}}}
		p.Board = boardFrom(t, muster.BoardSpec{Width: 3, Height: 2, Scale: scale, Diagonal: math.Sqrt2, Cost: func(s muster.Square, _ muster.Class) float64 {
			return map[bool]float64{true: 99_999, false: 0.01}[s == dear]
		}})
		round := p.FormatCost(mustSolve(t, p).Cost)
		p.Pieces, p.MeetAt = p.Pieces[:1], []muster.Square{dear}
		if got := [2]string{round, p.FormatCost(mustSolve(t, p).Cost)}; got != want {
			t.Errorf("at a scale of %v the ways round and onto the dear square cost %v, want %v", scale, got, want)
		}
	}
}

func TestARobotOnOblongCellsTakesSeconds(t *testing.T) {
	robot := muster.Piece{Kind: muster.King}
	check(t, robot.SetSpeed(0.31))
	p := muster.Problem{Pieces: []muster.Piece{robot}, MeetAt: []muster.Square{{X: 1, Y: 2}}}
	p.Board = boardFrom(t, muster.BoardSpec{Width: 2, Height: 3, Diagonal: math.Sqrt2, CellSize: func(int) (float64, float64) { return 0.3, 0.4 }})
	if got := p.FormatCost(mustSolve(t, p).Cost); got != "2.9033" || robot.ExactSpeed() != 0.31 { // (0.5 + 0.4) / 0.31, rounded up
		t.Errorf("it takes %s at %v", got, robot.ExactSpeed())
	}
}

func TestABadSpeedIsRefused(t *testing.T) {
	for _, speed := range []float64{0, 0.0004, -1, 1e6 + 0.001, math.NaN(), math.Inf(1)} {
		if err := new(muster.Piece).SetSpeed(speed); !errors.Is(err, muster.ErrBadSpeed) {
			t.Errorf("%v gave %v", speed, err)
		}
	}
	land := func(scale float64) *muster.Board {
		return boardFrom(t, muster.BoardSpec{Width: 8, Height: 8, Scale: scale})
	}
	for name, p := range map[string]muster.Problem{
		"a fraction without terrain":  {Board: openBoard(t, 8, 8), Pieces: []muster.Piece{{Speed: 1, Thousandths: 500}}},
		"a thousand thousandths":      {Board: land(2), Pieces: []muster.Piece{{Thousandths: 1000}}},
		"too fast":                    {Board: land(2), Pieces: []muster.Piece{{Speed: muster.MaxTerrainSpeed, Thousandths: 1}}},
		"less than a unit a turn":     {Board: land(2), Pieces: []muster.Piece{{Thousandths: 999}}, Turns: true},
		"a fraction with a passenger": {Board: land(2), Pieces: []muster.Piece{{Thousandths: 500}, {Passenger: true}}},
		"a ride past 64 bits":         {Board: land(1e13), Pieces: []muster.Piece{{Speed: 1e4}, {Passenger: true}}},
	} {
		if fault, ok := errors.AsType[*muster.PieceError](p.Validate()); !ok || fault.Index != 0 {
			t.Errorf("%s gave %v", name, p.Validate())
		}
	}
}

// The crowds are large enough to be cut into teams, and on the second land routes pass 2^31 units.
func TestCrowdsOnRoughLandAgreeWithTheOracle(t *testing.T) {
	for i, land := range workload.Lands {
		board := land.Board(176, muster.Charge(i%2))
		if i == 1 {
			spec := board.Spec()
			spec.Decimals = new(7)
			board = boardFrom(t, spec)
		}
		p := muster.Problem{Board: board, Pieces: workload.Settle(board, 60), NoCornerCutting: i == 2}
		want := oracle.Best(p, 3, 9)
		withEachKernel(func() {
			got, err := reused.BestWith(background, p, 3, 9, engine.Settings{Method: engine.Prune, Threads: 2, Budget: ample})
			if methods, _ := reused.Ran(); err != nil || !slices.Equal(got, want) || methods != engine.Prune {
				t.Errorf("%s: got %v, %v, by %05b; want %v", land.Name, got, err, methods, want)
			}
		})
	}
}

// From 256 squares on, the pieces search in lanes, except on the second land, whose routes are too long.
func TestACrowdsCostsOnRoughLandAgreeWithTheOracle(t *testing.T) {
	for i, land := range workload.Lands {
		spec := land.Board(45, muster.Charge(i%2)).Spec()
		spec.Decimals = new([]int{3, 8, 3, 3}[i])
		board := boardFrom(t, spec)
		for _, count := range []int{255, 256, 267} {
			p := muster.Problem{Board: board, Objective: []muster.Objective{muster.Total, muster.Makespan}[count%2], NoCornerCutting: i == 2}
			for k := range count {
				cell := k * 47 % (45 * 45)
				p.Pieces = append(p.Pieces, muster.Piece{At: muster.Square{X: cell % 45, Y: cell / 45}, Kind: muster.King, Weight: int32(1 + k%9), Speed: 1 + k%50/49})
			}
			if got, want := everyCost(t, p), oracle.Costs(p); !slices.Equal(got, want) {
				t.Errorf("%s, %d pieces: got %v, want %v", land.Name, count, got[:9], want[:9])
			}
		}
	}
}
