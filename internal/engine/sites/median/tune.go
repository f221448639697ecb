package median

import "slices"

// Prices are tuned by a primal-dual method, after Chambolle and Pock. Each column has a share, its
// fraction of a site. A piece's price rises while the columns that cost it less have shares that add up to
// under 1, and falls while they add up to more. A share grows while its column gains more than the mean.
// Both oscillate about the optimum, so the bound is taken at the mean prices of a round.
//
// Each product is converted before it is added to anything, so that no CPU fuses the two operations and
// rounds differently.
const (
	roundLength = 10

	// A step is the fraction by which a price may move at once. It shrinks when a round closes little of
	// the gap.
	rootStep, branchStep, leastStep = 0.05, 0.01, 0.001

	likelyShare = 1e-2 // a column with at least this share may be in a good choice
)

// Tune looks for a better choice and better prices, and returns a bound. It aims for a higher bound than
// is needed, as adding columns later will lower it.
func (t *Table) Tune() int64 {
	t.improve(t.Chosen, t.Columns)
	for _, c := range t.Chosen {
		c.Share = max(c.Share, likelyShare)
	}
	n, goal := t.root(), t.Cost-(t.Cost-t.Enough(t.Cost))/8
	bound := t.tune(n, rootStep, goal)
	for _, o := range n.options {
		o.Share = o.share
	}
	if bound < goal && t.Spend(0) {
		t.improve(t.greedy(n.columns(likelyShare), n.prices), t.Columns)
	}
	return bound
}

// tune improves a node's prices until its bound reaches a goal or stops rising, and returns that bound.
func (t *Table) tune(n *node, step float64, goal int64) (best int64) {
	pieces := len(n.prices)
	a := ascent{Table: t, sets: n.sets, prices: slices.Clone(n.prices), strides: make([]float32, pieces), served: make([]float32, pieces)}
	a.someShare = min(1e-3, 0.1/float64(len(n.options)))
	bound, counted := t.measure(n, n.prices)
	for best = bound; best < goal && step > leastStep && t.Spend(0); {
		// Skip the columns that have no share and gain much less than those in the bound.
		a.options = a.options[:0]
		for i := range n.options {
			if o := &n.options[i]; o.share > a.someShare || min(counted[0], counted[o.set])-o.gain <= o.gain/50 {
				a.options = append(a.options, o)
			}
		}
		mean, before := a.round(step), bound
		if bound, counted = t.measure(n, mean); bound > best {
			best = bound
			copy(n.prices, mean)
		}
		if float64(bound)-float64(before) <= max(0, float64(t.Cost)-float64(before))/20 {
			step *= 0.6
		}
	}
	return best
}

// An ascent moves the prices, and the shares of some options.
type ascent struct {
	*Table
	options []*option
	sets    int

	someShare float64 // a smaller share is treated as none; all such shares add up to little

	prices  []int64
	mean    []int64
	strides []float32 // by piece: the most that its price moves at once
	served  []float32 // by piece: the shares of the columns that cost it less than its price
}

// round returns the mean prices of some steps.
func (a *ascent) round(step float64) []int64 {
	size := func(piece int32) int64 { return a.prices[piece] + a.Ceilings[piece]/8 + 1 }
	for i := range a.prices {
		a.strides[i] = float32(step) * float32(size(int32(i)))
	}
	work := 2 * len(a.prices)
	for _, o := range a.options {
		mass := int64(1)
		for k, piece := range o.Pieces {
			price := a.prices[piece]
			mass += size(piece) * below(o.Costs[k], price+price/8+1)
		}
		o.mass, o.gain, work = float64(mass), o.Gain(a.prices), work+2*len(o.Pieces)+columnWork
	}
	a.mean = append(a.mean[:0], a.prices...)
	for left := int64(roundLength); left > 0 && a.Spend(work); left-- {
		a.normalise()
		a.movePrices(left)
		a.moveShares(min(1.5/step, 500))
	}
	for i, ceiling := range a.Ceilings { // rounding may have passed these
		a.mean[i] = min(max(a.mean[i], 0), ceiling)
	}
	return a.mean
}

// below returns 1 if a is less than b, and else 0. A branch here could not be predicted.
func below(a, b int64) int64 { return int64(uint64(a-b) >> 63) }

// movePrices moves each price one step. The step is weighted in the mean by how many steps are left in the
// round.
func (a *ascent) movePrices(left int64) {
	for _, o := range a.options {
		if o.share > a.someShare {
			costs, shares := o.Costs[:len(o.Pieces)], [2]float32{0, float32(o.share)}
			for k, piece := range o.Pieces {
				a.served[piece] += shares[below(costs[k], a.prices[piece])]
			}
		}
	}
	for i, before := range a.prices {
		price := min(max(before+int64(a.strides[i]*max(-1, 1-a.served[i])), 0), a.Ceilings[i])
		a.prices[i], a.mean[i], a.served[i] = price, a.mean[i]+(price-before)*left/roundLength, 0
	}
}

// moveShares moves each share one step, using its column's gain extrapolated one step ahead. A column's
// mass is how much its gain changes with the prices, and a greater mass takes smaller steps.
func (a *ascent) moveShares(rate float64) {
	sets := make([]struct{ gain, weight, share float64 }, a.sets+1)
	for _, o := range a.options {
		gain, set := o.Gain(a.prices), &sets[o.set]
		o.next, o.gain = float64(2*gain-o.gain), gain
		set.gain, set.weight, set.share = set.gain+o.share*o.next/o.mass, set.weight+o.share/o.mass, set.share+o.share
	}
	for _, o := range a.options {
		// A set that has only its one required site is compared only with itself.
		set, free := &sets[o.set], &sets[0]
		mean := set.gain / set.weight
		if free.share > likelyShare && (set.share > 1.001 || mean > free.gain/free.weight) {
			mean = free.gain / free.weight
		}
		if lead := rate * (o.next - mean) / o.mass; lead > 0 {
			o.share = min(o.share*(1+min(lead, 1)), 1.1) // a share far above 1 would be slow to come down
		} else {
			o.share /= 1 + min(-lead, 0.3)
		}
	}
}

// normalise scales the shares to Count in all, with at least 1 in each set.
func (a *ascent) normalise() {
	sums := make([]float64, a.sets+1)
	for _, o := range a.options {
		sums[o.set] += o.share
	}
	spare := sums[0]
	for _, sum := range sums[1:] {
		spare += max(0, sum-1)
	}
	scale := float64(a.Count-a.sets) / max(spare, 1e-9)
	for _, o := range a.options {
		if sum := sums[o.set]; o.set == 0 {
			o.share *= scale
		} else {
			o.share *= (1 + float64(max(0, sum-1)*scale)) / sum
		}
		o.share = max(o.share, a.someShare/10) // so that it can grow again
	}
}
