package field

import (
	"slices"

	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/grid"
)

// Prepare readies the field for Next, which then changes nothing, and so is safe for
// concurrent use. If Next will be asked of many squares, it is quicker to find all the
// steps at once, where vectors can.
func (f *Field) Prepare(many bool) {
	f.loadUnits()
	if f.ways = f.ways[:0]; !many || simd.Active == simd.Portable || f.isWide || f.hexes || len(f.rays) > 0 {
		return
	}
	f.ways = grid.Resize(f.ways, f.Cells)
	near, far := f.shares(f.inward)
	for first, end := range f.OpenRuns {
		ways := f.ways[first:][:roundUp(end-first, 8)]
		clear(ways)
		for i, s := range slices.Backward(f.leaps[0]) { // so that the first wins, as in next
			markWays(ways, &f.narrow[first], &f.units[s.price][first], int(s.offset), int(s.beside[0]), int(s.beside[1]), near, far, int32(i+1))
		}
	}
}

// costInto returns what a search pays to come to an open cell from one step away,
// or 0 if it cannot.
func (g *graph) costInto(cell int32, s *step, near, far int32) int64 {
	units := g.units[s.price&1]
	if price := units[cell+s.offset]; price != 0 && !s.cutsCorner(g.units[0], cell) {
		return int64(price&near) + int64(units[cell]&far)
	}
	return 0
}

// Next returns a square that is one jump nearer to the sources on a best route from
// a square of the frame. It reports false at a source, and where there is no route.
// The mover must not be under turns.
func (f *Field) Next(p grid.Point) (grid.Point, bool) {
	if len(f.ways) > 0 {
		if cell := f.Cell(p); f.narrow[cell] != 0 && f.ways[cell] != 0 {
			return p.Add(f.leaps[0][f.ways[cell]-1].Point), true
		}
		return p, false
	}
	if f.isWide {
		return next(f, f.wide, p)
	}
	return next(f, f.narrow, p)
}

func next[Label int32 | int64](f *Field, labels []Label, p grid.Point) (grid.Point, bool) {
	cell := int32(f.Cell(p))
	label := int64(labels[cell])
	if label == 0 {
		return p, false
	}
	near, far := f.shares(f.inward)
	straight, leaps := f.units[0], f.leaps[0]
	if f.hexes {
		leaps = f.leaps[f.mover.Board.Parity(p)]
	}
	// What a square's label must be, less its own share, for a jump to lead there.
	wanted := [2]int64{label + int64(straight[cell]&far), label + int64(f.units[1][cell]&far)}
	for i := range leaps {
		s := &leaps[i]
		to := cell + s.offset
		if int64(labels[to])-int64(f.units[s.price&1][to]&near) == wanted[s.price&1] && !s.cutsCorner(straight, cell) {
			return p.Add(s.Point), true
		}
	}
	for i := range f.rays {
		for s, at := &f.rays[i], cell; straight[at+s.offset] != 0 && !s.cutsCorner(straight, at); {
			if at += s.offset; int64(labels[at])-int64(straight[at]&near) == wanted[0] {
				return f.Point(int(at)), true
			}
		}
	}
	return p, false
}

// AppendSources turns a distance for each cell, or Never, into the sources of a
// search. It leaves out each cell that a neighbour would reach as cheaply, which is
// nearly all of them if the distances change gradually.
func (f *Field) AppendSources(sources []grid.Source, m grid.Mover, inward bool, distances []int64) []grid.Source {
	f.load(m)
	f.loadUnits()
	near, far := f.shares(inward)
	covered := func(cell int32, steps []step) bool {
		for i := range steps {
			if from := distances[cell+steps[i].offset]; from < distances[cell] {
				if cost := f.costInto(cell, &steps[i], near, far); cost != 0 && m.Extend(from, cost) <= distances[cell] {
					return true
				}
			}
		}
		return false
	}
	for first, end := range f.OpenRuns {
		for cell := int32(first); cell < int32(end); cell++ {
			if distances[cell] != grid.Never && f.units[0][cell] != 0 && !covered(cell, f.leapsFrom(cell)) && !covered(cell, f.rays) {
				sources = append(sources, grid.Source{At: f.Point(int(cell)), Distance: distances[cell]})
			}
		}
	}
	return sources
}
