package landmark

import (
	"errors"

	"example.com/muster/internal/engine/simd"
)

// Work is counted in steps, of which a wave takes about one for each square. The
// counts only decide what to do next, so they need not be precise.

var errOverBudget = errors.New("the bounds do not bite")

// liftsPerStep is how many squads the kernel serves in the time of a step.
var liftsPerStep = [...]int{simd.Portable: 4, simd.AVX2: 16, simd.AVX512: 20}

func (n *narrower) searchSteps() int { return n.Problem.Board.Cells() }

func (n *narrower) budgetSteps() int { return n.Budget * n.searchSteps() }

// readSteps is the cost of reading that many squares from a search.
func (n *narrower) readSteps(points int) int { return min(16*points, 4*n.searchSteps()) }

// priceSteps is the cost of pricing one candidate.
func (n *narrower) priceSteps() (steps int) {
	for _, c := range n.crowds {
		steps += n.searchSteps() + n.readSteps(len(c.squads)) + n.readSteps(len(n.at))
	}
	return steps
}

// boundSteps is the cost of giving one candidate a bound of its own, from that
// many landmarks.
func (n *narrower) boundSteps(landmarks int) (steps int) {
	for _, c := range n.crowds {
		steps += 4096 + len(c.squads)*landmarks/liftsPerStep[simd.Active]
	}
	return steps
}

func (n *narrower) settleSteps(candidates int) int { return candidates * n.boundSteps(firstLandmarks) }

// landmarksAffordable returns how many landmarks each crowd may have: together
// they take at most 48 bytes a square and 96 a squad.
func (n *narrower) landmarksAffordable() int {
	squads := 0
	for _, c := range n.crowds {
		squads += len(c.squads)
	}
	return (48*n.Problem.Board.Cells() + 96*squads) / (2 * (squads + len(n.crowds)*len(n.at)))
}
