package median

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomTable has costs with no geometry, whose relaxation is weak. They are multiples of unit.
func randomTable(random *rand.Rand, unit int64) *Table {
	t := &Table{Count: 2 + random.IntN(4), Spend: func(int) bool { return true }}
	for range 10 + random.IntN(30) {
		t.Ceilings, t.Prices = append(t.Ceilings, unit*(1+random.Int64N(40))), append(t.Prices, 0)
	}
	for cell := range t.Count + random.IntN(9) {
		c := &Column{Cell: cell}
		for piece, ceiling := range t.Ceilings {
			if cost := unit * random.Int64N(50); cost < ceiling {
				c.Pieces, c.Costs = append(c.Pieces, int32(piece)), append(c.Costs, cost)
			}
		}
		if cell > 0 && random.IntN(4) == 0 { // a twin, which must share a set with the other
			c.Pieces, c.Costs = t.Columns[cell-1].Pieces, t.Columns[cell-1].Costs
		}
		t.Columns = append(t.Columns, c)
	}
	t.Choose(t.Columns[:t.Count])
	return t
}

// costOf prices the columns whose bits are set.
func costOf(t *Table, choice uint) (cost int64) {
	for piece, paid := range t.Ceilings {
		for j, c := range t.Columns {
			if k := slices.Index(c.Pieces, int32(piece)); choice>>j&1 != 0 && k >= 0 {
				paid = min(paid, c.Costs[k])
			}
		}
		cost += paid
	}
	return cost
}

func TestBranchingAgreesWithEveryChoice(t *testing.T) {
	random, branched := rand.New(rand.NewPCG(4, 4)), 0
	for round := range 600 {
		unit := []int64{1, 1 << 20, MaxTotal / 1600}[round%3]
		table, slack, allowed := randomTable(random, unit), unit*random.Int64N(2)*random.Int64N(20), 1<<62
		if round%5 == 0 {
			allowed = random.IntN(100_000)
		}
		table.Enough = func(cost int64) int64 { return cost - slack - unit + 1 }
		table.Spend = func(work int) bool {
			allowed -= work
			return allowed >= 0
		}
		least := table.Cost
		for choice := range uint(1) << len(table.Columns) {
			if bits.OnesCount(choice) == table.Count {
				least = min(least, costOf(table, choice))
			}
		}
		tuned, bound := table.Tune(), table.Branch()
		finished := allowed >= 0
		chosen := uint(0)
		for _, c := range table.Chosen {
			chosen |= 1 << c.Cell
		}
		if bits.OnesCount(chosen) != table.Count || table.Cost != costOf(table, chosen) || max(tuned, bound) > least || finished && bound < table.Enough(table.Cost) {
			t.Fatalf("round %d: %b costs %d, with the bounds %d and %d (finished: %v); the least is %d", round, chosen, table.Cost, tuned, bound, finished, least)
		}
		if finished && tuned < table.Enough(least) {
			branched++
		}
	}
	if branched < 100 {
		t.Errorf("only %d tables needed branching", branched)
	}
}

func TestTheBoundOfANodeHoldsAtAnyPrices(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for round := range 300 {
		table := randomTable(random, 1)
		n := table.root()
		n.sets = random.IntN(table.Count + 1)
		sets := make([]uint, n.sets+1)
		for j := range n.options {
			if n.options[j].set = j + 1; j >= n.sets {
				n.options[j].set = random.IntN(n.sets + 1)
			}
			sets[n.options[j].set] |= 1 << j
		}
		for piece, ceiling := range table.Ceilings {
			n.prices[piece] = random.Int64N(ceiling + 1)
		}
		bound, _ := table.measure(n, n.prices)
		table.Enough = func(int64) int64 { return bound + 10 }
		dropped, kept := table.discard(n), uint(0)
		for _, o := range n.options {
			kept |= 1 << o.Cell
		}
		for choice := range uint(1) << len(table.Columns) {
			if bits.OnesCount(choice) != table.Count || slices.ContainsFunc(sets[1:], func(set uint) bool { return set&choice == 0 }) {
				continue
			}
			// The relaxation's own cost of the choice, which is no more than the true one.
			relaxed := Sum(n.prices)
			for j, c := range table.Columns {
				relaxed -= int64(choice>>j&1) * c.Gain(n.prices)
			}
			if relaxed > costOf(table, choice) || relaxed < bound || choice&^kept != 0 && relaxed < dropped {
				t.Fatalf("round %d: %b costs %d, relaxed %d; the bound is %d, and outside %b %d", round, choice, costOf(table, choice), relaxed, bound, kept, dropped)
			}
		}
	}
}
