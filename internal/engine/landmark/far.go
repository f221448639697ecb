package landmark

import (
	"math"
	"slices"

	"example.com/muster/internal/engine/rank"
	"example.com/muster/internal/grid"
)

// farLandmarks is how many of a crowd's pieces are its first landmarks.
const farLandmarks = 8

// prepare gives each crowd its far landmarks and clusters, and every square its first bound.
func (r *Ranking) prepare() error {
	t := r.task
	for _, c := range r.crowds {
		if err := r.measureFirst(c); err != nil {
			return err
		}
	}
	r.listBoxes()
	all, bytes := make([]int32, len(r.boxes)), 0
	for i := range all {
		all[i] = int32(i)
	}
	for _, c := range r.crowds {
		bytes += c.farBytes(len(all))
	}
	tight := farLandmarks*bytes > r.memory*3/4
	for _, c := range r.crowds {
		if err := r.spread(c, farLandmarks, all); err != nil {
			return err
		}
		// The crowds' bounds add up, so this one's can be added before the next has any.
		const boxesAtOnce = 64
		err := t.Each((len(all)+boxesAtOnce-1)/boxesAtOnce, func(worker, i int) error {
			for _, index := range all[i*boxesAtOnce : min(len(all), (i+1)*boxesAtOnce)] {
				b, s := &r.boxes[index], &r.scratch[worker]
				s.sums = [boxSquares]float64{}
				c.addBound(s, c.landmarks, b.index, r.place(b, r.middle(b)))
				r.apply(b, &s.sums, r.bounds)
			}
			return nil
		})
		if err != nil {
			return err
		}
		if tight {
			c.landmarks = nil
		}
	}
	if tight {
		return r.spreadAgain()
	}
	return nil
}

// measureFirst searches from one piece, for the squares out of its reach and the scale of distances.
func (r *Ranking) measureFirst(c *crowd) error {
	t := r.task
	found, err := c.search(t, 0, c.Starts[0].At, false)
	if err != nil {
		return err
	}
	farthest := int64(t.Width() + t.Height() + 4) // by a formula
	if f := found.field; f != nil {
		farthest = 0
		for first, end := range t.Rows(t.Rect) {
			for cell := first; cell < end; cell++ {
				if distance := f.At(cell); distance == grid.Never {
					r.bounds[cell] = grid.Never
				} else {
					farthest = max(farthest, distance)
				}
			}
		}
	}
	if c.hopeless(farthest, r.budget) {
		return errOverBudget
	}
	c.setLimit(farthest)
	c.gaps, _ = found.measure(nil)
	return nil
}

// middle returns a cell of a box where the pieces may meet, near its centre.
func (r *Ranking) middle(b *box) (cell int) {
	nearest := int32(math.MaxInt32)
	for _, y := range [boxSide]int32{8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 0} {
		for x := range int32(b.Width()) {
			at := b.Min.Add(grid.Point{X: x, Y: y})
			if away := max(x-boxSide/2, boxSide/2-x); away < nearest && b.Contains(at) && r.bounds[r.task.Cell(at)] != grid.Never {
				cell, nearest = r.task.Cell(at), away
			}
		}
		if cell != 0 {
			return cell
		}
	}
	return r.task.Cell(b.Min)
}

// spread gives a crowd its far landmarks, for some boxes. Each is the piece that is
// farthest from those before it. The first time, it clusters the pieces by them.
func (r *Ranking) spread(c *crowd, count int, kept []int32) error {
	t, gaps := r.task, slices.Clone(c.gaps)
	var sides []*side
	var distances [][]int32
	for range count {
		at, ways := c.Starts[slices.Index(gaps, slices.Max(gaps))].At, 2
		if c.Symmetric() {
			ways = 1
		}
		var made [2]*side
		var measured [2][]int32
		err := t.Each(ways, func(worker, way int) error {
			found, err := c.search(t, worker, at, way == 0)
			if err == nil {
				measured[way], _ = found.measure(nil)
				made[way] = r.side(found, measured[way], kept)
			}
			return err
		})
		if err != nil {
			return err
		}
		if len(sides) == 0 {
			copy(gaps, measured[0])
		}
		for i, distance := range measured[0] {
			gaps[i] = min(gaps[i], distance)
		}
		sides, distances = append(sides, made[:ways]...), append(distances, measured[:ways]...)
		c.landmarks, r.spent = append(c.landmarks, c.newLandmark(made[0], made[1])), r.spent+float64(ways)*c.priceTime()
	}
	if c.far = count; c.clusterOf == nil {
		c.cluster(distances)
		for i, s := range sides {
			c.summarise(s, distances[i])
		}
	}
	return nil
}

// spreadAgain is for crowds too many for all to keep their far landmarks for the whole
// board. It prices one square, and makes them again for the boxes that can beat it.
func (r *Ranking) spreadAgain() error {
	first := rank.None
	for i := range r.boxes {
		if least := r.leastIn(&r.boxes[i]); least.Beats(first) {
			first = least
		}
		r.boxes[i].least = rank.None // so that its landmark keeps no box
	}
	if first == rank.None {
		return nil
	}
	r.claimed[first.Cell] = true
	if err := r.price(0, first.Cell); err != nil {
		return err
	}
	for i := range r.boxes {
		r.boxes[i].least = r.leastIn(&r.boxes[i])
	}
	kept, bytes := r.boxesToKeep(), 1
	for _, c := range r.crowds {
		bytes += c.farBytes(len(kept))
	}
	for _, c := range r.crowds {
		c.landmarks = nil
		if err := r.spread(c, min(farLandmarks, r.memory*3/4/bytes), kept); err != nil {
			return err
		}
	}
	return nil
}
