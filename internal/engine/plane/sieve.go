package plane

import "example.com/muster/internal/grid"

// maxSieveSide keeps the fixed-point cost of a square within one move of the
// truth, so that rounding it up is exact. It falls short by under a unit for
// each row and column (2048), three for each gait (576), one for each axis, and
// the ripples' own tenth of a move (820): less than oneMove in all.
const maxSieveSide = 1024

// A sieve tries the squares of a small node. The tangent plus the folded ripples
// rule out whole columns and rows, then single squares; only one that passes has
// its loose pieces priced. Its x and y count from the first square of the box.
type sieve struct {
	*node
	board    *grid.Board
	profiles [axes]profile
	bound    slope      // of the tangent
	exact    slope      // of the folded pieces
	prices   *priceList // nil until a square passes
	best     grid.Answer
}

// sift returns the best square of the node if it beats best, or else best.
func (n *node) sift(board *grid.Board, best grid.Answer) grid.Answer {
	s := sieve{node: n, board: board, best: best}
	s.bound, s.exact = n.tangent.slope(n.box), n.folded.tangent(n.box, n.box.min, nil).slope(n.box)
	for axis := range sector(axes) {
		low, high := n.box.heights(axis)
		s.profiles[axis].fill(n.folded, axis, low, high)
	}
	s.siftColour(0)
	s.siftColour(1)
	return s.best
}

func (s *sieve) siftColour(colour int32) {
	byX, byY, bySum, byDifference := &s.profiles[alongX], &s.profiles[alongY], &s.profiles[alongSum], &s.profiles[alongDifference]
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
			ripples := byX.at(colour, x) + byY.at(colour, y) + bySum.at(colour, x+y) + byDifference.at(colour, y-x+w-1)
			if s.promising(s.bound.at(x, y)+ripples, x, y) {
				s.try(s.exact.at(x, y)+ripples, x, y)
			}
		}
	}
}

// promising reports whether a square that costs at least bound could beat the best.
func (s *sieve) promising(bound fixed, x, y int32) bool {
	cost := bound.ceil()
	return cost <= s.best.Cost && (max(cost, s.floor) < s.best.Cost || s.box.min.Add(grid.Point{X: x, Y: y}).Before(s.best.At))
}

func (s *sieve) try(folded fixed, x, y int32) {
	if s.prices == nil {
		s.prices = s.priceList(s.board)
	}
	q := s.box.min.Add(grid.Point{X: x, Y: y})
	if found := (grid.Answer{Cost: folded.ceil() + s.prices.at(q), At: q}); found.Beats(s.best) {
		s.best = found
	}
}
