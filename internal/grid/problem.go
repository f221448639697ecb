package grid

import (
	"math"
	"slices"
)

// Never is the cost of a square on which the pieces cannot all meet.
const Never = math.MaxInt64

// A Piece stands on an open square and has a speed of at least 1.
type Piece struct {
	At    Point
	Kind  Kind
	Speed int32
}

// Moves returns how many moves it takes to make that many jumps at that speed.
func Moves(jumps, speed int32) int32 { return (jumps + speed - 1) / speed }

// A Problem is what the engines solve. It has passed every check.
type Problem struct {
	Board           *Board
	Pieces          []Piece // not empty, and without the passenger
	Passenger       *Piece  // nil if there is none
	Makespan        bool
	NoCornerCutting bool
	MeetAt          []Point // open, distinct and in reading order; empty allows every square
}

// Combine joins the costs of two sets of pieces at one square.
func (p *Problem) Combine(a, b int64) int64 {
	if p.Makespan || a == Never || b == Never {
		return max(a, b)
	}
	return a + b
}

// An Answer is a meeting square and its cost.
type Answer struct {
	Cost int64
	At   Point
}

// Impossible is the answer that every real one beats.
var Impossible = Answer{Cost: Never}

// Beats reports whether a is cheaper than b, or as cheap and first in reading order.
func (a Answer) Beats(b Answer) bool { return a.Cost < b.Cost || a.Cost == b.Cost && a.At.Before(b.At) }

// Cost returns what squads cost together when all are that many jumps away.
func (p *Problem) Cost(squads []Squad, jumps int32) (cost int64) {
	for i := range squads {
		cost = p.Combine(cost, p.SquadCost(&squads[i], jumps))
	}
	return cost
}

// SquadCost returns what one squad costs when it is that many jumps away.
func (p *Problem) SquadCost(s *Squad, jumps int32) int64 {
	if p.Makespan {
		return int64(Moves(jumps, s.Speed))
	}
	return int64(Moves(jumps, s.Speed)) * int64(s.Count)
}

// Allowed returns a cost for each cell: 0 where the pieces may meet, else Never.
func (p *Problem) Allowed() []int64 {
	costs := make([]int64, p.Board.Cells())
	for cell := range costs {
		if len(p.MeetAt) > 0 || p.Board.Wall(cell) {
			costs[cell] = Never
		}
	}
	for _, at := range p.MeetAt {
		costs[p.Board.Cell(at)] = 0
	}
	return costs
}

// Cheapest returns the best answer, given a cost for each cell.
func (b *Board) Cheapest(costs []int64) Answer {
	least := slices.Min(costs)
	return Answer{least, b.Point(slices.Index(costs, least))}
}
