package landmark

import (
	"cmp"
	"slices"
)

// settle prices or drops every candidate, lowest bound first.
func (n *narrower) settle() error {
	if n.spent+n.settleSteps(len(n.at)) > n.budgetSteps() {
		return errOverBudget
	}
	order := make([]int, len(n.at))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(n.bound[a], n.bound[b]) })
	proofs := slices.Collect(slices.Chunk(make([]proof, n.crew.Threads*len(n.crowds)), len(n.crowds)))
	return n.crew.Each(len(order), func(worker, i int) error {
		n.crew.Stage(0.3, 0.5).Progress(i, len(order))
		if open, err := n.stillOpen(order[i], proofs[worker]); !open {
			return err
		}
		priced, err := n.price(worker, order[i])
		if err != nil {
			return err
		}
		n.mu.Lock()
		defer n.mu.Unlock()
		return n.note(priced, mostLandmarks)
	})
}

// stillOpen reports whether a candidate may win, even by a bound of its own. That
// takes in ever more landmarks, until it is high enough or a search is cheaper.
func (n *narrower) stillOpen(candidate int, proofs []proof) (bool, error) {
	n.mu.Lock()
	for k, c := range n.crowds {
		proofs[k].landmarks = c.landmarks
	}
	n.mu.Unlock()
	for k, c := range n.crowds {
		proofs[k].begin(c, candidate)
	}
	for count := firstLandmarks; ; count *= 2 {
		bound, more := n.Costs[n.Problem.Board.Cell(n.at[candidate])], false
		for k, c := range n.crowds {
			more = proofs[k].takeUpTo(count) || more
			bound += total(c.weights, proofs[k].jumps)
		}
		n.mu.Lock()
		n.spent += n.boundSteps(count)
		open, spent := n.mayWin(candidate, max(bound, n.bound[candidate])), n.spent
		n.mu.Unlock()
		if spent > n.budgetSteps() {
			return false, errOverBudget
		}
		if !open || !more || n.boundSteps(4*count) > n.priceSteps() {
			return open, nil
		}
	}
}

// A proof bounds the jumps from each of a crowd's squads to one candidate, by the
// best for that squad of the landmarks taken so far.
type proof struct {
	landmarks []landmark
	ranks     []uint32 // for each, its distance to the candidate and below that its index
	taken     int
	jumps     []uint16
}

// begin ranks the far landmarks first, and then the others from the nearest.
func (p *proof) begin(c *crowd, candidate int) {
	p.ranks, p.taken = p.ranks[:0], 0
	for l, mark := range p.landmarks {
		p.ranks = append(p.ranks, uint32(mark.toCandidate[candidate])<<16|uint32(l))
	}
	slices.Sort(p.ranks[c.far:])
	p.jumps = append(p.jumps[:0], make([]uint16, len(c.squads))...)
}

// takeUpTo reports whether any landmarks are left after the first count.
func (p *proof) takeUpTo(count int) bool {
	const chunk = 4096 // of bounds, which stay in the nearest cache
	count = min(count, len(p.ranks))
	for first := 0; first < len(p.jumps); first += chunk {
		bounds := p.jumps[first:min(first+chunk, len(p.jumps))]
		for _, rank := range p.ranks[p.taken:count] {
			lift(bounds, p.landmarks[uint16(rank)].toSquad[first:], uint16(rank>>16))
		}
	}
	p.taken = count
	return count < len(p.ranks)
}
