package sites

import (
	"slices"
	"sync"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/sites/median"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
	"example.com/muster/internal/slice"
)

// A horizon limits the costs that columns hold: only those below each piece's ceiling are kept.
type horizon struct {
	ceilings []int64

	// fields has, for each of the first few crowds, the field.Query.Ceiling for a search to a column. It
	// stops the search wherever no piece could still arrive below its ceiling.
	fields [keptFields][]int64
}

// keptFields is how many crowds get such a field. The fields only save time.
const keptFields = 8

// raise gives a horizon higher ceilings, and adds to the columns the costs that they now lack.
func (s *solver) raise(h *horizon, ceilings []int64, columns []*median.Column) {
	floors, first := h.ceilings, h.ceilings == nil
	if h.ceilings = ceilings; first {
		floors = make([]int64, len(ceilings))
	}
	for k, c := range task.Until(s.Task, s.crowds) {
		r := s.newRange(c, floors, ceilings)
		if k < keptFields && len(r.pieces) > 0 {
			r.ceiling = s.remaining(field.Query{Mover: c.Mover, Bound: r.farthest, Sources: slice.Map(r.pieces, func(i int) grid.Source {
				return grid.Source{At: s.pieces[i].At, Distance: r.farthest - s.reach(i, ceilings[i])}
			})})
			if first || r.ceiling == nil {
				h.fields[k] = r.ceiling
			}
			for cell, distance := range h.fields[k] {
				h.fields[k][cell] = max(distance, r.ceiling[cell])
			}
		}
		s.fill(columns, r)
	}
}

// remaining runs a search, and returns for each cell how much of the query's bound is left there, plus 1.
// As a ceiling for searches in the other direction, this keeps them to the routes that can reach a source
// within the bound. It ignores the rule of turns, so it is never too low.
//
// It returns nil if every jump costs 1, as the kernels for that are faster and take no ceiling, and also
// if the bound is too great to be of use.
func (s *solver) remaining(q field.Query) []int64 {
	if q.Mover.Unit() || q.Bound > grid.MaxRoute/4 {
		return nil
	}
	q.Mover.Points = 0
	f, left := s.Search(0, q), make([]int64, s.Cells)
	for first, end := range s.Rows(f.Reached()) {
		for cell := first; cell < end; cell++ {
			left[cell] = max(0, q.Bound-f.At(cell)+1)
		}
	}
	return left
}

func (s *solver) columns(h *horizon, cells []int) []*median.Column {
	columns, floors := slice.Map(cells, func(cell int) *median.Column { return &median.Column{Cell: cell} }), make([]int64, len(h.ceilings))
	for k, c := range task.Until(s.Task, s.crowds) {
		r := s.newRange(c, floors, h.ceilings)
		if k < keptFields {
			r.ceiling = h.fields[k]
		}
		s.fill(columns, r)
	}
	return columns
}

// A costRange selects some costs of a crowd: for each piece, those from its floor up to its ceiling.
type costRange struct {
	*crowd
	floors, ceilings []int64
	pieces           []int   // the pieces whose range is not empty
	farthest         int64   // the farthest that any of them can go within its range
	ceiling          []int64 // for a search to a column, or nil
}

func (s *solver) newRange(c *crowd, floors, ceilings []int64) *costRange {
	r := &costRange{crowd: c, floors: floors, ceilings: ceilings}
	for i := c.first; i < c.end; i++ {
		if floors[i] < ceilings[i] {
			r.pieces, r.farthest = append(r.pieces, i), max(r.farthest, s.reach(i, ceilings[i]))
		}
	}
	return r
}

// add puts a cost in a column if it is in the range.
func (r *costRange) add(c *median.Column, piece int, cost int64) {
	if cost >= r.floors[piece] && cost < r.ceilings[piece] {
		c.Pieces, c.Costs = append(c.Pieces, int32(piece)), append(c.Costs, cost)
	}
}

// fill adds a range of costs to some columns. It searches from the pieces or to the columns, whichever are
// fewer. The order within a column depends on the threads, which is harmless, as columns are only summed.
func (s *solver) fill(columns []*median.Column, r *costRange) {
	before := entries(columns)
	if len(r.pieces) < len(columns) {
		var mu sync.Mutex
		each(s.Task, r.pieces, func(worker, i int) {
			f := s.Search(worker, field.Query{Mover: r.Mover, Sources: []grid.Source{{At: s.pieces[i].At}}, Bound: s.reach(i, r.ceilings[i])})
			mu.Lock()
			defer mu.Unlock()
			for _, c := range columns {
				r.add(c, i, s.cost(i, grid.Time(f.At(c.Cell), s.pieces[i].Speed)))
			}
		})
	} else {
		found := make([]median.Column, s.Threads)
		each(s.Task, columns, func(worker int, c *median.Column) {
			q := inward(r.Mover, s.Point(c.Cell))
			q.Bound, q.Ceiling = r.farthest, r.ceiling
			more := median.Column{Pieces: found[worker].Pieces[:0], Costs: found[worker].Costs[:0]}
			f := s.Search(worker, q)
			rows := f.Reached()
			first, end := inRows(s.pieces[r.first:r.end], rows)
			for _, i := range between(r.pieces, r.first+first, r.first+end) {
				if piece := &s.pieces[i]; rows.Contains(piece.At) {
					r.add(&more, i, s.cost(i, timeOf(f, piece)))
				}
			}
			if found[worker] = more; len(more.Pieces) > 0 {
				c.Pieces, c.Costs = slices.Concat(c.Pieces, more.Pieces), slices.Concat(c.Costs, more.Costs)
			}
		})
	}
	s.searched(entries(columns)-before, max(len(r.pieces), len(columns)))
}

func entries(columns []*median.Column) (n int) {
	for _, c := range columns {
		n += len(c.Pieces)
	}
	return n
}
