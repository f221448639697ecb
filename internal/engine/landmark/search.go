package landmark

import (
	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// A search has a crowd's distances to one square, or from it. Where distance is a
// formula, each is only worked out when asked for.
type search struct {
	crowd  *crowd
	field  *field.Field // nil for the formula
	origin grid.Point
}

func (c *crowd) search(t *task.Task, worker int, origin grid.Point, inward bool) (search, error) {
	f := t.Field(worker)
	switch {
	case c.Board.HasFormula(c.Kind):
		return search{c, nil, origin}, nil
	case inward:
		return search{c, f, origin}, f.To(t, c.Mover, origin)
	}
	return search{c, f, origin}, f.From(t, c.Mover, origin)
}

func (s *search) distance(at grid.Point) int64 {
	if s.field == nil {
		return int64(s.crowd.Board.Distance(s.crowd.Kind, at, s.origin))
	}
	return s.field.At(s.field.Cell(at))
}

// readRow fills a list with the distances from a square rightwards, as the crowd keeps them.
func (s *search) readRow(row []int32, at grid.Point) {
	c := s.crowd
	if s.field != nil && c.Points == 0 {
		first := s.field.Cell(at)
		for i := range row {
			row[i] = int32(min(s.field.At(first+i), c.limit) >> (c.shift & 63))
		}
		return
	}
	for i := range row {
		row[i] = c.shrink(s.distance(at))
		at.X++
	}
}

// measure returns the distance of each start as the crowd keeps it, in the buffer if it has
// room, and their exact total.
func (s *search) measure(buffer []int32) (distances []int32, total int64) {
	c := s.crowd
	distances = grid.Resize(buffer, len(c.Starts))
	for i := range c.Starts {
		start := &c.Starts[i]
		distance := s.distance(start.At)
		distances[i], total = c.shrink(distance), grid.Add(total, grid.Times(grid.Time(distance, start.Speed), start.Weight))
	}
	return distances, total
}
