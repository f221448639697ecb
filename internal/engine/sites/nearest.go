package sites

import (
	"cmp"
	"iter"
	"slices"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// None is the site of a piece or square that can reach no site.
const None = -1

// A Journey is the way to the nearest site.
type Journey struct {
	Site int32 // an index of the sites, or None
	Time int64 // Never if there is no site
}

// Assign returns the journey of each of a problem's pieces. A tie goes to the first site.
func Assign(t *task.Task, sites []grid.Point) ([]Journey, error) {
	all := make([]Journey, len(t.Pieces))
	for _, g := range task.Until(t, t.Groups) {
		found := journeys(t, g.Mover, g.Starts, sites)
		for _, i := range g.Pieces {
			k, _ := slices.BinarySearchFunc(g.Starts, &t.Pieces[i], func(s grid.Start, piece *grid.Piece) int {
				if s.At == piece.At {
					return cmp.Compare(s.Speed.Float(), t.Speed(piece).Float())
				}
				return t.Cell(s.At) - t.Cell(piece.At)
			})
			all[i] = found[k]
		}
	}
	return all, t.Err()
}

// Catchments returns, for each cell, the journey of a piece of that speed that starts there.
func Catchments(t *task.Task, m grid.Mover, speed grid.Speed, sites []grid.Point) ([]Journey, error) {
	found := slices.Repeat([]Journey{{None, grid.Never}}, t.Cells)
	for site, f := range catchments(t, m, sites, speed.Reach(1)+1) {
		for first, end := range t.Rows(f.Reached()) {
			for cell := first; cell < end; cell++ {
				found[cell].offer(site, grid.Time(f.At(cell), speed))
			}
		}
	}
	return found, t.Err()
}

// journeys returns the journeys of some starts, which are in reading order.
func journeys(t *task.Task, m grid.Mover, starts []grid.Start, sites []grid.Point) []Journey {
	found := slices.Repeat([]Journey{{None, grid.Never}}, len(starts))
	for site, f := range catchments(t, m, sites, longestMove(starts)) {
		for i, end := inRows(starts, f.Reached()); i < end; i++ {
			found[i].offer(site, timeOf(f, &starts[i]))
		}
	}
	return found
}

// longestMove returns a distance that takes each of some starts more than a unit of time.
func longestMove(starts []grid.Start) int64 {
	distance := int64(0)
	for _, s := range starts {
		distance = max(distance, s.Speed.Reach(1))
	}
	return distance + 1
}

func (j *Journey) offer(site int32, time int64) {
	if time < j.Time {
		*j = Journey{site, time}
	}
}

// catchments yields a search inward to each site in turn. A search stops where another site is nearer by the
// margin, which must be large enough to rule out a tie. So together the searches cover the board about once.
func catchments(t *task.Task, m grid.Mover, sites []grid.Point, margin int64) iter.Seq2[int32, *field.Field] {
	return func(yield func(int32, *field.Field) bool) {
		if len(sites) == 0 {
			return
		}
		nearest, ceiling := t.Search(0, inward(m, sites...)), make([]int64, t.Cells)
		for cell := range ceiling {
			ceiling[cell] = grid.Add(nearest.At(cell), margin)
		}
		for i, at := range task.Until(t, sites) {
			q := inward(m, *at)
			if q.Ceiling = ceiling; !yield(int32(i), t.Search(0, q)) {
				return
			}
		}
	}
}

// inward returns the query for the distances to the nearest of some squares.
func inward(m grid.Mover, goals ...grid.Point) field.Query {
	q := field.Query{Mover: m, Inward: true, Bound: grid.Never}
	for _, at := range goals {
		if m.Open(at) {
			q.Sources = append(q.Sources, grid.Source{At: at})
		}
	}
	return q
}

// timeOf returns how long a start takes, by an inward search.
func timeOf(f *field.Field, s *grid.Start) int64 { return grid.Time(f.At(f.Cell(s.At)), s.Speed) }

// inRows returns the range of the starts that lie in the rows of a rectangle.
func inRows(starts []grid.Start, r grid.Rect) (first, end int) {
	byRow := func(s grid.Start, y int32) int { return int(s.At.Y - y) }
	first, _ = slices.BinarySearchFunc(starts, r.Min.Y, byRow)
	end, _ = slices.BinarySearchFunc(starts, r.Max.Y, byRow)
	return first, end
}
