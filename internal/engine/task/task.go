// Package task holds what every solving method works with: a problem with one objective, the region to
// search, and a field for each worker.
package task

import (
	"iter"
	"sync/atomic"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// A Task is a problem ready for searching.
type Task struct {
	*workers.Pool
	grid.Problem
	field.Region
	Groups []grid.Group

	// Enclosed means that routes outside the region need not be considered. If it is false, a sweep returns
	// lower bounds that allow for them.
	Enclosed bool

	*Scratch
}

// Stage returns a copy of t whose progress reports cover only the given fractions of the whole.
func (t Task) Stage(from, to float64) *Task {
	t.Pool = t.Pool.Stage(from, to)
	return &t
}

// Scratch holds the workers' buffers, from one problem to the next.
type Scratch struct {
	fields []*field.Field
	shared field.Shared
	totals []field.Totals
	spare  [][]int64 // the costs of every worker but the first

	// These describe the sweep under way. The functions are kept because making a method value allocates.
	task           *Task
	searches       []search
	done           atomic.Int64
	search, finish func(worker, i int) error
}

// A search serves the starts of a group on one square, or a batch of them.
type search struct {
	group  *grid.Group
	starts []grid.Start
	batch  bool
}

// Prepare readies a field for each of the task's workers. forced is for tests.
func (t *Task) Prepare(forced field.Kernels) {
	for len(t.fields) < t.Threads {
		t.fields, t.totals, t.spare = append(t.fields, field.New(&t.shared)), append(t.totals, field.Totals{}), append(t.spare, nil)
	}
	for _, f := range t.fields[:t.Threads] {
		f.Forced = forced
		f.SetRegion(t.Region)
	}
}

func (s *Scratch) Field(worker int) *field.Field { return s.fields[worker] }

// TakeKernels returns the kernels that have run since it was last called.
func (s *Scratch) TakeKernels() (ran field.Kernels) {
	for _, f := range s.fields {
		ran, f.Ran = ran|f.Ran, 0
	}
	return ran
}

// Search answers a query on a worker's field, and returns that field. If the context ends, the search reaches
// nothing. So a method can go on as if all were well, provided that it asks Err before it reports a result.
func (t *Task) Search(worker int, q field.Query) *field.Field {
	return t.emptyAfter(t.fields[worker].Fill(t, q), worker, q.Mover)
}

// From is Search outward from one square, for the first worker.
func (t *Task) From(m grid.Mover, origin grid.Point) *field.Field {
	return t.emptyAfter(t.fields[0].From(t, m, origin), 0, m)
}

// To is Search inward to one square, for the first worker.
func (t *Task) To(m grid.Mover, goal grid.Point) *field.Field {
	return t.emptyAfter(t.fields[0].To(t, m, goal), 0, m)
}

func (t *Task) emptyAfter(err error, worker int, m grid.Mover) *field.Field {
	if err != nil {
		_ = t.fields[worker].Fill(t, field.Query{Mover: m}) // the same error again
	}
	return t.fields[worker]
}

// Until yields pointers to the items of a list, until the task's context ends.
func Until[T any](t *Task, list []T) iter.Seq2[int, *T] {
	return func(yield func(int, *T) bool) {
		for i := 0; i < len(list) && t.Err() == nil && yield(i, &list[i]); {
			i++
		}
	}
}

// Leaving returns a lower bound on the cost of any plan in which a route leaves the region. It takes one
// search for each group.
func (t *Task) Leaving() (int64, error) {
	least := int64(grid.Never)
	if t.Passenger != nil {
		least = grid.Time(t.From(t.Mover(t.Passenger), t.Passenger.At).Beyond(), t.Speed(t.Passenger))
	}
	for _, g := range Until(t, t.Groups) {
		beyond := t.Search(0, field.Query{Mover: g.Mover, Sources: Sources(g.Starts), Bound: grid.Never}).Beyond()
		for _, s := range g.Starts {
			least = min(least, grid.Time(beyond, s.Speed))
		}
	}
	return least, t.Err()
}

// Sources returns the squares of some starts, to search from them all at once.
func Sources(starts []grid.Start) []grid.Source {
	sources := make([]grid.Source, len(starts))
	for i, s := range starts {
		sources[i].At = s.At
	}
	return sources
}
