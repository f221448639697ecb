package landmark

import (
	"slices"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/grid"
)

// memoryFor returns how many bytes all the landmarks in a frame may take.
func memoryFor(frame *field.Frame) int { return max(88*frame.Cells, 1<<27) }

// farBytes returns the size of a far landmark that knows that many boxes.
func (c *crowd) farBytes(boxes int) int {
	if c.Symmetric() {
		return 4 * boxSquares * boxes
	}
	return 8 * boxSquares * boxes
}

func (l *landmark) bytes() int {
	one := 4*(boxSquares*len(l.to.squares)+len(l.to.slots)) + 12*len(l.to.sums) + 220*len(l.to.roundings)
	if l.from != l.to {
		return 2 * one
	}
	return one
}

// boxesToKeep lists the boxes for which a new landmark is worth its memory: those that may
// still win, and those near the best, if there is more to choose.
func (r *Ranking) boxesToKeep() (kept []int32) {
	near := grid.Rect{}
	if r.radius > 0 && r.best.Cell != 0 {
		near = grid.RectOf(r.task.Point(r.best.Cell)).Grow(r.radius+boxSide, r.task.Rect)
	}
	for i := range r.boxes {
		if b := &r.boxes[i]; b.least.Beats(r.best) || near.Contains(b.Min) {
			kept = append(kept, int32(i))
		}
	}
	return kept
}

// add gives a crowd a landmark, and forgets its oldest near ones while memory is short.
// It leaves the old list as it was, since a worker may be reading it.
func (r *Ranking) add(c *crowd, l *landmark) {
	c.landmarks = append(slices.Clip(c.landmarks), l)
	bytes := 0
	for _, other := range r.crowds {
		for _, l := range other.landmarks {
			bytes += l.bytes()
		}
	}
	for len(c.landmarks) > c.far+1 && (bytes > r.memory || len(c.landmarks) > maxLandmarks) {
		bytes -= c.landmarks[c.far].bytes()
		c.landmarks = slices.Delete(c.landmarks, c.far, c.far+1)
	}
}
