package grid

import "math"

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
