// Package table solves small open boards from cached rows. A row holds one piece's number of moves to
// every square, so the totals of a board are a sum of rows, which vector instructions do quickly. Once the
// rows are cached, solving allocates nothing.
package table

import (
	"context"
	"slices"
	"sync"

	"example.com/muster/internal/grid"
)

const (
	maxCells  = 1024
	maxPieces = 4096
)

type solver struct {
	cache
	rows        []uint32 // of the pieces
	totals, sum []uint16
}

var solvers = sync.Pool{New: func() any { return new(solver) }}

// Solve returns the answer to p. It reports false if this method cannot solve p, or if the context ends.
func Solve(ctx context.Context, p *grid.Problem) (grid.Answer, bool) {
	b := p.Board
	if !b.Uniform() || p.Weighted || b.W > maxCells/b.H || len(p.Pieces) > maxPieces || p.Makespan || len(p.MeetAt) > 0 {
		return grid.Impossible, false
	}
	s := solvers.Get().(*solver)
	answer, ok := s.solve(ctx, p)
	solvers.Put(s)
	return answer, ok
}

func (s *solver) solve(ctx context.Context, p *grid.Problem) (grid.Answer, bool) {
	s.open(p.Board, len(p.Pieces))
	s.rows = slices.Grow(s.rows[:0], len(p.Pieces))[:len(p.Pieces)]
	if !s.lookUp(s.rows, p.Pieces) || len(p.Pieces)*s.longest >= never {
		return grid.Impossible, false
	}
	s.totals = slices.Grow(s.totals[:0], s.stride)[:s.stride]
	least := sumRows(s.totals, s.arena, s.rows)
	if least >= never {
		return grid.Impossible, true
	}
	cell := slices.Index(s.totals, least)
	if p.Passenger != nil {
		return s.withPassenger(ctx, p, cell)
	}
	return grid.Answer{Cost: int64(least), At: p.Board.Point(cell)}, true
}

// withPassenger adds the passenger's cost at the squares that can still win. That cost is never negative,
// so trying the other pieces' best square first rules out most of the rest.
func (s *solver) withPassenger(ctx context.Context, p *grid.Problem, first int) (grid.Answer, bool) {
	s.sum = slices.Grow(s.sum[:0], s.stride)[:s.stride]
	walk, best := s.row(p.Passenger, p.Passenger.At), grid.Impossible
	for i := range p.Board.Cells() {
		cell := (first + i) % p.Board.Cells()
		if s.totals[cell] >= never || int64(s.totals[cell]) > best.Cost {
			continue
		}
		here := grid.Answer{Cost: int64(s.totals[cell]), At: p.Board.Point(cell)}
		if !here.Beats(best) {
			continue
		}
		if s.overgrown() || ctx.Err() != nil {
			return grid.Impossible, false
		}
		extra := s.passengerCost(p, walk, here.At)
		if here.Cost += int64(extra); extra < never && here.Beats(best) {
			best = here
		}
	}
	return best, true
}

// passengerCost tries every carrier and every boarding square. The cost of boarding at each square is a
// sum of three rows: the passenger's, the carrier's, and the carrier's as if it stood on the meeting
// square.
func (s *solver) passengerCost(p *grid.Problem, walk uint32, meet grid.Point) uint16 {
	cell := uint32(p.Board.Cell(meet))
	least := s.arena[walk+cell]
	for i := 0; i < len(p.Pieces) && least > 0; i++ {
		legs := [...]uint32{walk, s.rows[i], s.row(&p.Pieces[i], meet)}
		if ride := sumRows(s.sum, s.arena, legs[:]); ride < never {
			least = min(least, ride-s.arena[s.rows[i]+cell])
		}
	}
	return least
}
