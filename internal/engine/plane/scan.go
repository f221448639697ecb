package plane

import (
	"slices"

	"example.com/muster/internal/grid"
)

// smallSide is the longest side of a box whose squares may be scanned. Rounding a slope down loses up to a
// unit at every step, which within such a box is at most a quarter of a move.
const smallSide = 1024

// scan tries the squares of a small node. It uses a lower bound to rule out whole columns and rows, and then
// single squares, and prices the rest exactly. It stops and reports false if more than misses of them fail to
// beat the best. Its x and y count from the first square of the box.
func (s *search) scan(n *node, bound *foldedCost, misses int64) bool {
	b, best, linear := n.box, s.best(), bound.linearBound(n.box)
	w, h := b.width(), b.height()
	perColumn, perRow := floorDiv(linear.across, fixed(max(w-1, 1))), floorDiv(linear.down, fixed(max(h-1, 1)))
	promising := func(least fixed, x, y int32) bool {
		cost := least.ceil()
		return cost <= best.Cost && (max(cost, n.lowerBound) < best.Cost || b.min.Add(grid.Point{X: x, Y: y}).Before(best.At))
	}
	for colour := range int32(2) {
		byX, byY := bound.profile(b, alongX, colour, w), bound.profile(b, alongY, colour, h)
		bySum, byDifference := bound.profile(b, alongSum, colour, w+h), bound.profile(b, alongDifference, colour, w+h)
		leastDiagonals := slices.Min(bySum).fixed() + slices.Min(byDifference).fixed()
		leastRow := linear.start + min(0, perRow*fixed(h-1)) + slices.Min(byY).fixed()
		var columns [2][]int32 // those that pass, even and odd
		var leastColumn fixed
		for x := range w {
			if column := perColumn*fixed(x) + byX[x].fixed(); promising(column+leastRow+leastDiagonals, x, 0) {
				if columns[0] == nil && columns[1] == nil || column < leastColumn {
					leastColumn = column
				}
				columns[x&1] = append(columns[x&1], x)
			}
		}
		odd := colourOf(b.min)
		for y := range h {
			row := linear.start + perRow*fixed(y) + byY[y].fixed()
			if !promising(row+leastColumn+leastDiagonals, 0, y) {
				continue
			}
			for _, x := range columns[(colour+odd+y)&1] {
				rounding := byX[x] + bySum[(odd+x+y)>>1] + byDifference[((odd+w-1)&1+y-x+w-1)>>1]
				if !promising(row+perColumn*fixed(x)+rounding.fixed(), x, y) {
					continue
				}
				q := b.min.Add(grid.Point{X: x, Y: y})
				if found := (grid.Answer{Cost: n.folded.at(q) + totalAt(s.board, n.unfolded, q), At: q}); found.Beats(best) {
					best = found
					s.offer(best)
				} else if misses--; misses < 0 {
					return false
				}
			}
		}
	}
	return true
}
