package landmark

import (
	"math"
	"slices"

	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// candidates are the squares not yet priced that may be the answer, in reading order.
type candidates struct {
	at    []grid.Point
	bound []int64 // no total there is less
}

func (c *candidates) list(b *grid.Board, costs []int64) {
	count := 0
	for _, cost := range costs {
		if cost != grid.Never {
			count++
		}
	}
	c.at, c.bound = make([]grid.Point, 0, count), make([]int64, 0, count)
	for y := range b.H {
		for x, cost := range costs[y*b.W : (y+1)*b.W] {
			if cost != grid.Never {
				c.at, c.bound = append(c.at, grid.Point{X: int32(x), Y: int32(y)}), append(c.bound, cost)
			}
		}
	}
}

// promising returns up to that many candidates with the lowest bounds.
func (c *candidates) promising(count int) []int {
	var lowest []int // in order
	for i, bound := range c.bound {
		if len(lowest) == count && bound >= c.bound[lowest[count-1]] {
			continue
		}
		place := len(lowest)
		for place > 0 && bound < c.bound[lowest[place-1]] {
			place--
		}
		lowest = slices.Insert(lowest, place, i)
		lowest = lowest[:min(count, len(lowest))]
	}
	return lowest
}

// nearest returns the candidate closest to a point, as the crow flies.
func (c *candidates) nearest(to grid.Point) (nearest int) {
	least := int64(math.MaxInt64)
	for i, at := range c.at {
		dx, dy := int64(at.X-to.X), int64(at.Y-to.Y)
		if dx*dx+dy*dy < least {
			nearest, least = i, dx*dx+dy*dy
		}
	}
	return nearest
}

// raise lifts each bound to the other pieces' cost plus the highest estimate.
func (c *candidates) raise(pool *workers.Pool, b *grid.Board, others []int64, estimates []estimate) error {
	const chunk = 2048
	return pool.Each((len(c.at)+chunk-1)/chunk, func(_, i int) error {
		from, to := i*chunk, min(len(c.at), (i+1)*chunk)
		for _, e := range estimates {
			var sums [chunk]int64
			e.addTo(sums[:to-from], from)
			for j, at := range c.at[from:to] {
				c.bound[from+j] = max(c.bound[from+j], others[b.Cell(at)]+sums[j])
			}
		}
		return nil
	})
}

// drop removes the candidates that are out, from the landmarks too.
func (n *narrower) drop(out func(candidate int) bool) error {
	// Those that stay lie in runs, which are quick to move.
	var runs [][2]int32
	for i := range int32(len(n.at)) {
		switch {
		case out(int(i)):
		case len(runs) > 0 && runs[len(runs)-1][1] == i:
			runs[len(runs)-1][1]++
		default:
			runs = append(runs, [2]int32{i, i + 1})
		}
	}
	n.at, n.bound = keep(n.at, runs), keep(n.bound, runs)
	for _, c := range n.crowds {
		err := n.crew.Each(len(c.landmarks), func(_, l int) error {
			mark := &c.landmarks[l]
			if mark.toCandidate = keep(mark.toCandidate, runs); len(n.at) < mark.measured/2 {
				mark.measure()
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// keep moves the runs of a list to its front. It makes a smaller copy only when
// little is left, since a copy raises the peak of memory until a collection.
func keep[T any](list []T, runs [][2]int32) []T {
	kept := 0
	for _, run := range runs {
		kept += copy(list[kept:], list[run[0]:run[1]])
	}
	if kept < cap(list)/12 {
		return slices.Clone(list[:kept])
	}
	return list[:kept]
}
