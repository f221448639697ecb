package muster_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
	"example.com/muster/internal/oracle"
	"example.com/muster/internal/sharedtest"
	"pgregory.net/rapid"
)

func TestAReusedSolverAgreesWithAFreshOne(t *testing.T) {
	var solver muster.Solver
	scope := sharedtest.Scope{Widths: rapid.IntRange(1, 70), Heights: rapid.IntRange(1, 40), Pieces: rapid.IntRange(0, 5)}
	plain := sharedtest.Problems(scope)
	scope.Terrain = sharedtest.AnyCosts
	problems := rapid.OneOf(plain, sharedtest.Problems(scope))
	rapid.Check(t, func(t *rapid.T) {
		// First leave it in the middle of something else.
		other := problems.Draw(t, "other")
		if rapid.Bool().Draw(t, "bad") {
			other.Pieces = append(other.Pieces, muster.Piece{At: muster.Square{X: -1}})
		}
		_, _ = solver.Solve(&fuse{Context: background, left: rapid.IntRange(0, 12).Draw(t, "looks")}, other)

		p := problems.Draw(t, "problem")
		got, err := solver.Solve(background, p)
		want, _ := new(muster.Solver).Solve(background, p)
		if err != nil || got != want {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
		if got.Feasible {
			plan, err := solver.PlanTo(background, p, got.Meet)
			if fresh, _ := new(muster.Solver).PlanTo(background, p, got.Meet); err != nil || !reflect.DeepEqual(plan, fresh) {
				t.Fatalf("got %+v, %v; want %+v", plan, err, fresh)
			}
		}
	})
}

// squadOn returns eight kings within 30 squares of the board's middle.
func squadOn(board *muster.Board) muster.Problem {
	return muster.Problem{Board: board, Pieces: workload.Populate(board, 8, func(s muster.Square) bool {
		return !board.IsWall(s) && uint(s.X-board.Width()/2+15) < 30 && uint(s.Y-board.Height()/2+15) < 30
	})}
}

func TestASquadAllocatesOnlyItsPlan(t *testing.T) {
	for _, board := range []*muster.Board{workload.Landscape(64, true), workload.Landscape(512, true), workload.Landscape(512, false), openBoard(t, 512, 512)} {
		for _, objective := range []muster.Objective{muster.Total, muster.Makespan, muster.MakespanTotal} {
			p, one := squadOn(board), muster.WithThreads(1)
			p.Objective = objective
			var solver muster.Solver
			var got muster.Solution
			if n := testing.AllocsPerRun(3, func() { got, _ = solver.Solve(background, p, one) }); n > 0 || !got.Feasible {
				t.Errorf("%v on a side of %d: %v allocations for %+v", objective, board.Width(), n, got)
			}
			// The routes, their moves, and their squares.
			if n := testing.AllocsPerRun(3, func() { _, _ = solver.PlanTo(background, p, got.Meet, one) }); n != 3 {
				t.Errorf("%v on a side of %d: %v allocations for the plan", objective, board.Width(), n)
			}
		}
	}
}

func TestNothingInASquadsCallIsSizedByTheBoard(t *testing.T) {
	const side = 1500
	for _, costs := range []bool{false, true} {
		p := squadOn(workload.Landscape(side, costs))
		walled, err := p.Board.Change(around(p.Pieces[0].At), func(muster.Square, muster.Class) float64 { return math.Inf(1) })
		check(t, err)
		trapped := muster.Problem{Board: walled, Pieces: slices.DeleteFunc(slices.Clone(p.Pieces), func(piece muster.Piece) bool { return walled.IsWall(piece.At) })}
		carried := muster.Problem{Board: p.Board, Pieces: []muster.Piece{{At: p.Pieces[0].At, Kind: muster.King, Passenger: true}, {At: p.Pieces[1].At}}}
		route := muster.Problem{Board: p.Board, Pieces: p.Pieces[:1], MeetAt: []muster.Square{p.Pieces[1].At}}
		for i, q := range []muster.Problem{p, carried, route, trapped} {
			var before, after runtime.MemStats
			var solver muster.Solver
			runtime.ReadMemStats(&before)
			got, err := solver.Solve(background, q)
			if check(t, err); got.Feasible {
				_, err = solver.PlanTo(background, q, got.Meet)
			}
			runtime.ReadMemStats(&after)
			if taken := after.TotalAlloc - before.TotalAlloc; err != nil || got.Feasible != (i < 3) || taken > 2*side*side {
				t.Errorf("costs %v, problem %d: %+v, %v, in %d bytes", costs, i, got, err, taken)
			}
		}
	}
}

func around(s muster.Square) (ring []muster.Square) {
	for i := range 9 {
		if i != 4 {
			ring = append(ring, muster.Square{X: s.X + i%3 - 1, Y: s.Y + i/3 - 1})
		}
	}
	return ring
}

func TestFieldsAgreeWithTheOracleAndLeadHome(t *testing.T) {
	var solver muster.Solver
	for _, terrain := range []sharedtest.Terrain{sharedtest.NoTerrain, sharedtest.AnyCosts, sharedtest.HugeCosts} {
		forAll(t, sharedtest.Scope{Widths: rapid.IntRange(1, 35), Heights: rapid.IntRange(1, 18), Pieces: rapid.IntRange(1, 4), Terrain: terrain}, func(t *rapid.T, p muster.Problem) {
			first := p.Pieces[0]
			m := muster.Movement{Board: p.Board, Kind: first.Kind, Class: first.Class, NoCornerCutting: p.NoCornerCutting}
			var goals []muster.Square
			for _, piece := range p.Pieces {
				if piece.Class == first.Class {
					goals = append(goals, piece.At)
				}
			}
			jump := oracle.Jumps(m)
			var steps [][]muster.Square
			withEachKernel(func() {
				flow, err := solver.FlowTo(background, m, goals...)
				check(t, err)
				steps = append(steps, checkField(t, p.Board, flow, oracle.CostsTo(m, goals...), jump))
			})
			if !slices.Equal(steps[0], steps[len(steps)-1]) {
				t.Fatalf("the steps depend on the CPU: %v", steps)
			}

			all := oracle.CostsFrom(m, first.At, math.MaxInt64)
			budget := max(0, rapid.SampledFrom(append(all, math.MaxInt64)).Draw(t, "budget")-rapid.Int64Range(0, 1).Draw(t, "less"))
			reach, err := solver.Reach(background, m, first.At, budget)
			check(t, err)
			checkField(t, p.Board, reach, oracle.CostsFrom(m, first.At, budget), func(to, from muster.Square) int64 { return jump(from, to) })
		})
	}
}

// checkField returns where each square leads.
func checkField(t *rapid.T, board *muster.Board, field *muster.Field, want []int64, jump func(s, next muster.Square) int64) (steps []muster.Square) {
	listed := slices.Repeat([]int64{oracle.Never}, len(want))
	for s, cost := range field.All() {
		listed[s.Y*board.Width()+s.X] = cost
	}
	if !slices.Equal(listed, want) {
		t.Fatalf("got %v, want %v", listed, want)
	}
	for cell, s := range squares(board) {
		cost, reached := field.At(s)
		next, leads := field.Next(s)
		if reached != (want[cell] >= 0) || reached && cost != want[cell] || leads != (cost > 0) {
			t.Fatalf("%v costs %d, %v, and leads on: %v; want %d", s, cost, reached, leads, want[cell])
		}
		if rest, _ := field.At(next); leads && rest+jump(s, next) != cost {
			t.Fatalf("%v, which costs %d, leads to %v, which costs %d", s, cost, next, rest)
		}
		steps = append(steps, next)
	}
	return steps
}

func TestBadFields(t *testing.T) {
	m := muster.Movement{Board: drawnBoard(t, ".#")}
	for want, spoil := range map[error]func(*muster.Movement, *muster.Square){
		muster.ErrBadBoard: func(m *muster.Movement, _ *muster.Square) { m.Board = nil },
		muster.ErrBadClass: func(m *muster.Movement, _ *muster.Square) { m.Class = 1 },
		muster.ErrOnWall:   func(_ *muster.Movement, s *muster.Square) { s.X = 1 },
		muster.ErrOffBoard: func(_ *muster.Movement, s *muster.Square) { s.X = math.MinInt },
	} {
		m, s := m, muster.Square{}
		spoil(&m, &s)
		_, flowing := muster.FlowTo(background, m, s)
		if _, reaching := muster.Reach(background, m, s, 1); !errors.Is(flowing, want) || !errors.Is(reaching, want) {
			t.Errorf("got %v and %v, want %v", flowing, reaching, want)
		}
	}
	if _, err := muster.Reach(background, m, muster.Square{}, -1); err == nil {
		t.Error("a negative budget is accepted")
	}
}

func TestAChangedBoardIsTheBoardBuiltAfresh(t *testing.T) {
	const width, height = 70, 66
	random := rand.New(rand.NewPCG(2, 5))
	for _, choices := range [][]float64{{1, 1, 1, math.Inf(1)}, {0.5, 1, 2.25, 7, math.Inf(1)}} {
		var costs [height][width][2]float64
		cost := func(s muster.Square, class muster.Class) float64 { return costs[s.Y][s.X][class] }
		draw := func(s muster.Square) {
			costs[s.Y][s.X] = [2]float64{choices[random.IntN(len(choices))], 1 + float64(random.IntN(5000))/100}
			costs[0][0], costs[height-1][width-1] = [2]float64{1, 1}, [2]float64{1, 1}
		}
		spec := muster.BoardSpec{Width: width, Height: height, IsWall: func(s muster.Square) bool { return math.IsInf(cost(s, 0), 1) }}
		if len(choices) > 4 {
			spec = muster.BoardSpec{Width: width, Height: height, Cost: cost, Classes: []string{"foot", "boat"}, Diagonal: math.Sqrt2, Decimals: new(2)}
		}
		all := squares(openBoard(t, width, height))
		for _, s := range all {
			draw(s)
		}
		p := muster.Problem{Board: boardFrom(t, spec), Pieces: []muster.Piece{{Kind: muster.King}, {At: all[len(all)-1], Kind: muster.King, Class: muster.Class(max(0, len(spec.Classes)-1))}}}
		for range 30 {
			old, before := p, everyCost(t, p)
			var changed []muster.Square
			for range 600 {
				changed = append(changed, all[random.IntN(len(all))])
				draw(changed[len(changed)-1])
			}
			var err error
			p.Board, err = p.Board.Change(changed, cost)
			check(t, err)
			fresh := p
			if fresh.Board = boardFrom(t, spec); !slices.Equal(everyCost(t, p), everyCost(t, fresh)) || !slices.Equal(everyCost(t, old), before) {
				t.Fatal("the changed board differs from a new one, or the old one has changed")
			}
		}
	}
}

func TestOpeningTheLastDoorAndBadChanges(t *testing.T) {
	board, door := drawnBoard(t, ".#."), []muster.Square{{X: 1}}
	costing := func(cost float64) func(muster.Square, muster.Class) float64 {
		return func(muster.Square, muster.Class) float64 { return cost }
	}
	if open, err := board.Change(door, costing(1)); err != nil || !open.Uniform() || board.Uniform() {
		t.Errorf("got %v", err)
	}
	hills := boardFrom(t, muster.BoardSpec{Width: 3, Height: 1, Cost: costing(2)})
	for _, c := range []struct {
		board *muster.Board
		at    muster.Square
		cost  float64
		want  error
	}{
		{board, door[0], 2, muster.ErrBadBoard}, {board, muster.Square{X: 3}, 1, muster.ErrOffBoard},
		{hills, door[0], -1, muster.ErrBadCost}, {hills, door[0], 0.4, muster.ErrRoundsToZero},
	} {
		if _, err := c.board.Change([]muster.Square{c.at}, costing(c.cost)); !errors.Is(err, c.want) {
			t.Errorf("a cost of %v on %v gives %v, want %v", c.cost, c.at, err, c.want)
		}
	}
}
