// Package witness finds the least makespan of a crowd from the few pieces that
// decide it.
//
// The makespan of some of the pieces is a lower bound on that of all. So take the
// square with the lowest bound, and search from it for the last piece to arrive.
// If that piece is no later than the bound, the square is the answer. Otherwise
// it is a witness against the square, and joins those that make the bound.
package witness

import (
	"slices"

	"example.com/muster/internal/engine/survey"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// roundSearches is about what a round's passes over the board cost, in searches.
const roundSearches = 6

// Narrow joins enough of the crowds' makespan to costs that the cheapest cell is
// the answer. A crowd is the ordered squads of one kind. Once it has spent as
// many searches as budget, it sweeps them all instead.
func Narrow(c *workers.Pool, s *survey.Surveyor, p *grid.Problem, crowds [][]grid.Squad, costs []int64, budget int) error {
	quiet := c.Stage(0, 0)
	squares, jumps := make([][]grid.Point, len(crowds)), []int32(nil)
	for i, crowd := range crowds {
		squares[i] = grid.Squares(crowd)
	}
	for spent := 0; spent < budget; spent += 2*len(crowds) + roundSearches {
		c.Stage(0, 0.5).Progress(spent, budget)
		best := p.Board.Cheapest(costs)
		if best.Cost == grid.Never {
			return nil
		}
		var witnesses []grid.Squad
		for i, crowd := range crowds {
			if err := s.Field(0).From(c, crowd[0].Kind, best.At); err != nil {
				return err
			}
			jumps = slices.Grow(jumps[:0], len(crowd))[:len(crowd)]
			s.Field(0).Read(squares[i], jumps)
			if last, turn := latest(crowd, jumps); turn > best.Cost {
				witnesses = append(witnesses, last)
			}
		}
		if len(witnesses) == 0 {
			return nil
		}
		if err := s.Sweep(quiet, witnesses, costs); err != nil {
			return err
		}
	}
	return s.Sweep(c.Stage(0.5, 1), slices.Concat(crowds...), costs)
}

// latest returns the last squad to arrive and its turn, which may be Never.
func latest(crowd []grid.Squad, jumps []int32) (last grid.Squad, turn int64) {
	for i, squad := range crowd {
		if jumps[i] < 0 {
			return squad, grid.Never
		}
		if moves := int64(grid.Moves(jumps[i], squad.Speed)); moves > turn {
			last, turn = squad, moves
		}
	}
	return last, turn
}
