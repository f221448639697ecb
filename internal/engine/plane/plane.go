// Package plane finds the meeting square on an open board of any size, with no
// memory per square. It serves knights, kings and wazirs, whose distance there is a
// formula: within one sector round a piece, it is linear but for rounding.
//
// For the makespan, the squares that all pieces reach in time form an octagon, and a
// bisection finds the first that is not empty. For the total, a branch and bound
// splits the board into boxes. A piece that has a whole box in one of its sectors is
// folded into a sum for that box, and only the unfolded pieces are looked at again
// inside it. Either usually takes a few dozen passes over the pieces at most.
//
// docs/huge-boards.md explains the method, and why it is exact.
package plane

import (
	"slices"

	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// Fits reports whether Solve can take the problem: an open board with both
// sides at least 5, and only knights, kings and wazirs, none a passenger.
func Fits(p *grid.Problem) bool {
	if p.Passenger != nil || !p.Board.HasFormula(grid.Knight) {
		return false
	}
	for _, piece := range p.Pieces {
		if !p.Board.HasFormula(piece.Kind) {
			return false
		}
	}
	return true
}

// Pays reports whether Solve is likely to beat a search on a problem that Fits. For
// the total that takes a wider board the faster the pieces are, as their rounding
// has a longer period: a side of 32 at speed 1, and of 256 at speed 64.
func Pays(p *grid.Problem) bool {
	side := int64(max(p.Board.W, p.Board.H))
	return p.Makespan || !slices.ContainsFunc(p.Pieces, func(piece grid.Piece) bool { return side*side < 1024*int64(piece.Speed) })
}

// Solve returns the first optimal square, in reading order, of a problem that
// Fits. The only error is the pool's.
func Solve(pool *workers.Pool, p *grid.Problem) (grid.Answer, error) {
	if err := pool.Err(); err != nil {
		return grid.Answer{}, err
	}
	if p.Makespan {
		return leastMakespan(pool, p)
	}
	return leastTotal(pool, p)
}
