package landmark

import "example.com/muster/internal/grid"

// sift drops candidates wholesale, for as long as that is cheaper than leaving
// them to settle, or while settling them would strain the budget.
func (n *narrower) sift() error {
	const patience, fewLandmarks = 6, farLandmarks / 4
	if n.room() < 2 {
		return errOverBudget
	}
	// The fewer the candidates, the less a landmark costs: so start with a few.
	for far, losses := fewLandmarks, 0; len(n.at) > firstLandmarks && n.spent < n.budgetSteps()/2; far = min(2*far, farLandmarks) {
		if losses >= patience && n.settleSteps(len(n.at)) < n.budgetSteps()/4 {
			break
		}
		if err := n.spreadLandmarks(min(far, n.crowds[0].far+n.room())); err != nil {
			return err
		}
		left, spent := len(n.at), n.spent
		if err := n.round(); err != nil {
			return err
		}
		if losses++; n.settleSteps(left-len(n.at)) > n.spent-spent {
			losses = max(0, losses-2)
		}
		n.crew.Stage(0, 0.3).Progress(n.spent, n.spent+min(n.budgetSteps()/2, n.settleSteps(len(n.at))))
	}
	return nil
}

// round prices the most promising candidates, and raises all the bounds with the
// landmarks that suit the pieces best as seen from those.
func (n *narrower) round() error {
	pivots := n.promising(min(n.crew.Threads, 4))
	if len(n.priced) == 0 {
		pivots = []int{n.nearest(n.crowds[0].centre())}
	}
	pricings, estimates := make([]pricing, len(pivots)), make([]estimate, len(pivots))
	err := n.crew.Each(len(pivots), func(worker, i int) (err error) {
		for _, c := range n.crowds {
			estimates[i] = c.estimate(estimates[i], pivots[i], &n.scratch[worker])
		}
		pricings[i], err = n.price(worker, pivots[i])
		return err
	})
	if err != nil {
		return err
	}
	if err := n.raise(n.crew, n.Problem.Board, n.Costs, estimates); err != nil {
		return err
	}
	for i, pivot := range pivots {
		n.bound[pivot] = grid.Never
		for _, part := range estimates[i] {
			n.spent += part.steps + 2*len(n.at)
		}
		if err := n.note(pricings[i], 2*farLandmarks); err != nil {
			return err
		}
	}
	return n.drop(func(i int) bool { return !n.mayWin(i, n.bound[i]) })
}
