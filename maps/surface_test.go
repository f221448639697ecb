package maps_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/maps"
)

func TestASurfaceKeepsEveryNumberInFewTerrains(t *testing.T) {
	const side, maxCost = 300, 7.51
	random, values := rand.New(rand.NewPCG(1, 2)), make([]float64, side*side)
	for i := range values {
		values[i] = 1 + 9*random.Float64()
	}
	// Each special number stands both before and after the grid is known to be a surface.
	special := []float64{-9999, 0, 2.5, maxCost, 7.511}
	copy(values, special)
	copy(values[len(values)-len(special)-2:], append(special, -3, 2.5))
	m := mustOpen(t, fmt.Sprintf("ncols %d\nnrows %[1]d\nxllcorner 0\nyllcorner 0\ncellsize 1\n%s", side, strings.Trim(fmt.Sprint(values), "[]")))

	_, err := price(t, m).Board()
	refused(t, "unpriced", err, `m:6:…: no cost is given for "-3" and "0"`)

	rules := m.Rules
	rules.MaxCost, rules.Costs = maxCost, maps.Table{"0": {"": 3}, "-3": {"": 4}, "2.5": {"horse": 6}}
	l := priceBy(t, price(t, m).Map, rules) // a legend's map can be priced again
	board, err := l.Board()
	if err != nil {
		t.Fatal(err)
	}
	for i, n := range values {
		want := map[float64][2]float64{0: {3, 3}, -3: {4, 4}, 2.5: {2.5, 6}}[n]
		if n > maxCost || n == -9999 {
			want = [2]float64{math.Inf(1), math.Inf(1)}
		} else if want[0] == 0 {
			want = [2]float64{n, n}
		}
		if s := (muster.Square{X: i % side, Y: i / side}); [2]float64{board.Cost(s, 0), board.Cost(s, 1)} != want {
			t.Fatalf("%v at %v costs %v and %v, want %v", n, s, board.Cost(s, 0), board.Cost(s, 1), want)
		}
	}
	equal(t, "few terrains", len(l.Terrains) < 500, true)

	var table strings.Builder
	if err := l.WriteTable(&table, nil, ""); err != nil {
		t.Fatal(err)
	}
	equal(t, "table", table.String(), "terrain,default,horse\n-9999,wall,\n-3,4,\n0,3,\n2.5,2.5,6\n")
}
