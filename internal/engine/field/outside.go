package field

import (
	"context"

	"example.com/muster/internal/grid"
)

// A region may be only a part of the board. Its rim is the squares from which a jump can leave it. A route
// that leaves the region must reach the rim first, and can come back only through the rim, so searches
// within the region give a lower bound on such routes. This does not hold for sliding pieces, which can
// cross the rim without landing on it.

// rim yields the cells from which a jump may leave the region for more of the board.
func (f *Field) rim(yield func(cell int) bool) {
	reach, _ := f.mover.Kind.Reach()
	board, across, down := f.mover.Board.Rect(), int32(min(reach, f.Width())), int32(min(reach, f.Height()))
	for side, more := range [...]bool{f.Min.X > 0, f.Max.X < board.Max.X, f.Min.Y > 0, f.Max.Y < board.Max.Y} {
		if !more {
			continue
		}
		edge := f.Rect
		switch side {
		case 0:
			edge.Max.X = f.Min.X + across
		case 1:
			edge.Min.X = f.Max.X - across
		case 2:
			edge.Max.Y = f.Min.Y + down
		case 3:
			edge.Min.Y = f.Max.Y - down
		}
		for first, end := range f.Rows(edge) {
			for cell := first; cell < end; cell++ {
				if !yield(cell) {
					return
				}
			}
		}
	}
}

// Beyond returns a lower bound on any route of the last search that leaves the region, or Never if none
// can. Distances up to that bound are the same as on the whole board.
func (f *Field) Beyond() int64 {
	least := int64(grid.Never)
	for cell := range f.rim {
		least = min(least, f.At(cell))
	}
	return grid.Add(least, 1)
}

// fromRim holds how far each cell is from the rim, for one mover.
type fromRim struct {
	made      version
	sources   []grid.Source
	distances []int64
}

// searchFromRim fills in fromRim. It ignores the rule of turns, since the points lost between moves depend
// on how the route began. The distances are then still lower bounds.
func (f *Field) searchFromRim(ctx context.Context, m grid.Mover) error {
	r := &f.fromRim
	m.Points = 0
	if f.load(m); r.made == f.movement {
		return nil
	}
	r.sources = r.sources[:0]
	for cell := range f.rim {
		if at := f.Point(cell); m.Open(at) {
			r.sources = append(r.sources, grid.Source{At: at})
		}
	}
	if err := f.Fill(ctx, Query{Mover: m, Sources: r.sources, Bound: grid.Never}); err != nil {
		return err
	}
	r.made, r.distances = f.movement, grid.Resize(r.distances, f.Cells)
	for first, end := range f.OpenRuns {
		for cell := first; cell < end; cell++ {
			r.distances[cell] = f.At(cell)
		}
	}
	return nil
}

// allowForOutside lowers each distance to the least that a route outside the region could have, and marks
// as doubtful the cells that it lowers.
func (f *Field) allowForOutside(beyond int64, doubtful []bool) {
	f.reached = f.Rect
	for first, end := range f.OpenRuns {
		for i, back := range f.fromRim.distances[first:end] {
			if cell, least := first+i, grid.Add(beyond, back); least < f.At(cell) {
				label := max(f.top-least, 1)
				if doubtful[cell] = true; f.isWide {
					f.wide[cell] = label
				} else {
					f.narrow[cell] = int32(label)
				}
			}
		}
	}
}
