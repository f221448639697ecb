package field

import "example.com/muster/internal/grid"

// Prepare readies the field for Next, which then changes nothing, and so is safe for
// concurrent use.
func (f *Field) Prepare() { f.loadUnits() }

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
	if f.isWide {
		return next(f, f.wide, p)
	}
	if f.mover.Kind == grid.King && !f.mover.NoCornerCutting {
		return f.nextOfKing(p)
	}
	return next(f, f.narrow, p)
}

// nextOfKing is next with the steps written out, and no branch on which of them leads on.
func (f *Field) nextOfKing(p grid.Point) (grid.Point, bool) {
	cell, labels, straight, diagonal := f.Cell(p), f.narrow, f.units[0], f.units[1]
	near, far := f.shares(f.inward)
	label := labels[cell]
	byStraight, byDiagonal, found := label+straight[cell]&far, label+diagonal[cell]&far, -1
	try := func(way int, label, price, wanted int32) {
		if label-price&near == wanted {
			found = way
		}
	}
	above, below := cell-f.stride, cell+f.stride
	l, d := labels[above-1:above+2], diagonal[above-1:above+2]
	try(0x00, l[0], d[0], byDiagonal)
	try(0x02, l[2], d[2], byDiagonal)
	try(0x01, l[1], straight[above], byStraight)
	l, d = labels[below-1:below+2], diagonal[below-1:below+2]
	try(0x20, l[0], d[0], byDiagonal)
	try(0x22, l[2], d[2], byDiagonal)
	try(0x21, l[1], straight[below], byStraight)
	l, d = labels[cell-1:cell+2], straight[cell-1:cell+2]
	try(0x10, l[0], d[0], byStraight)
	try(0x12, l[2], d[2], byStraight)
	return p.Add(grid.Point{X: int32(found&15 - 1), Y: int32(found>>4 - 1)}), found >= 0 && label != 0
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
