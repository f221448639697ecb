package median

import (
	"cmp"
	"math"
	"slices"

	"example.com/muster/internal/grid"
)

// Branch searches until it has proved its best choice good enough, and returns the bound.
func (t *Table) Branch() int64 {
	bound := t.branch(t.root(), 0)
	return min(bound, t.Cost)
}

// branch returns a bound on those choices in a node that beat the best found, given one such bound. It splits
// off and solves one part after another, until the rest of the node can be ruled out.
func (t *Table) branch(n *node, rest int64) int64 {
	for done := int64(grid.Never); ; { // a bound on what has been split off
		if rest = max(rest, t.tune(n, branchStep, t.Enough(t.Cost))); rest >= t.Enough(t.Cost) || !t.Spend(0) {
			return min(done, rest)
		}
		likely := n.columns(likelyShare)
		t.improve(t.greedy(likely, n.prices), likely)
		if done = min(done, t.discard(n)); len(n.options) <= t.Count {
			t.improve(n.columns(0), nil)
			return done
		}
		done = min(done, t.branch(t.split(n), rest))
	}
}

// discard drops the columns that cannot be in a good enough choice, and returns a bound on the choices
// that contain them. Forcing a column in raises the bound by how much less it gains than the column that
// it displaces.
func (t *Table) discard(n *node) (least int64) {
	bound, counted := t.measure(n, n.prices)
	least, enough := grid.Never, t.Enough(t.Cost)
	n.options = slices.DeleteFunc(n.options, func(o option) bool {
		if o.set == 0 && n.sets == t.Count {
			return true
		}
		with := bound + max(0, min(counted[0], counted[o.set])-o.gain)
		if with >= enough {
			least = min(least, with)
		}
		return with >= enough
	})
	return least
}

// split picks some columns, returns a node for the choices that have one of them, and leaves n the choices
// that have none. They are an undecided column and others like it, since forbidding a single square would
// only move its site next door. They come from one set, and are never the whole set.
func (t *Table) split(n *node) *node {
	sizes := make([]int, n.sets+1)
	for _, o := range n.options {
		sizes[o.set]++
	}
	doubt := func(o option) float64 {
		if o.set > 0 && sizes[o.set] == 1 {
			return -1
		}
		return float64(o.gain+1) * max(1e-6, min(o.share, 3*(1-o.share)))
	}
	pivot := slices.MaxFunc(n.options, func(a, b option) int { return cmp.Compare(doubt(a), doubt(b)) })

	// A column is like the pivot if little of its gain is left once the pivot is open.
	paid, left := slices.Clone(n.prices), map[*Column]float64{}
	pivot.lower(paid)
	for _, o := range n.options {
		if left[o.Column] = math.Inf(1); o.set == pivot.set {
			left[o.Column] = float64(o.Gain(paid)+1) / float64(o.gain+1)
		}
	}
	left[pivot.Column] = -1
	slices.SortStableFunc(n.options, func(a, b option) int { return cmp.Compare(left[a.Column], left[b.Column]) })
	alike := 1
	for share := pivot.share; alike < sizes[pivot.set]-1 && left[n.options[alike].Column] < 0.5; alike++ {
		if share += n.options[alike].share; share > max(0.65, pivot.share+0.1) {
			break // both branches should change the shares
		}
	}

	with, set := &node{options: slices.Clone(n.options), sets: n.sets, prices: slices.Clone(n.prices)}, pivot.set
	if set == 0 {
		with.sets++
		set = with.sets
	}
	for i := range sizes[pivot.set] {
		if with.options[i].set = 0; i < alike {
			with.options[i].set = set
		}
	}
	n.options = n.options[alike:]
	return with
}
