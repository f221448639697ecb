// Package oracle is the slow, plainly right solver that tests trust. It shares no
// code with the engines: it even has its own table of jumps.
package oracle

import (
	"slices"

	"example.com/muster"
)

// far is the cost of what cannot be done; a sum of a few still fits.
const far = 1 << 60

// Solve returns the least cost and the first square that has it, or false if the
// pieces cannot meet.
func Solve(p muster.Problem) (cost int64, meet muster.Square, ok bool) {
	if len(p.Pieces) == 0 {
		return 0, meet, true
	}
	for cell, here := range Costs(p) {
		if here >= 0 && (!ok || here < cost) {
			cost, meet, ok = here, squareAt(p.Board, cell), true
		}
	}
	return cost, meet, ok
}

// Costs returns the cost of meeting on each square in reading order, or -1. It
// tries every carrier and every boarding square, so with a passenger it takes a
// search from every square.
func Costs(p muster.Problem) []int64 {
	a := atlas{p, map[muster.Piece][]int64{}}
	passenger := slices.IndexFunc(p.Pieces, func(piece muster.Piece) bool { return piece.Passenger })
	alone := make([][]int64, len(p.Pieces))
	for i, piece := range p.Pieces {
		alone[i] = a.moves(piece, piece.At)
	}
	costs := make([]int64, p.Board.Width()*p.Board.Height())
	for meet := range costs {
		costs[meet] = a.costWithout(alone, meet)
	}
	for carrier, piece := range p.Pieces {
		if passenger < 0 || carrier == passenger {
			continue
		}
		others := make([]int64, len(costs))
		for meet := range others {
			others[meet] = a.costWithout(alone, meet, carrier, passenger)
		}
		for stop := range costs {
			boarded := a.join(alone[passenger][stop], alone[carrier][stop])
			if boarded == far {
				continue
			}
			for meet, onward := range a.moves(piece, squareAt(p.Board, stop)) {
				costs[meet] = min(costs[meet], a.join(others[meet], boarded+onward))
			}
		}
	}
	for cell, cost := range costs {
		if cost >= far || !mayMeet(p, squareAt(p.Board, cell)) {
			costs[cell] = -1
		}
	}
	return costs
}

func mayMeet(p muster.Problem, s muster.Square) bool {
	return open(p.Board, s) && (len(p.MeetAt) == 0 || slices.Contains(p.MeetAt, s))
}

func squareAt(b *muster.Board, cell int) muster.Square {
	return muster.Square{X: cell % b.Width(), Y: cell / b.Width()}
}

func cellAt(b *muster.Board, s muster.Square) int { return s.Y*b.Width() + s.X }

// An atlas remembers the searches made for one problem.
type atlas struct {
	muster.Problem
	known map[muster.Piece][]int64
}

func (a atlas) join(x, y int64) int64 {
	if a.Objective == muster.Makespan {
		return min(max(x, y), far)
	}
	return min(x+y, far)
}

func (a atlas) costWithout(alone [][]int64, meet int, absent ...int) (cost int64) {
	for i := range alone {
		if !slices.Contains(absent, i) {
			cost = a.join(cost, alone[i][meet])
		}
	}
	return cost
}

// moves returns how many moves a piece like this one needs from a square to each.
func (a atlas) moves(piece muster.Piece, from muster.Square) []int64 {
	piece.At = from
	if moves, ok := a.known[piece]; ok {
		return moves
	}
	rules, speed := rulesOf(piece.Kind), int64(max(piece.Speed, 1))
	moves := slices.Repeat([]int64{far}, a.Board.Width()*a.Board.Height())
	moves[cellAt(a.Board, from)] = 0
	for frontier, jumps := []muster.Square{from}, int64(1); len(frontier) > 0; jumps++ {
		var next []muster.Square
		for _, at := range frontier {
			for _, to := range landings(a.Problem, rules, at) {
				if cell := cellAt(a.Board, to); moves[cell] == far {
					moves[cell], next = (jumps+speed-1)/speed, append(next, to)
				}
			}
		}
		frontier = next
	}
	a.known[piece] = moves
	return moves
}
