// Package sites chooses several sites so that the pieces pay least when each goes to its nearest, and
// proves how close to the best the choice is.
//
// The proof is that of package median, which needs only each square's gain at some prices. A survey works
// those gains out for the whole board, by searching from the pieces. So only a small pool of squares is
// ever in a table, and memory never holds pieces × squares.
package sites

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/muster/internal/engine/sites/median"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// A Question asks for Count new sites. The candidates are the task's MeetAt, and there must be enough of
// them.
type Question struct {
	Count    int // at least 1
	Existing []grid.Point

	// Under Coverage a piece pays its weight if its journey takes longer than Within, and else nothing.
	Coverage bool
	Within   int64

	// The search ends when the cost is proved to be within the fraction Gap of the best. It also ends
	// after a set amount of work if Limited is set, and after Time unless that is 0. A single new site is
	// always solved exactly.
	Gap     float64
	Limited bool
	Time    time.Duration

	Report func(cost, bound int64) // may be nil
	Tuning
}

// Tuning lets tests use small sizes. If it is zero, the sizes are chosen to suit the question.
type Tuning struct {
	Batch    int   // how many squares join the pool at once
	Searches int   // in the coarsest survey
	FreeWork int64 // until this much work is done, Gap is ignored and the proof is exact
	Work     int64 // the work after which a Limited search ends
}

// An Answer is the new sites, in reading order. No others cost less than Bound. If no choice
// serves every piece, both are Never, and the sites serve as much weight as could be found.
type Answer struct {
	Sites       []grid.Point
	Cost, Bound int64
}

// MaxCost is about the greatest total that can be found, and MaxEntries limits the costs that
// the pool holds, at 12 bytes each.
const (
	MaxCost    = median.MaxTotal / 4
	MaxEntries = 24 << 20
)

var (
	// ErrTooLarge means that the cost is past MaxCost.
	ErrTooLarge = errors.New("the cost is too large")

	// ErrNoRoom means that a proof would need more than MaxEntries.
	ErrNoRoom = errors.New("the squares still in question do not fit in the pool")
)

// Solve answers a question. The task's region must be the whole board. If memory runs out before the gap is
// reached, there is no error, and the bound shows how close the answer is.
func Solve(t *task.Task, q Question) (Answer, error) {
	deadline := time.Now().Add(q.Time)
	s := newSolver(t, q)
	if err := t.Err(); err != nil {
		return Answer{}, err
	}
	if !q.Coverage && slices.Contains(s.toBest, grid.Never) {
		// Whether every piece can reach some site is a question of coverage. Any bound above 0 proves that
		// some piece cannot.
		serving, err := Solve(t, Question{Count: q.Count, Existing: q.Existing, Coverage: true, Within: grid.TooLarge, Gap: 1, Tuning: q.Tuning})
		if err == nil && serving.Cost > 0 && serving.Bound == 0 {
			err = ErrNoRoom
		}
		if err != nil || serving.Cost > 0 {
			return Answer{serving.Sites, grid.Never, grid.Never}, err
		}
		s.try(serving.Sites)
	}
	fits := true
	switch s.divideUnits(); {
	case q.Count == 1:
		s.solveOne()
	case s.least > 0:
		s.Task = t.Stage(0, 1)
		if q.Time > 0 {
			ctx, cancel := context.WithDeadline(t, deadline)
			defer cancel()
			s.Context = ctx
		}
		fits = s.solveSeveral()
	}
	if t.Err() != nil {
		return Answer{}, t.Err()
	} else if !fits || s.least > median.MaxTotal {
		return Answer{}, ErrTooLarge
	}
	slices.SortFunc(s.best, func(a, b grid.Point) int { return t.Cell(a) - t.Cell(b) })
	return Answer{s.best, s.least / s.parts, grid.Moves(s.bound, s.parts)}, nil
}
