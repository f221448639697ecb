package oracle_test

import (
	"math"
	"slices"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/oracle"
)

// withCosts returns the spec with a size and costs, given a row at a time.
func withCosts(spec muster.BoardSpec, rows ...[]float64) muster.BoardSpec {
	spec.Width, spec.Height = len(rows[0]), len(rows)
	spec.Cost = func(s muster.Square, _ muster.Class) float64 { return rows[s.Y][s.X] }
	return spec
}

func boardOf(t *testing.T, spec muster.BoardSpec, rows ...[]float64) *muster.Board {
	t.Helper()
	board, err := muster.NewBoardFrom(withCosts(spec, rows...))
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// The game asks the library what a jump costs, so these were worked out by hand.
func TestCostsByHand(t *testing.T) {
	type spec = muster.BoardSpec
	wall, two, ones := math.Inf(1), [][]float64{{1, 9}, {9, 3}}, [][]float64{{1, 1}, {1, 1}, {1, 1}}
	for _, c := range []struct {
		name  string
		spec  spec
		rows  [][]float64
		piece muster.Piece
		turns bool
		want  []int64
	}{
		{"the root of two", spec{Diagonal: math.Sqrt2}, two, muster.Piece{Kind: muster.King}, false, []int64{0, 9000, 9000, 4243}},
		{"each half is rounded", spec{Diagonal: 1.5, Charge: muster.ChargeMean, Decimals: new(0)}, two, muster.Piece{Kind: muster.King}, false, []int64{0, 6, 6, 3}},
		{"a slide has length 1", spec{Diagonal: 2}, two, muster.Piece{Kind: muster.Bishop}, false, []int64{0, -1, -1, 3}},
		{"a slide pays where it lands", spec{}, [][]float64{{1, 9, 2, wall, 1}}, muster.Piece{Kind: muster.Rook}, false, []int64{0, 9, 2, -1, -1}},
		{"halves go up", spec{Decimals: new(2)}, [][]float64{{1, 1.005, 0.285}}, muster.Piece{Kind: muster.Wazir}, false, []int64{0, 101, 130}},
		{"a scale", spec{Scale: 0.05}, [][]float64{{1, 3}}, muster.Piece{Kind: muster.Wazir}, false, []int64{0, 15000}},
		{"speed, then weight", spec{}, [][]float64{{1, 3, 3, 3}}, muster.Piece{Kind: muster.Wazir, Speed: 5, Weight: 10}, false, []int64{0, 10, 20, 20}},
		{"points left over are lost", spec{Decimals: new(1)}, [][]float64{{1, 3, 3, 3, 2, 6}}, muster.Piece{Kind: muster.Wazir, Speed: 5}, true, []int64{0, 1, 2, 3, 3, -1}},
		{"odd rows", spec{Layout: muster.OddR}, ones, muster.Piece{Kind: muster.Wazir}, false, []int64{0, 1, 1, 2, 2, 2}},
		{"even rows", spec{Layout: muster.EvenR}, ones, muster.Piece{Kind: muster.Wazir}, false, []int64{0, 1, 1, 1, 2, 2}},
		{"odd columns", spec{Layout: muster.OddQ}, ones, muster.Piece{Kind: muster.Wazir}, false, []int64{0, 1, 1, 2, 2, 3}},
		{"even columns", spec{Layout: muster.EvenQ}, ones, muster.Piece{Kind: muster.Wazir}, false, []int64{0, 1, 1, 1, 2, 2}},
	} {
		p := muster.Problem{Board: boardOf(t, c.spec, c.rows...), Pieces: []muster.Piece{c.piece}, Turns: c.turns}
		if got := oracle.Costs(p); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestDecimalsByHand(t *testing.T) {
	for _, c := range []struct {
		spec  muster.BoardSpec
		costs []float64
		want  int
	}{
		{muster.BoardSpec{}, []float64{1, 7}, 0},
		{muster.BoardSpec{Diagonal: 1.5}, []float64{2, 4}, 0},
		{muster.BoardSpec{Diagonal: 1.5}, []float64{2, 3}, 3},
		{muster.BoardSpec{Charge: muster.ChargeMean}, []float64{2, 4}, 0},
		{muster.BoardSpec{Charge: muster.ChargeMean}, []float64{10, 11}, 2},
		{muster.BoardSpec{Diagonal: math.Sqrt2}, []float64{999, 5000}, 1},
		{muster.BoardSpec{Diagonal: math.Sqrt2}, []float64{1000, math.Inf(1)}, 0},
		{muster.BoardSpec{Diagonal: math.Sqrt2, Layout: muster.OddR}, []float64{1}, 0},
		{muster.BoardSpec{Scale: 30}, []float64{0.1}, 0},
		{muster.BoardSpec{}, []float64{1e-8}, 9},
	} {
		if got := oracle.Decimals(withCosts(c.spec, c.costs)); got != c.want {
			t.Errorf("%+v with %v: got %d, want %d", c.spec, c.costs, got, c.want)
		}
	}
}

func TestTheBestByHand(t *testing.T) {
	p := muster.Problem{Board: boardOf(t, muster.BoardSpec{}, []float64{1, 1, 1, 1, 1, 1}), Pieces: []muster.Piece{
		{Kind: muster.Wazir}, {At: muster.Square{X: 5}, Kind: muster.Wazir, Weight: 2},
	}}
	on := func(x int, cost, then int64) muster.Solution {
		return muster.Solution{Feasible: true, Cost: cost, Then: then, Meet: muster.Square{X: x}}
	}
	for objective, want := range map[muster.Objective][]muster.Solution{
		muster.Makespan:      {on(2, 3, 0), on(4, 4, 0), on(0, 5, 0)},
		muster.MakespanTotal: {on(3, 3, 7), on(1, 4, 9), on(5, 5, 5)},
		muster.TotalMakespan: {on(5, 5, 5), on(3, 7, 3), on(1, 9, 4)},
	} {
		p.Objective = objective
		if got := oracle.Best(p, 9, 2); !slices.Equal(got, want) {
			t.Errorf("%v: got %v, want %v", objective, got, want)
		}
	}
}

func TestThereAndBackByHand(t *testing.T) {
	m := muster.Movement{Board: boardOf(t, muster.BoardSpec{}, []float64{1, 5, 2, 7, 3}), Kind: muster.Wazir}
	if got, want := oracle.CostsTo(m, muster.Square{}, muster.Square{X: 4}), []int64{0, 1, 6, 3, 0}; !slices.Equal(got, want) {
		t.Errorf("to either end: got %v, want %v", got, want)
	}
	if got, want := oracle.CostsFrom(m, muster.Square{}, 7), []int64{0, 5, 7, -1, -1}; !slices.Equal(got, want) {
		t.Errorf("from the left: got %v, want %v", got, want)
	}
	if jump := oracle.Jumps(m); jump(muster.Square{}, muster.Square{X: 1}) != 5 || jump(muster.Square{}, muster.Square{X: 2}) != oracle.Never {
		t.Error("the first square should have one jump, of 5")
	}
}
