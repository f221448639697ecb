package field

import "example.com/muster/internal/grid"

// Prepare readies the field for Next, which then changes nothing, and so is safe for concurrent use.
func (f *Field) Prepare() { f.loadPrices() }

// Next returns a square that is one jump nearer to the sources on a best route from
// a square of the frame. It reports false at a source, and where there is no route.
// The mover must not be under turns.
func (f *Field) Next(p grid.Point) (grid.Point, bool) {
	if f.isWide {
		return next(f, f.wide, p)
	}
	return next(f, f.narrow, p)
}

func next[Label int32 | int64](f *Field, labels []Label, p grid.Point) (grid.Point, bool) {
	cell, paid := int32(f.Cell(p)), f.endsPaid(f.query.Inward)
	label, leaps := int64(labels[cell]), f.leaps[f.board.Parity(p)]
	if label == 0 {
		return p, false
	}
	for i := range leaps {
		s := &leaps[i]
		to, prices := cell+s.offset, f.prices[s.length]
		cost := int64(prices[to])&paid.near + int64(prices[cell])&paid.far // as in cost, which is too long to inline
		if cost < 0 && !f.isWall(to) {
			cost = f.cost(to, cell, s.length, paid)
		}
		if int64(labels[to])-cost == label && f.allows(cell, s) {
			return p.Add(s.Point), true
		}
	}
	for i := range f.rays {
		for s, at := &f.rays[i], cell; f.allows(at, s); {
			if at += s.offset; int64(labels[at])-f.cost(at, cell, s.length, paid) == label {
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
	f.loadPrices()
	paid := f.endsPaid(inward)
	covered := func(cell int32, steps []step) bool {
		for i := range steps {
			s, from := &steps[i], cell+steps[i].offset
			if distances[from] < distances[cell] && f.allows(cell, s) && m.Extend(distances[from], f.cost(from, cell, s.length, paid)) <= distances[cell] {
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
