package plane

import "example.com/muster/internal/grid"

// smallSide is the longest side of a box whose squares may be scanned. Within it a
// slope loses at most a quarter of a move to rounding.
const smallSide = 1024

// A boxScanner tries the squares of a small node. It uses a lower bound to rule out whole columns and
// rows, and then single squares, and prices the rest exactly. Its x and y count from the first square of
// the box.
type boxScanner struct {
	*node
	board  *grid.Board
	bound  slope
	sums   [axes]roundingSums
	best   grid.Answer
	misses int64 // how many more squares may be priced without beating the best
}

// scan prices the squares of a node that a lower bound does not rule out. It stops and reports false if
// more than limit of them fail to beat the best.
func (s *search) scan(n *node, bound *foldedCost, limit int64) bool {
	scanner := boxScanner{node: n, board: s.board, bound: bound.linearBound(n.box).slope(n.box), best: s.best(), misses: limit}
	for axis := range sector(axes) {
		low, high := n.box.projections(axis)
		scanner.sums[axis].fill(bound, axis, low, high)
	}
	scanner.scanColour(0)
	scanner.scanColour(1)
	s.offer(scanner.best)
	return scanner.misses >= 0
}

func (s *boxScanner) scanColour(colour int32) {
	byX, byY, bySum, byDifference := &s.sums[alongX], &s.sums[alongY], &s.sums[alongSum], &s.sums[alongDifference]
	w, h := s.box.width(), s.box.height()
	leastDiagonals := bySum.least[colour] + byDifference.least[colour]
	leastRow := s.bound.start + min(0, s.bound.perRow*fixed(h-1)) + byY.least[colour]

	var columns [2][]int32 // those that pass, even and odd
	var leastColumn fixed
	for x := range w {
		if column := s.bound.perColumn*fixed(x) + byX.at(colour, x); s.promising(column+leastRow+leastDiagonals, x, 0) {
			if columns[0] == nil && columns[1] == nil || column < leastColumn {
				leastColumn = column
			}
			columns[x&1] = append(columns[x&1], x)
		}
	}
	for y := range h {
		if !s.promising(s.bound.at(0, y)+byY.at(colour, y)+leastColumn+leastDiagonals, 0, y) {
			continue
		}
		for _, x := range columns[(colour+colourOf(s.box.min)+y)&1] {
			rounding := byX.at(colour, x) + byY.at(colour, y) + bySum.at(colour, x+y) + byDifference.at(colour, y-x+w-1)
			if s.promising(s.bound.at(x, y)+rounding, x, y) {
				if s.try(x, y); s.misses < 0 {
					return
				}
			}
		}
	}
}

// promising reports whether a square that costs at least bound could beat the best.
func (s *boxScanner) promising(bound fixed, x, y int32) bool {
	cost := bound.ceil()
	return cost <= s.best.Cost && (max(cost, s.lowerBound) < s.best.Cost || s.box.min.Add(grid.Point{X: x, Y: y}).Before(s.best.At))
}

func (s *boxScanner) try(x, y int32) {
	q := s.box.min.Add(grid.Point{X: x, Y: y})
	if found := (grid.Answer{Cost: s.folded.at(q) + totalAt(s.board, s.unfolded, q), At: q}); found.Beats(s.best) {
		s.best = found
	} else {
		s.misses--
	}
}
