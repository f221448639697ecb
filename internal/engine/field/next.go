package field

import (
	"slices"

	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/grid"
)

// ways holds the next step from every cell.
type ways struct {
	leaps []int32 // by cell: 1 + the index of the next leap, or 0; empty unless Prepare filled it
	low   []int32 // the low halves of wide labels
}

// Prepare makes Next quicker, at the cost of a pass over the region. If many is set, it also finds the next
// step from every square at once, provided that vector instructions can do so.
func (f *Field) Prepare(many bool) {
	f.loadPrices()
	w, labels, paid := &f.ways, f.narrow, f.endsPaid(f.query.Inward)
	if _, most := f.board.JumpCosts(); !many || simd.Active == simd.Portable || most >= dearUnits || !f.mover.NeedsOnly(grid.Leaps|grid.Corners|grid.Prices) {
		return
	}
	if f.isWide { // neighbours differ by a jump at most, so the low halves tell them apart
		w.low = grid.Resize(w.low, f.Cells)
		for cell, label := range f.wide {
			w.low[cell] = int32(label)
		}
		labels = w.low
	}
	w.leaps = grid.Resize(w.leaps, f.Cells)
	for first, end := range f.OpenRuns {
		leaps := w.leaps[first:][:roundUp(end-first, 8)]
		clear(leaps)
		for i, s := range slices.Backward(f.leaps[0]) { // so that the first wins, as in Next
			markWays(leaps, &labels[first], &f.prices[s.Length][first], int(s.offset), int(s.beside[0]), int(s.beside[1]), int32(paid.near), int32(paid.far), int32(i+1))
		}
	}
}

// Next returns a square that is one jump nearer to the sources on a best route from a square
// of the region. It reports false at a source, and where there is no route. The mover must not
// be under turns. It changes nothing, and so is safe for concurrent use.
func (f *Field) Next(p grid.Point) (grid.Point, bool) {
	cell := f.Cell(p)
	label := f.label(cell)
	if label == 0 {
		return p, false
	}
	leaps := f.leaps[f.board.Parity(p)]
	if ways := f.ways.leaps; len(ways) > 0 {
		if ways[cell] == 0 {
			return p, false
		}
		return p.Add(leaps[ways[cell]-1].Point), true
	}
	for i := range leaps {
		s := &leaps[i]
		if better, to := f.label(cell+int(s.offset)), p.Add(s.Point); better > label && better-f.jumpCost(p, to, s) == label {
			if !s.Guarded || !f.stops(p, s) {
				return to, true
			}
		}
	}
	for i := range f.rays {
		for s, at := &f.rays[i], p; f.Contains(at.Add(s.Point)) && !f.stops(at, s); {
			if at = at.Add(s.Point); f.label(f.Cell(at))-f.jumpCost(p, at, s) == label {
				return at, true
			}
		}
	}
	return p, false
}

func (f *Field) stops(from grid.Point, s *step) bool {
	_, blocked := f.mover.Blocked(from, s.Step)
	return blocked
}

// jumpCost returns what the last search paid for the jump between a square and one nearer the sources.
func (f *Field) jumpCost(p, nearer grid.Point, s *step) int64 {
	if f.pricesMade == f.ground {
		return f.cost(int32(f.Cell(nearer)), int32(f.Cell(p)), s.Length, f.endsPaid(f.query.Inward))
	} else if f.query.Inward {
		return f.mover.Cost(p, nearer, s.Step)
	}
	return f.mover.Cost(nearer, p, s.Step)
}

// AppendSources turns a distance for each cell, or Never, into the sources of a search. It leaves out any
// cell that the search would reach as cheaply from a neighbour. When the distances change gradually, that
// is nearly every cell.
func (f *Field) AppendSources(sources []grid.Source, m grid.Mover, inward bool, distances []int64) []grid.Source {
	f.load(m)
	f.loadPrices()
	paid := f.endsPaid(inward)
	covered := func(cell int32, steps []step) bool {
		for i := range steps {
			s, from := &steps[i], cell+steps[i].offset
			if distances[from] < distances[cell] && f.allows(cell, s) && m.Extend(distances[from], f.cost(from, cell, s.Length, paid)) <= distances[cell] {
				return true
			}
		}
		return false
	}
	for first, end := range f.OpenRuns {
		for cell := int32(first); cell < int32(end); cell++ {
			if distances[cell] != grid.Never && !f.isWall(cell) && !covered(cell, f.leapsFrom(cell)) && !covered(cell, f.rays) {
				sources = append(sources, grid.Source{At: f.Point(int(cell)), Distance: distances[cell]})
			}
		}
	}
	return sources
}
