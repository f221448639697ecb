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

	// The first board may be the only one, and fresh memory for all its rows would take longer
	// than solving it. So each is made in the same place, when it is needed.
	first bool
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
	s.first = s.indexes == nil
	s.open(p.Board)
	s.rows, s.totals = grid.Resize(s.rows, len(p.Pieces)), grid.Resize(s.totals, s.stride)
	least := uint16(0)
	if s.first {
		least = s.sumUnkept(p.Pieces)
	} else if s.lookUp(s.rows, p.Pieces) {
		least = sumRows(s.totals, s.arena, s.rows)
	}
	if s.overgrown() {
		return grid.Impossible, false
	}
	best, ok := grid.Impossible, true
	if least < never {
		cell := slices.Index(s.totals, least)
		if best = (grid.Answer{Cost: int64(least), At: p.Board.Point(cell)}); p.Passenger != nil {
			best, ok = s.withPassenger(ctx, p, cell)
		}
	}
	if best.Cost >= never { // there is no answer, or its cost does not fit
		return grid.Impossible, ok && (len(p.Pieces)+3)*p.Board.Cells() < never
	}
	return best, ok
}

// sumUnkept fills the totals for the first board, and returns the least.
func (s *solver) sumUnkept(pieces []grid.Piece) (least uint16) {
	rows := [...]uint32{s.reserve(), s.reserve()}
	for i := range pieces {
		s.rows[i] = rows[1]
		s.fill(rows[1], &pieces[i], pieces[i].At)
		least = sumRows(s.totals, s.arena, rows[:])
		copy(s.arena[rows[0]:], s.totals)
	}
	return least
}

// withPassenger adds the passenger's cost at the squares that can still win. That cost is never negative,
// so trying the other pieces' best square first rules out most of the rest.
func (s *solver) withPassenger(ctx context.Context, p *grid.Problem, first int) (grid.Answer, bool) {
	s.sum = grid.Resize(s.sum, s.stride)
	walk, best := s.row(p.Passenger, p.Passenger.At), grid.Impossible
	for i := range p.Board.Cells() {
		cell := (first + i) % p.Board.Cells()
		if int64(s.totals[cell]) > min(best.Cost, never-1) {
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
		if s.first {
			s.fill(s.rows[i], &p.Pieces[i], p.Pieces[i].At)
		}
		legs := [...]uint32{walk, s.rows[i], s.row(&p.Pieces[i], meet)}
		if ride := sumRows(s.sum, s.arena, legs[:]); ride < never {
			least = min(least, ride-s.arena[s.rows[i]+cell])
		}
	}
	return least
}
