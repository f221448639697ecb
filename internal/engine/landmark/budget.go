package landmark

import (
	"errors"

	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/grid"
)

// Work is counted in steps, of which a wave takes about one for each square. The
// counts only decide what to do next, so they need not be precise.

var errOverBudget = errors.New("the bounds do not bite")

// liftsPerStep is how many squads the kernel serves in the time of a step.
var liftsPerStep = [...]int{simd.Portable: 4, simd.AVX2: 16, simd.AVX512: 20}

// searchSteps allows for a wave's passing over tiles that are all wall.
func searchSteps(b *grid.Board) int { return min(b.Cells(), 2*b.OpenCells()) }

func (n *narrower) budgetSteps() int { return n.Budget * n.searchSteps }

// readSteps is the cost of reading that many squares from a search.
func (n *narrower) readSteps(points int) int { return min(16*points, 4*n.Problem.Board.Cells()) }

// priceSteps is the cost of pricing one candidate.
func (n *narrower) priceSteps() (steps int) {
	for _, c := range n.crowds {
		steps += n.searchSteps + n.readSteps(len(c.squads)) + n.readSteps(len(n.at))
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

// room returns how many more landmarks each crowd may have: all together
// they take at most 28 bytes a square and 48 a squad, which garbage may double.
func (n *narrower) room() int {
	spare, oneMoreEach := 28*n.Problem.Board.Cells(), 0
	for _, c := range n.crowds {
		spare, oneMoreEach = spare+48*len(c.squads), oneMoreEach+2*(len(c.squads)+len(n.at))
		for _, mark := range c.landmarks {
			spare -= 2 * (len(c.squads) + cap(mark.toCandidate))
		}
	}
	return spare / oneMoreEach
}
