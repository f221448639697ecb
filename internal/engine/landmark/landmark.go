// Package landmark finds the least total of a crowd by searching from squares
// instead of from pieces.
//
// Distances are symmetric, so one search from a square prices it for every piece
// of a kind. That square L is then a landmark, which bounds all the others:
// d(piece, v) >= |d(L, piece) - d(L, v)|. Candidates are priced lowest bound first,
// and dropped once their bound cannot beat the best so far.
package landmark

import (
	"slices"
	"sync/atomic"

	"example.com/muster/internal/engine/crew"
	"example.com/muster/internal/engine/survey"
	"example.com/muster/internal/grid"
)

// A Task is what Narrow works on.
type Task struct {
	Problem  *grid.Problem
	Surveyor *survey.Surveyor
	Crowds   [][]grid.Squad // the ordered squads of one kind each

	// Costs has what all the other pieces cost at each cell.
	Costs []int64

	// Toll adds the passenger's share, if any, to a square's total.
	Toll func(grid.Answer) (grid.Answer, error)

	// Budget is how many searches to spend, or their time, before sweeping instead.
	Budget int
}

type narrower struct {
	Task
	crew   *crew.Crew
	crowds []*crowd
	candidates

	priced   []grid.Answer // exact, without the toll
	cheapest int64         // of those
	best     grid.Answer   // with the toll
	spent    int           // in steps; see searchSteps
	scratch  []scratch     // by worker
}

// Narrow adds the crowds' total to Costs at every cell that may be the answer. It
// may set the others to Never.
func Narrow(c *crew.Crew, task Task) error {
	n := &narrower{Task: task, crew: c, cheapest: grid.Never, best: grid.Impossible, scratch: make([]scratch, c.Threads)}
	n.list(task.Problem.Board, task.Costs)
	if err := n.gather(); err != nil {
		return err
	}
	finished, err := n.run()
	if err != nil {
		return err
	}
	if !finished {
		n.crowds, n.candidates = nil, candidates{}
		return n.Surveyor.Sweep(c.Stage(0.5, 1), slices.Concat(n.Crowds...), n.Costs)
	}
	for cell := range n.Costs {
		n.Costs[cell] = grid.Never
	}
	for _, answer := range n.priced {
		n.Costs[n.Problem.Board.Cell(answer.At)] = answer.Cost
	}
	return nil
}

// Work is counted in steps, of which a wave takes about one for each square.
func (n *narrower) searchSteps() int { return n.Problem.Board.Cells() }

// readSteps is the cost of reading that many squares from a search.
func (n *narrower) readSteps(points int) int { return min(16*points, 4*n.searchSteps()) }

// priceSteps is the cost of pricing one candidate.
func (n *narrower) priceSteps() (steps int) {
	for _, c := range n.crowds {
		steps += n.searchSteps() + n.readSteps(len(c.squads))
	}
	return steps
}

// run prices or drops every candidate, or reports that the budget cannot.
func (n *narrower) run() (finished bool, err error) {
	const fewest, patience = 2 * farLandmarks, 12
	budget := n.Budget * n.searchSteps()
	affordable := func() bool { return len(n.at)*n.priceSteps() <= budget }
	if len(n.at) > fewest {
		if err := n.spreadLandmarks(); err != nil {
			return false, err
		}
	}
	// Rounds go on while they save more pricing than they cost, or while they must.
	for losses := 0; len(n.at) > 0 && n.crowds[0].hasLandmarks() && n.spent < budget/2 && (losses < patience || !affordable()); {
		left, spent := len(n.at), n.spent
		if err := n.round(); err != nil {
			return false, err
		}
		if losses++; (left-len(n.at))*n.priceSteps() > n.spent-spent {
			losses = max(0, losses-2)
		}
		n.crew.Stage(0, 0.5).Progress(n.spent, n.spent+min(budget/2, len(n.at)*n.priceSteps()))
	}
	if !affordable() {
		return false, nil
	}
	return true, n.priceTheRest()
}

// round prices the most promising candidates, and raises all the bounds with the
// landmarks that suit the pieces best as seen from those.
func (n *narrower) round() error {
	pivots := n.promising(min(n.crew.Threads, 4))
	if len(n.priced) == 0 {
		pivots = []int{n.nearest(n.crowds[0].centre())}
	}
	answers, estimates := make([]grid.Answer, len(pivots)), make([]estimate, len(pivots))
	marks := make([][]landmark, len(pivots))
	err := n.crew.Each(len(pivots), func(worker, i int) (err error) {
		marks[i] = make([]landmark, len(n.crowds))
		answers[i], err = n.price(worker, pivots[i], marks[i])
		for _, c := range n.crowds {
			estimates[i] = c.estimate(estimates[i], pivots[i], &n.scratch[worker])
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := n.raise(n.crew, n.Problem.Board, n.Costs, estimates); err != nil {
		return err
	}
	for i, answer := range answers {
		n.bound[pivots[i]] = grid.Never
		n.spent += n.priceSteps() + len(n.crowds)*n.readSteps(len(n.at))
		for _, part := range estimates[i] {
			n.spent += part.steps + 2*len(n.at)
		}
		for k, c := range n.crowds {
			c.remember(marks[i][k], n.columnsAllowed())
		}
		if err := n.note(answer); err != nil {
			return err
		}
	}
	return n.drop(func(i int) bool {
		return n.bound[i] == grid.Never || !(grid.Answer{Cost: n.bound[i], At: n.at[i]}).Beats(n.best)
	})
}

// note keeps a priced square. A toll is dear, so only new lows get one.
func (n *narrower) note(answer grid.Answer) error {
	n.priced = append(n.priced, answer)
	if answer.Cost >= n.cheapest {
		return nil
	}
	n.cheapest = answer.Cost
	answer, err := n.Toll(answer)
	if answer.Beats(n.best) {
		n.best = answer
	}
	return err
}

func (n *narrower) priceTheRest() error {
	answers := make([]grid.Answer, len(n.at))
	var done atomic.Int64
	err := n.crew.Each(len(n.at), func(worker, i int) (err error) {
		answers[i], err = n.price(worker, i, nil)
		n.crew.Stage(0.5, 1).Progress(int(done.Add(1)), len(answers))
		return err
	})
	n.priced = append(n.priced, answers...)
	return err
}

// price returns a candidate's exact total. Unless marks is nil, it fills them
// with the candidate as a landmark for each crowd.
func (n *narrower) price(worker, candidate int, marks []landmark) (grid.Answer, error) {
	p, at := n.Problem, n.at[candidate]
	total := n.Costs[p.Board.Cell(at)]
	for k, c := range n.crowds {
		jumps, err := n.search(worker, c, at)
		if err != nil {
			return grid.Impossible, err
		}
		for i := range c.squads {
			total += p.SquadCost(&c.squads[i], jumps[i])
		}
		if marks != nil {
			marks[k] = n.landmark(worker, jumps)
		}
	}
	return grid.Answer{Cost: total, At: at}, nil
}
