// Package plane finds the meeting square on an open board of any size, with no memory per square. It
// serves knights, kings and wazirs, whose distance on such a board is a formula. The plane round a piece
// divides into wedges, called sectors, and in each the distance is linear apart from rounding.
//
// For the makespan, the squares that all pieces reach by a given turn form an octagon, and bisection finds
// the first turn at which it is not empty. For the total, branch and bound splits the board into boxes. A
// piece that has a whole box within one sector is folded: added to a formula for that box, and not looked
// at again inside it. Either method usually takes at most a few dozen passes over the pieces.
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

// Pays reports whether Solve is likely to be faster than a search, on a problem that Fits. For the total,
// faster pieces need a wider board, as their rounding has a longer period: a side of 32 at speed 1, and of
// 256 at speed 64.
func Pays(p *grid.Problem) bool {
	side := int64(max(p.Board.W, p.Board.H))
	return p.Makespan || !slices.ContainsFunc(p.Pieces, func(piece grid.Piece) bool { return side*side < 1024*int64(piece.Speed) })
}

// Solve returns the first optimal square, in reading order, of a problem that Fits. It fails only if the
// pool's context ends.
func Solve(pool *workers.Pool, p *grid.Problem) (grid.Answer, error) {
	solve := leastTotal
	if p.Makespan {
		solve = leastMakespan
	}
	answer := solve(pool, p)
	if err := pool.Err(); err != nil {
		return grid.Answer{}, err
	}
	pool.Progress(1, 1)
	return answer, nil
}
