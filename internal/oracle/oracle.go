// Package oracle is the slow, plainly right solver that tests trust. It shares no
// code with the engines: it reads a board as the caller described it, rounds the
// costs itself, and has its own table of jumps.
package oracle

import (
	"cmp"
	"math"
	"slices"

	"example.com/muster"
)

const (
	// Never is the cost of what cannot be done.
	Never = -1

	// TooLarge stands for every cost from 2^63 - 1 up.
	TooLarge = math.MaxInt64
)

// Solve returns the least cost and the first square that has it, or false if the
// pieces cannot meet. For two objectives in order, see [Best].
func Solve(p muster.Problem) (cost int64, meet muster.Square, ok bool) {
	p.Objective = objectives(p.Objective)[0]
	for _, best := range Best(p, 1, 1) {
		return best.Cost, best.Meet, true
	}
	return 0, meet, len(p.Pieces) == 0
}

// Costs returns the cost of meeting on each square in reading order, under the first
// objective. It tries every carrier and every boarding square, so with a passenger
// it takes a search from every square.
func Costs(p muster.Problem) []int64 {
	return newSolver(p).costs(objectives(p.Objective)[0])
}

// A solver remembers the searches made for one problem.
type solver struct {
	muster.Problem
	terrain *terrain
	graphs  map[mover]graph
	known   map[muster.Piece][]int64
}

func newSolver(p muster.Problem) *solver {
	return &solver{p, newTerrain(p.Board.Spec()), map[mover]graph{}, map[muster.Piece][]int64{}}
}

func (s *solver) costs(objective muster.Objective) []int64 {
	join := sum
	if objective == muster.Makespan {
		join = later
	}
	// without prices each square for all the pieces but the absent ones.
	without := func(absent ...int) []int64 {
		costs := make([]int64, s.Board.Width()*s.Board.Height())
		for i, piece := range s.Pieces {
			if slices.Contains(absent, i) {
				continue
			}
			for meet, time := range s.times(piece, piece.At) {
				if objective == muster.Total {
					time = product(time, int64(max(piece.Weight, 1)))
				}
				costs[meet] = join(costs[meet], time)
			}
		}
		return costs
	}

	costs := without()
	passenger := slices.IndexFunc(s.Pieces, func(piece muster.Piece) bool { return piece.Passenger })
	for carrier, piece := range s.Pieces {
		if passenger < 0 || carrier == passenger {
			continue
		}
		others, walk := without(carrier, passenger), s.times(s.Pieces[passenger], s.Pieces[passenger].At)
		for stop, fetch := range s.times(piece, piece.At) {
			boarded := join(walk[stop], fetch)
			if boarded == Never {
				continue
			}
			for meet, onward := range s.times(piece, squareAt(s.Board, stop)) {
				costs[meet] = cheaper(costs[meet], join(others[meet], sum(boarded, onward)))
			}
		}
	}
	for cell := range costs {
		if at := squareAt(s.Board, cell); s.Board.IsWall(at) || len(s.MeetAt) > 0 && !slices.Contains(s.MeetAt, at) {
			costs[cell] = Never
		}
	}
	return costs
}

// times returns what a piece like this one takes from a square to each: units, or
// moves under the rule of turns.
func (s *solver) times(piece muster.Piece, from muster.Square) []int64 {
	piece = muster.Piece{At: from, Kind: piece.Kind, Class: piece.Class, Speed: piece.Speed, Thousandths: piece.Thousandths}
	if times, ok := s.known[piece]; ok {
		return times
	}
	m := mover{piece.Kind, piece.Class, s.NoCornerCutting}
	if s.graphs[m] == nil {
		s.graphs[m] = s.terrain.graph(m)
	}
	var times []int64
	start, thousandths := cellAt(s.Board, from), cmp.Or(1000*int64(piece.Speed)+int64(piece.Thousandths), 1000)
	if s.Turns {
		times = s.graphs[m].turns(start, thousandths*s.terrain.unitsInOne/1000)
	} else {
		times = s.graphs[m].distances(TooLarge, start)
		for cell, units := range times {
			if units != Never {
				times[cell] = sum(product(units/thousandths, 1000), (units%thousandths*1000+thousandths-1)/thousandths)
			}
		}
	}
	s.known[piece] = times
	return times
}

func squareAt(b *muster.Board, cell int) muster.Square {
	return muster.Square{X: cell % b.Width(), Y: cell / b.Width()}
}

func cellAt(b *muster.Board, s muster.Square) int { return s.Y*b.Width() + s.X }

func sum(a, b int64) int64 {
	if a == Never || b == Never {
		return Never
	}
	return a + min(b, TooLarge-a)
}

func product(cost, weight int64) int64 {
	if cost > TooLarge/weight {
		return TooLarge
	}
	return max(cost*weight, Never)
}

// As an unsigned number, Never is greater than any cost.
func later(a, b int64) int64   { return int64(max(uint64(a), uint64(b))) }
func cheaper(a, b int64) int64 { return int64(min(uint64(a), uint64(b))) }
