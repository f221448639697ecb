// Package field is the one search that all the methods share: from some squares, or
// to them, for any mover. It chooses among five kernels, which give the same distances.
//
//	wave      jumps that all cost 1, by short leapers; a bit a square (package wave)
//	slides    jumps that all cost 1, by rooks, bishops and queens; a bit a square
//	queue     jumps that all cost 1, by any leaper; breadth-first search
//	tiles     kings, wazirs and hexes on terrain; 8×8 squares in vector registers, or their own buckets
//	buckets   anything; Dijkstra's search with Dial's buckets
package field

import (
	"context"
	"math"
	"slices"

	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/engine/wave"
	"example.com/muster/internal/grid"
)

// A Query asks for the distance of every square from the nearest source.
type Query struct {
	Mover   grid.Mover
	Sources []grid.Source // on open squares of the frame; Fill may reorder them
	Inward  bool          // the distance to the sources, not from them
	Bound   int64         // farther squares count as unreached; Never for no bound
}

// Kernels is a set of kernels.
type Kernels uint8

// The kernels.
const (
	Wave Kernels = 1 << iota
	Slides
	Queue
	Tiles
	Buckets
)

// A Field holds the result of one search, and the buffers for the next. It is for
// one goroutine, and its zero value is ready for SetFrame.
type Field struct {
	// Forced, which is for tests, is a kernel to use wherever it can run, however
	// slowly. Ran collects those that did.
	Forced, Ran Kernels

	graph
	inward bool

	// A square's label is top less its distance, or 0 if it is not reached. So fresh
	// memory needs no filling, and a bound needs no test: it is a lower top.
	narrow  []int32
	wide    []int64
	isWide  bool
	top     int64
	reached grid.Rect // no label outside is set

	source  [1]grid.Source
	order   []int32 // the cells that a queue has reached
	buckets buckets
	tiles   tiles
	slides  slides
	batch   batch
	scanned [][4]int32 // see slideFrom
	wave    wave.Search
	fromRim fromRim
	ways    []int32 // by cell, if Prepare found them: 1 + which leap leads on
	table   []int64
}

// stopCheck is about how many jumps are tried between looks at the context.
const stopCheck = 1 << 19

// SetFrame turns the field to a part of a board, and forgets the last search.
func (f *Field) SetFrame(frame Frame) {
	f.forget()
	f.Frame = frame
}

// forget clears the labels, at the cost of the rectangle that was reached.
func (f *Field) forget() {
	for first, end := range f.Rows(f.reached) {
		if f.isWide {
			clear(f.wide[first:end])
		} else {
			clear(f.narrow[first:end])
		}
	}
	f.reached = grid.Rect{}
}

// From searches outward from one square.
func (f *Field) From(ctx context.Context, m grid.Mover, origin grid.Point) error {
	f.source[0] = grid.Source{At: origin}
	return f.Fill(ctx, Query{m, f.source[:], false, grid.Never})
}

// To searches inward to one square, which the mover need not be able to stand on.
func (f *Field) To(ctx context.Context, m grid.Mover, goal grid.Point) error {
	f.source[0] = grid.Source{At: goal}
	q := Query{m, f.source[:], true, grid.Never}
	if !m.Open(goal) {
		q.Sources = nil
	}
	return f.Fill(ctx, q)
}

// Fill searches. Its only error is the context's, after which the field may be used again.
func (f *Field) Fill(ctx context.Context, q Query) error {
	byWave, err := f.search(ctx, q, func(jumps int32) int64 { return int64(jumps) })
	if byWave && err == nil {
		f.begin(false, f.wave.Top())
		f.reached = f.wave.Unpack(f.narrow[f.first:], f.stride)
	}
	return err
}

// search leaves the value of each distance in the wave, or else sets the labels.
func (f *Field) search(ctx context.Context, q Query, value func(jumps int32) int64) (byWave bool, err error) {
	f.forget()
	f.load(q.Mover)
	f.inward = q.Inward
	if err := ctx.Err(); err != nil || len(q.Sources) == 0 {
		f.begin(false, 1)
		f.reached = grid.Rect{}
		return false, err
	}
	if len(q.Sources) > 1 {
		slices.SortFunc(q.Sources, func(a, b grid.Source) int { return int(min(max(a.Distance-b.Distance, -1), 1)) })
	}
	for {
		kernel := f.choose(&q)
		switch f.Ran |= kernel; kernel {
		case Wave:
			err = f.wave.From(ctx, f.waveLayout(), &q.Mover, q.Sources, q.Bound, f.Forced == Wave, value)
		case Slides:
			err = f.slide(ctx, &q)
		case Queue:
			err = f.breadthFirst(ctx, &q)
		case Tiles:
			if simd.Active == simd.Portable {
				err = f.dijkstraAdjacent(ctx, &q)
			} else {
				err = f.relaxTiles(ctx, &q)
			}
		case Buckets:
			err = f.dijkstra(ctx, &q)
		}
		if err != wave.ErrThin && err != errTooFar {
			return kernel == Wave, err
		}
		f.forget()
		f.gaveUp = append(f.gaveUp, attempt{q.Mover.Kind, kernel})
	}
}

// choose returns the fastest kernel that can answer the query.
func (f *Field) choose(q *Query) Kernels {
	m, able := &q.Mover, Buckets
	if m.Points == 0 && q.Sources[len(q.Sources)-1].Distance < math.MaxInt32/2 {
		switch unit := m.Unit() && m.Board.Layout == grid.Squares; {
		case unit && len(f.leaps[0]) == 0 && f.Width() <= maxSlideWidth:
			able |= Slides
		case unit && len(f.rays) == 0 && wave.Fits(m.Kind):
			able |= Queue | Wave
		case unit && len(f.rays) == 0:
			able |= Queue
		}
		if m.Kind == grid.King || m.Kind == grid.Wazir {
			able |= Tiles
		}
	}
	for _, failed := range f.gaveUp {
		if failed.kind == m.Kind && failed.kernel&f.Forced != Wave {
			able &^= failed.kernel
		}
	}
	if able&f.Forced != 0 {
		able = f.Forced
	} else if min(f.Width(), f.Height()) < 8 || f.Area() < 512 {
		able &^= Wave // its tiles would be mostly margin
	}
	return able & -able
}

// begin readies the labels. Until a kernel knows better, any of them may be set.
func (f *Field) begin(wide bool, top int64) {
	if f.isWide, f.top, f.reached = wide, top, f.Rect; wide {
		f.wide = grid.Resize(f.wide, f.Cells)
	} else {
		f.narrow = grid.Resize(f.narrow, f.Cells)
	}
}

// noteReached narrows reached to some cells, if they are few enough for that to pay.
func (f *Field) noteReached(cells []int32) {
	if len(cells) < f.Cells/16 {
		f.reached = grid.Rect{}
		for _, cell := range cells {
			f.reached = f.reached.Union(grid.RectOf(f.Point(int(cell))))
		}
	}
}

// noteQueued adds some cells to order, for as long as noteReached could use them.
func (f *Field) noteQueued(items []item) {
	for i := 0; i < len(items) && len(f.order) < f.Cells/16; i++ {
		f.order = append(f.order, items[i].index)
	}
}

// Reached returns a rectangle round all the squares that the last search reached.
func (f *Field) Reached() grid.Rect { return f.reached }

// At returns the distance of a cell, or Never.
func (f *Field) At(cell int) int64 {
	var label int64
	if f.isWide {
		label = f.wide[cell]
	} else {
		label = int64(f.narrow[cell])
	}
	if label == 0 {
		return grid.Never
	}
	return f.top - label
}

// Distance is At for any square, in the frame or not.
func (f *Field) Distance(p grid.Point) int64 {
	if !f.Contains(p) {
		return grid.Never
	}
	return f.At(f.Cell(p))
}

// Read fills a list with the distances of the cells from the first on, but with no
// more than limit, each divided by 2^shift.
func (f *Field) Read(to []int32, first int, limit int64, shift uint) {
	if f.isWide || shift > 0 || limit >= f.top {
		for i := range to {
			to[i] = int32(min(f.At(first+i), limit) >> shift)
		}
		return
	}
	for i, label := range f.narrow[first:][:len(to)] {
		to[i] = min(int32(f.top)-label, int32(limit))
	}
}
