package plane

import "example.com/muster/internal/grid"

// maxSieveSide keeps the fixed-point cost of a square within one move of the
// truth, so that rounding it up is exact. It loses under a unit for each row and
// column (2048), three for each gait (576), one for each ripple (768), and the
// ripples' own tenth of a move (820): under 8192 in all.
const maxSieveSide = 1024

// sieve offers every square of a node that could beat the best so far. Whole
// rows and columns fall to the tangent plus the ripples; a square that passes
// costs a look at each loose piece.
func (s *search) sieve(n *node) {
	w, h := n.box.width(), n.box.height()
	buffer := make([]fixed, 3*(w+h)-2)
	var profiles [axes][]fixed
	for axis := range sector(axes) {
		low, high := n.box.heights(axis)
		profiles[axis], buffer = buffer[:high-low+1], buffer[high-low+1:]
	}
	byX, bySum, byY, byDifference := profiles[alongX], profiles[alongSum], profiles[alongY], profiles[alongDifference]
	exact := n.folded.tangent(n.box, nil)
	exactPerColumn, exactPerRow := exact.steps(n.box)
	perColumn, perRow := n.tangent.steps(n.box)
	best := s.best()

	type column struct {
		x    int32
		cost fixed
	}
	columns := [2][]column{make([]column, 0, w/2+1), make([]column, 0, w/2+1)}
	for colour := range int32(2) {
		var least [axes]fixed
		for axis := range sector(axes) {
			low, _ := n.box.heights(axis)
			least[axis] = n.folded.profile(profiles[axis], axis, colour, low)
		}
		diagonals := least[alongSum] + least[alongDifference]
		leastRow := n.tangent.start + least[alongY] + min(0, perRow*fixed(h-1))
		leastColumn := unreachable
		columns[0], columns[1] = columns[0][:0], columns[1][:0]
		for x := range w {
			if cost := byX[x] + perColumn*fixed(x); (cost + leastRow + diagonals).ceil() <= best.Cost {
				columns[x&1] = append(columns[x&1], column{x, cost})
				leastColumn = min(leastColumn, cost)
			}
		}
		for y := range h {
			q := n.box.min.Add(grid.Point{Y: y})
			row := n.tangent.start + byY[y] + perRow*fixed(y)
			if !(grid.Answer{Cost: max(n.floor, (row + leastColumn + diagonals).ceil()), At: q}).Beats(best) {
				continue
			}
			for _, c := range columns[colour^colourOf(q)] {
				q.X = n.box.min.X + c.x
				diagonals := bySum[c.x+y] + byDifference[y-c.x+w-1]
				if !(grid.Answer{Cost: (row + c.cost + diagonals).ceil(), At: q}).Beats(best) {
					continue
				}
				folded := exact.start + exactPerColumn*fixed(c.x) + exactPerRow*fixed(y) + byX[c.x] + byY[y] + diagonals
				if found := (grid.Answer{Cost: folded.ceil() + totalAt(s.board, n.loose, q), At: q}); found.Beats(best) {
					best = found
				}
			}
		}
	}
	s.offer(best)
}
