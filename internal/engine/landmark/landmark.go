// Package landmark finds the least total of a crowd by searching from squares
// instead of from pieces.
//
// Distances are symmetric, so one search from a square prices it for every piece
// of a kind. That square L is then a landmark, which bounds all the others:
// d(piece, v) >= |d(L, piece) - d(L, v)|. A candidate is dropped once its bound
// cannot beat the best so far. Coarse bounds, shared by all, sift out most of the
// board; each survivor then gets a bound of its own, and few still need a search.
package landmark

import (
	"slices"
	"sync"

	"example.com/muster/internal/engine/ride"
	"example.com/muster/internal/engine/survey"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// A Task is what Narrow works on.
type Task struct {
	Problem  *grid.Problem
	Surveyor *survey.Surveyor
	Crowds   [][]grid.Squad // the ordered squads of one kind each

	// Costs has what all the other pieces cost at each cell.
	Costs []int64

	// Passenger adds its toll to a square's total. It is nil if there is none.
	Passenger *ride.Pricer

	// Budget is how many searches to spend, or their time, before sweeping instead.
	Budget int
}

type narrower struct {
	Task
	crew        *workers.Pool
	crowds      []*crowd
	scratch     []scratch // by worker
	searchSteps int
	candidates

	mu       sync.Mutex    // guards these and the crowds' landmarks, while settling
	priced   []grid.Answer // exact, without the toll
	cheapest int64         // of those
	best     grid.Answer   // with the toll
	spent    int           // in steps
}

// Narrow adds the crowds' total to Costs at every cell that may be the answer. It
// may set the others to Never.
func Narrow(c *workers.Pool, task Task) error {
	n := &narrower{Task: task, crew: c, cheapest: grid.Never, best: grid.Impossible, scratch: make([]scratch, c.Threads)}
	n.searchSteps = searchSteps(task.Problem.Board)
	n.list(task.Problem.Board, task.Costs)
	for _, step := range []func() error{n.gather, n.sift, n.settle} {
		if err := step(); err == errOverBudget {
			n.crowds, n.candidates = nil, candidates{}
			return n.Surveyor.Sweep(c.Stage(0.5, 1), slices.Concat(n.Crowds...), n.Costs)
		} else if err != nil {
			return err
		}
	}
	for cell := range n.Costs {
		n.Costs[cell] = grid.Never
	}
	for _, answer := range n.priced {
		n.Costs[n.Problem.Board.Cell(answer.At)] = answer.Cost
	}
	return nil
}

// A pricing is a candidate's exact total, and the candidate as a landmark for
// each crowd.
type pricing struct {
	grid.Answer
	marks []landmark
}

func (n *narrower) price(worker, candidate int) (pricing, error) {
	p, at := n.Problem, n.at[candidate]
	result := pricing{Answer: grid.Answer{Cost: n.Costs[p.Board.Cell(at)], At: at}}
	for _, c := range n.crowds {
		jumps, err := n.search(worker, c, at)
		if err != nil {
			return result, err
		}
		result.Cost += total(c.weights, jumps)
		result.marks = append(result.marks, n.landmark(worker, jumps))
	}
	return result, nil
}

// note keeps a priced square, and makes it a landmark. A toll is dear, so only new
// lows get one.
func (n *narrower) note(p pricing, landmarksAllowed int) (err error) {
	n.priced, n.spent = append(n.priced, p.Answer), n.spent+n.priceSteps()
	full := n.room() < 1
	for k, c := range n.crowds {
		c.remember(p.marks[k], full || len(c.landmarks) >= landmarksAllowed)
	}
	if p.Cost >= n.cheapest {
		return nil
	}
	if n.cheapest = p.Cost; n.Passenger != nil {
		p.Answer, err = n.Passenger.Price(p.Answer)
	}
	if p.Beats(n.best) {
		n.best = p.Answer
	}
	return err
}

// mayWin reports whether a candidate with that bound may beat the best so far.
func (n *narrower) mayWin(candidate int, bound int64) bool {
	least := grid.Answer{Cost: bound, At: n.at[candidate]}
	if n.Passenger != nil {
		least = n.Passenger.AtLeast(least)
	}
	return least.Cost != grid.Never && least.Beats(n.best)
}
