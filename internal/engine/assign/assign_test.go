package assign

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/muster/internal/grid"
)

// bySubsets finds the least total for every set of places that the first pieces could take.
func bySubsets(rows [][]Option, places int, weights []int64, limit int64) int64 {
	least, best := slices.Repeat([]int64{grid.Never}, 1<<places), int64(grid.Never)
	least[0] = 0
	for taken, total := range least {
		piece := bits.OnesCount(uint(taken))
		if piece >= len(rows) {
			best = min(best, total)
			continue
		}
		for _, o := range rows[piece] {
			if more := taken | 1<<o.Place; more != taken && o.Cost <= limit {
				least[more] = min(least[more], grid.Add(total, o.Cost*weights[piece]))
			}
		}
	}
	return best
}

func TestTotalsAndBottlenecksAreTheLeast(t *testing.T) {
	random, table := rand.New(rand.NewPCG(1, 2)), Table{}
	for range 2000 {
		pieces, dearest := 1+random.IntN(9), []int64{3, 40, 1 << 54}[random.IntN(3)]
		places, rows, weights := pieces+random.IntN(4), make([][]Option, pieces), make([]int64, pieces)
		table.Rows = nil
		for i := range rows {
			for _, place := range random.Perm(places)[random.IntN(places)/2:] {
				rows[i] = append(rows[i], Option{Place: int32(place), Cost: random.Int64N(dearest)})
			}
			weights[i], table.Rows = 1+random.Int64N(5), append(table.Rows, slices.Clone(rows[i]))
		}
		table.Number(places)
		want := bySubsets(rows, places, weights, grid.Never)
		if got := table.Total(t.Context(), weights, grid.Never); got != want {
			t.Fatalf("%v weighing %v come to %d; want %d", rows, weights, got, want)
		} else if want == grid.Never {
			continue
		}
		table.KeepCheapest(weights)
		if limit := table.Bottleneck(t.Context(), weights, want); bySubsets(rows, places, weights, limit) != want || bySubsets(rows, places, weights, limit-1) == want {
			t.Fatalf("%v weighing %v: %d is not the least limit for the total %d", rows, weights, limit, want)
		}
	}
}
