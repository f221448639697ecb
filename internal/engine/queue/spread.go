package queue

import (
	"context"
	"slices"

	"example.com/muster/internal/grid"
)

// Spread is a search from every cell at once, each with its own starting cost.
// It lowers moves[c] to the least, over all cells p, of moves[p] plus the moves
// that a piece of that kind and speed needs from p to c. A negative entry means
// none. Afterwards Jumps holds nothing of use.
func (s *Search) Spread(ctx context.Context, kind grid.Kind, speed int32, moves []int32) error {
	s.begin(kind)
	s.seeds = slices.Grow(s.seeds[:0], len(moves))[:len(moves)]
	starts := sortCells(s.seeds, moves)
	done, level := 0, int32(0)
	for move := 0; move+1 < len(starts) || done < len(s.order); move++ {
		if move+1 < len(starts) {
			for _, cell := range s.seeds[starts[move]:starts[move+1]] {
				s.plant(s.board.Point(int(cell)), level)
			}
		}
		for jump := int32(0); jump < speed && done < len(s.order); jump++ {
			frontier := s.order[done:]
			done = len(s.order)
			if err := s.advance(ctx, frontier, level); err != nil {
				return err
			}
			level++
			for _, at := range s.order[done:] {
				moves[s.board.Cell(at.point())] = int32(move + 1)
			}
		}
	}
	return nil
}

// sortCells orders the cells that have a cost by counting: those of cost m are
// cells[starts[m]:starts[m+1]].
func sortCells(cells, costs []int32) (starts []int32) {
	starts = make([]int32, max(slices.Max(costs), 0)+3)
	for _, cost := range costs {
		if cost >= 0 {
			starts[cost+2]++
		}
	}
	for m := 1; m < len(starts); m++ {
		starts[m] += starts[m-1]
	}
	for cell, cost := range costs {
		if cost >= 0 {
			cells[starts[cost+1]] = int32(cell)
			starts[cost+1]++
		}
	}
	return starts[:len(starts)-1]
}
