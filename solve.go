package muster

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"example.com/muster/internal/engine"
	"example.com/muster/internal/engine/rank"
	"example.com/muster/internal/grid"
)

// A Solution is the answer to a [Problem].
type Solution struct {
	// Feasible is false if no square can be reached by all the pieces. Then only
	// Reason is set.
	Feasible bool

	// Cost is the least total or makespan, in units; see [Problem.FormatCost]. With no
	// pieces it is 0, and Meet has no meaning.
	Cost int64

	// Meet is the first square of that cost in reading order: least Y, then least X.
	Meet Square

	Reason Reason

	// Then is the square's cost under the second objective, if there are two. Each objective
	// has its own best plan, and with a passenger those may differ.
	Then int64
}

// A Solver keeps its buffers from one call to the next, for a game that asks on every tick. Once they are
// large enough, solving for a few pieces without a passenger on one thread allocates nothing. Each method
// does what the function of the same name does.
//
// The zero Solver is ready to use. It is for one goroutine, and must not be copied.
type Solver struct {
	lowered
	engine engine.Solver
	field  Field
}

// The package's functions take their solvers from this pool, so that they too can reuse buffers.
var solvers = sync.Pool{New: func() any { return new(Solver) }}

func borrow() *Solver { return solvers.Get().(*Solver) }

func (s *Solver) giveBack() {
	s.problem.Board = nil
	s.engine.Release()
	solvers.Put(s)
}

// Solve finds where the pieces should meet. If they cannot meet, the solution says so, and there is no
// error. The errors are those of [Problem.Validate], the context's, and a [*LimitError] for a cost that an
// int64 cannot hold.
//
// It picks the method from the problem. At worst that takes about two searches of the board for each
// piece, and a few more with a passenger. A crowd takes about a hundred searches in all. Pieces that stand
// close together usually search only the squares round them, unless one of them slides.
func Solve(ctx context.Context, p Problem, options ...Option) (Solution, error) {
	s := borrow()
	defer s.giveBack()
	return s.Solve(ctx, p, options...)
}

// Solve is the function [Solve].
func (s *Solver) Solve(ctx context.Context, p Problem, options ...Option) (Solution, error) {
	if err := cmp.Or(s.lower(&p), ctx.Err()); err != nil || len(p.Pieces) == 0 {
		return Solution{Feasible: err == nil}, err
	}
	settings, answer, ok := optionsOf(options).Settings, grid.Impossible, false
	if !p.Objective.hasSecond() {
		answer, ok = s.engine.ByTable(ctx, &s.problem, &settings)
	}
	var result engine.Result
	var err error
	switch {
	case !ok:
		result, err = s.choose(ctx, &p, rank.One, settings)
	case answer.Cost == grid.Never:
		result, err = s.engine.Explain(ctx, &s.problem)
	default:
		return Solution{Feasible: true, Cost: answer.Cost, Meet: squareOf(answer.At)}, nil
	}
	if err != nil {
		return Solution{}, err
	}
	if why := result.Reason; len(result.Choices) == 0 {
		return Solution{Reason: reasonOf(&p, why.Cause, s.index(why.A), s.index(why.B))}, nil
	}
	return solutionOf(result.Choices[0]), nil
}

// Best returns up to k squares, best first. The first is the one that [Solve] gives. Each later one is the
// best that is at least apart from all the earlier ones, in x or in y. It returns none if the pieces
// cannot meet, or if there are no pieces.
//
// It does the work of Solve, and then takes a few passes over the board for each square. Both k and apart
// must be positive. For a k above 1 the board must be within [MaxSquares] and [MaxSide].
func Best(ctx context.Context, p Problem, k, apart int, options ...Option) ([]Solution, error) {
	s := borrow()
	defer s.giveBack()
	return s.Best(ctx, p, k, apart, options...)
}

// Best is the function [Best].
func (s *Solver) Best(ctx context.Context, p Problem, k, apart int, options ...Option) ([]Solution, error) {
	if k < 1 || apart < 1 {
		return nil, fmt.Errorf("the best %d squares, %d apart: both numbers must be positive", k, apart)
	}
	goal, err := rank.One, s.lower(&p)
	if k > 1 && err == nil {
		goal, err = rank.Goal{Count: k, Apart: apart}, p.Board.needSearch("more than the best square")
	}
	if err := cmp.Or(err, ctx.Err()); err != nil || len(p.Pieces) == 0 {
		return nil, err
	}
	result, err := s.choose(ctx, &p, goal, optionsOf(options).Settings)
	var solutions []Solution
	for _, c := range result.Choices {
		solutions = append(solutions, solutionOf(c))
	}
	return solutions, err
}

// choose solves the problem that was last passed to lower. That problem must have pieces.
func (s *Solver) choose(ctx context.Context, p *Problem, goal rank.Goal, settings engine.Settings) (engine.Result, error) {
	goal.TieBreak = p.Objective.hasSecond()
	result, err := s.engine.Best(ctx, &s.problem, goal, settings)
	tooLarge := func(c rank.Choice) bool { return max(c.Cost, c.Then) == grid.TooLarge }
	if err != nil || slices.ContainsFunc(result.Choices, tooLarge) {
		return engine.Result{}, cmp.Or(err, errTooLarge())
	}
	return result, nil
}

func solutionOf(c rank.Choice) Solution {
	return Solution{Feasible: true, Cost: c.Cost, Meet: squareOf(c.At), Then: c.Then}
}
