// Package engine chooses the method that suits a problem. All are exact, and each
// has a package below this one.
package engine

import (
	"context"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/infeasible"
	"example.com/muster/internal/engine/plane"
	"example.com/muster/internal/engine/rank"
	"example.com/muster/internal/engine/route"
	"example.com/muster/internal/engine/table"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// Methods is a set of ways to solve.
type Methods uint8

// The methods.
const (
	Table Methods = 1 << iota // cached rows, on small uniform boards
	Plane                     // boxes and formulas, on uniform boards
	Local                     // searches in a region round the pieces
	Sweep                     // a search of the board from each piece
	Prune                     // searches to squares, chosen by landmarks or witnesses
)

// Settings are a caller's choices. None of them changes the answer.
type Settings struct {
	Threads  int
	Progress func(float64)

	// Tests set these to force a method, a kernel or a budget. If the method does not fit, Sweep is used.
	Method Methods
	Kernel field.Kernels
	Budget int // of Prune, in searches
}

// allows reports whether a method may run.
func (s *Settings) allows(m Methods) bool { return s.Method == 0 || s.Method == m }

// A Solver owns the buffers of one call at a time. Its zero value is ready, and it
// must not be copied.
type Solver struct {
	ctx      context.Context
	problem  *grid.Problem
	settings Settings
	ran      Methods

	pool    workers.Pool
	groups  grid.Groups
	scratch task.Scratch
	tasks   [2]task.Task // under the problem's objective, and under the other
	exact   [2]rank.Exact
	picker  rank.Picker
	finder  infeasible.Finder
	planner route.Planner
}

// A Result lasts until the solver's next call. It has choices, or else a reason.
type Result struct {
	Choices []rank.Choice
	Reason  infeasible.Reason
}

// Ran returns the methods used by the last solve, and the kernels used since the last call of Ran.
func (s *Solver) Ran() (Methods, field.Kernels) { return s.ran, s.scratch.TakeKernels() }

// ByTable solves a small uniform board, and reports false for any other problem. The cost is Never if the
// pieces cannot meet. It is separate from Best because such boards come in large batches, where every
// extra call is measurable.
func (s *Solver) ByTable(ctx context.Context, p *grid.Problem, settings *Settings) (grid.Answer, bool) {
	if s.ran = Table; !settings.allows(Table) {
		return grid.Impossible, false
	}
	return table.Solve(ctx, p)
}

// Explain returns the reason why a problem is impossible.
func (s *Solver) Explain(ctx context.Context, p *grid.Problem) (Result, error) {
	s.begin(ctx, p, Settings{Threads: 1})
	return s.explain()
}

// Best returns the best squares. Only rank.One may be asked of a board too large to search.
func (s *Solver) Best(ctx context.Context, p *grid.Problem, goal rank.Goal, settings Settings) (Result, error) {
	s.ran = 0
	byPlane := goal == rank.One && !p.Weighted && settings.allows(Plane) && plane.Fits(p) && (settings.Method == Plane || plane.Pays(p))
	if !byPlane || len(p.Pieces) <= squad {
		s.begin(ctx, p, settings)
		if result, err := s.local(goal, byPlane); err != errNotLocal {
			return result, err
		}
	}
	if byPlane {
		s.ran = Plane
		answer, err := plane.Solve(workers.New(ctx, settings.threadsFor(p, p.Board.Rect()), settings.Progress), p)
		s.picker.Choices = append(s.picker.Choices[:0], rank.Choice{Answer: answer})
		return Result{Choices: s.picker.Choices}, err
	}
	s.groups.Merge(p)
	t := s.cover(p.Board.Rect())
	if reason, err := infeasible.Split(t); reason.Cause != infeasible.None || err != nil {
		return Result{Reason: reason}, err
	}
	if err := s.pick(goal); err != nil || len(s.picker.Choices) > 0 {
		return Result{Choices: s.picker.Choices}, err
	}
	return s.explain()
}

func (s *Solver) explain() (Result, error) {
	reason, err := s.finder.Find(s.cover(s.problem.Board.Rect()))
	return Result{Reason: reason}, err
}

// Costs returns the cost of meeting on each cell of a region of the whole board. The
// caller may keep them.
func (s *Solver) Costs(ctx context.Context, p *grid.Problem, settings Settings) (field.Region, []int64, error) {
	settings.Threads = settings.threadsFor(p, p.Board.Rect()) // while the method is still unforced
	settings.Method, s.ran = Sweep, 0
	s.begin(ctx, p, settings)
	s.groups.Merge(p)
	t := s.cover(p.Board.Rect())
	r, err := s.ranking(0, rank.One)
	if err == nil {
		err = r.All()
	}
	if err != nil {
		return t.Region, nil, err
	}
	costs := r.Bounds()
	s.exact[0].Costs = nil
	if len(p.Pieces) == 0 { // then no search has met the walls
		for cell := range p.Board.Cells() {
			if at := p.Board.Point(cell); p.Board.Wall(at) {
				costs[t.Cell(at)] = grid.Never
			}
		}
	}
	return t.Region, costs, nil
}

// Plan returns a cheapest plan for a goal, which lasts until the next call.
func (s *Solver) Plan(ctx context.Context, p *grid.Problem, goal route.Goal, maxJumps int, settings Settings) (*route.Plan, error) {
	settings.Threads = 1
	s.begin(ctx, p, settings)
	if p.Passenger != nil {
		s.groups.Merge(p)
	}
	for rect := range s.regions(s.groups.Bounds.Union(grid.RectOf(goal.Meet))) {
		if err := s.planner.To(s.cover(rect), goal, maxJumps); err != route.ErrSmallRegion {
			return &s.planner.Plan, err
		}
	}
	return &s.planner.Plan, s.planner.To(s.cover(p.Board.Rect()), goal, maxJumps)
}

// Release drops the references to the last call's arguments, and keeps the buffers.
func (s *Solver) Release() {
	if s.ctx != nil {
		s.ctx, s.problem, s.settings, s.pool = nil, nil, Settings{}, workers.Pool{}
	}
}

func (s *Solver) begin(ctx context.Context, p *grid.Problem, settings Settings) {
	s.ctx, s.problem, s.settings = ctx, p, settings
	s.groups.Sort(p)
}

const (
	// soloWork is the squares times pieces below which a second thread is not worth waking.
	soloWork = 1 << 18

	// workerBytes is the most that a worker takes for each square.
	workerBytes = 48
)

func (s *Settings) threadsFor(p *grid.Problem, rect grid.Rect) int {
	if s.Method == 0 && float64(rect.Area())*float64(len(p.Pieces)) < soloWork {
		return 1
	}
	return s.Threads
}

// cover readies the tasks for searching a rectangle, and returns the first.
func (s *Solver) cover(rect grid.Rect) *task.Task {
	p := s.problem
	enclosed, report := rect == p.Board.Rect(), s.settings.Progress
	if !enclosed {
		report = nil // a larger region may follow, and progress must not go back
	}
	s.pool.Reset(s.ctx, s.settings.threadsFor(p, rect), report)
	s.pool.Within(workerBytes * rect.Area())
	reach, _ := s.reach()
	s.tasks[0] = task.Task{Pool: &s.pool, Problem: *p, Region: field.NewRegion(rect, reach), Groups: s.groups.List, Enclosed: enclosed, Scratch: &s.scratch}
	s.tasks[1] = s.tasks[0]
	s.tasks[1].Makespan = !p.Makespan
	s.tasks[0].Prepare(s.settings.Kernel)
	return &s.tasks[0]
}

// reach is Kind.Reach for all the pieces.
func (s *Solver) reach() (longest int, slides bool) {
	longest = 1
	if passenger := s.problem.Passenger; passenger != nil {
		longest, slides = passenger.Kind.Reach()
	}
	for i := range s.groups.List {
		reach, slider := s.groups.List[i].Kind.Reach()
		longest, slides = max(longest, reach), slides || slider
	}
	return longest, slides
}
