// Package field is the one search that all the methods share: from some squares, or
// to them, for any mover. It chooses among five kernels, which give the same distances.
//
//	wave      jumps that all cost 1, by short leapers; a bit a square (package wave)
//	slides    jumps that all cost 1, by rooks, bishops and queens; a bit a square
//	queue     jumps that all cost 1, by any leaper; breadth-first search
//	blocks    kings, wazirs and hexes on terrain; 8×8 squares at a time
//	buckets   anything; Dijkstra's search
//
// A kernel reads a graph and writes labels. All else that it needs is its own.
package field

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/muster/internal/engine/wave"
	"example.com/muster/internal/grid"
)

// A Query asks for the distance of every square from the nearest source.
type Query struct {
	Mover   grid.Mover
	Sources []grid.Source // on open squares of the region; Fill may reorder them
	Inward  bool          // the distance to the sources, not from them
	Bound   int64         // farther squares count as unreached; Never for no bound

	// Ceiling, unless nil, gives each cell a distance at which the search may stop there. A distance is
	// exact if some best route stays below the ceiling all the way. Otherwise it may be too great.
	Ceiling []int64
}

// headStart returns the greatest starting distance. The sources must be sorted.
func (q *Query) headStart() int64 { return q.Sources[len(q.Sources)-1].Distance }

// countsJumps reports whether a kernel that only counts jumps, and knows those rules, can answer the
// query.
func (q *Query) countsJumps(known grid.Rules) bool {
	return q.Mover.NeedsOnly(known) && q.Ceiling == nil && q.headStart() < math.MaxInt32/2
}

// A kernel is one way to search. It is given at least one source, and the sources are sorted by distance.
type kernel interface {
	supports(g *graph, q *Query) bool
	search(ctx context.Context, g *graph, q *Query, out *labels) error
}

// Kernels is a set of kernels.
type Kernels uint8

// The kernels, fastest first.
const (
	Wave Kernels = 1 << iota
	Slides
	Queue
	Blocks
	Buckets
)

// A Field holds the result of one search, and the buffers for the next. It is for
// one goroutine, and its zero value is ready for SetRegion.
type Field struct {
	// Forced is set by tests, to use a kernel wherever it can run, however slowly. Ran collects the
	// kernels that have run.
	Forced, Ran Kernels

	graph
	labels
	query  Query // the last query
	source [1]grid.Source
	holds  bool // the labels still hold the whole answer to query, a search from source

	waves    waves
	slides   slides
	queue    queue
	blocks   blocks
	dijkstra dijkstra

	batch   batch
	lanes   lanes
	fromRim fromRim
	ways    ways
	table   []int64 // see addLabels
}

// New returns a field that shares its prices with the other fields made with the same Shared.
func New(shared *Shared) *Field { return &Field{blocks: blocks{shared: shared}} }

// stopCheck is about how many jumps are tried between looks at the context.
const stopCheck = 1 << 19

// SetRegion chooses the part of the board to search, and forgets the last search.
func (f *Field) SetRegion(region Region) {
	f.forget(&f.Region)
	f.Region, f.holds = region, false
}

// From searches outward from one square.
func (f *Field) From(ctx context.Context, m grid.Mover, origin grid.Point) error {
	return f.fillOne(ctx, m, origin, false)
}

// To searches inward to one square, which the mover need not be able to stand on.
func (f *Field) To(ctx context.Context, m grid.Mover, goal grid.Point) error {
	return f.fillOne(ctx, m, goal, true)
}

// fillOne searches from or to one square, unless that was the last search.
func (f *Field) fillOne(ctx context.Context, m grid.Mover, at grid.Point, inward bool) error {
	if f.holds && f.query.Mover == m && f.mover == m && f.query.Inward == inward && f.source[0].At == at {
		return nil
	}
	err := f.Fill(ctx, f.queryOf(m, at, inward))
	f.holds = err == nil
	return err
}

func (f *Field) queryOf(m grid.Mover, at grid.Point, inward bool) Query {
	q := Query{Mover: m, Inward: inward, Bound: grid.Never}
	if f.source[0] = (grid.Source{At: at}); m.Open(at) {
		q.Sources = f.source[:]
	}
	return q
}

// Fill answers a query. It fails only if the context ends, and the field can still be used afterwards.
func (f *Field) Fill(ctx context.Context, q Query) error {
	f.accept(q)
	if err := ctx.Err(); err != nil || len(q.Sources) == 0 {
		f.begin(&f.Region, false, 1)
		f.reached = grid.Rect{}
		return err
	}
	for {
		if err := f.choose().search(ctx, &f.graph, &f.query, &f.labels); err != wave.ErrThin {
			return err
		}
	}
}

// accept forgets the last search, and readies the next.
func (f *Field) accept(q Query) {
	f.forget(&f.Region)
	f.load(q.Mover)
	f.ways.leaps = f.ways.leaps[:0]
	f.query, f.holds, f.waves.persist = q, false, f.Forced == Wave
	slices.SortFunc(q.Sources, func(a, b grid.Source) int { return cmp.Compare(a.Distance, b.Distance) })
}

// choose returns the fastest kernel that can answer the query.
func (f *Field) choose() (chosen kernel) {
	var name Kernels
	for i, k := range [...]kernel{&f.waves, &f.slides, &f.queue, &f.blocks, &f.dijkstra} {
		if (chosen == nil || f.Forced == 1<<i) && k.supports(&f.graph, &f.query) {
			chosen, name = k, 1<<i
		}
	}
	f.Ran |= name
	return chosen
}

// Distance is At for any square, in the region or not.
func (f *Field) Distance(p grid.Point) int64 {
	if !f.Contains(p) {
		return grid.Never
	}
	return f.At(f.Cell(p))
}
