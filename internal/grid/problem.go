package grid

import (
	"math"
	"math/bits"
)

const (
	// Never is the cost of a square on which the pieces cannot all meet.
	Never = math.MaxInt64

	// TooLarge stands for any finite cost that is too large for an int64. Sums saturate at it.
	TooLarge = Never - 1
)

// Add returns the sum of two costs.
func Add(a, b int64) int64 {
	if sum := a + b; uint64(sum) < TooLarge {
		return sum
	}
	return max(a, b, TooLarge)
}

// Times returns a cost multiplied by a positive number.
func Times(cost, n int64) int64 {
	if high, low := bits.Mul64(uint64(cost), uint64(n)); high == 0 && low < TooLarge {
		return int64(low)
	}
	return max(cost, TooLarge)
}

// Moves returns how many moves it takes to go that far at that speed.
func Moves[T int32 | int64](distance, speed T) T { return (distance + speed - 1) / speed }

// A Speed is a fraction: a piece covers that Distance in that Time.
type Speed struct{ Distance, Time int64 }

// Float returns the distance covered in a unit of time.
func (s Speed) Float() float64 { return float64(s.Distance) / float64(s.Time) }

// Reach returns the greatest distance that takes no more than that time.
func (s Speed) Reach(time int64) int64 { return scale(time, s.Distance, 0, s.Time) }

// Time returns how long it takes to go a distance, which may be Never, rounded up.
func Time(distance int64, s Speed) int64 {
	if s.Distance == s.Time {
		return distance
	}
	return scale(distance, s.Time, s.Distance-1, s.Distance)
}

// scale returns (cost × times + plus) / over.
func scale(cost, times, plus, over int64) int64 {
	high, low := bits.Mul64(uint64(cost), uint64(times))
	low, carry := bits.Add64(low, uint64(plus), 0)
	if cost == Never || high+carry >= uint64(over) {
		return max(cost, TooLarge)
	}
	quotient, _ := bits.Div64(high+carry, low, uint64(over))
	return int64(min(quotient, TooLarge))
}

// A Piece stands on a square that is open to its class. Its speed is positive, and on a board with terrain
// it is counted in thousandths. A weight of 0 means 1.
type Piece struct {
	At            Point
	Kind          Kind
	Speed, Weight int32
	Class         uint8
}

// A Problem is what the engines solve. It has passed every check.
type Problem struct {
	Board           *Board
	Pieces          []Piece // not empty, and without the passenger
	Passenger       *Piece  // nil if there is none
	Weighted        bool    // some weight is above 1
	Makespan        bool
	NoCornerCutting bool
	MeetAt          []Point // open, distinct and in reading order; empty allows every square

	// Points is how many units a piece of speed 1 may spend in a move. It is 0 except under the rule of
	// turns.
	Points int64
}

func (p *Problem) Mover(piece *Piece) Mover {
	return Mover{p.Board, piece.Kind, piece.Class, p.NoCornerCutting, p.Points * int64(piece.Speed) / 1000}
}

// Speed returns what a piece's distances are divided by.
func (p *Problem) Speed(piece *Piece) Speed { return p.speed(int64(piece.Speed)) }

func (p *Problem) speed(given int64) Speed {
	switch {
	case p.Board.Terrain == nil:
		return Speed{given, 1}
	case p.Points > 0:
		return Speed{p.Points * given / 1000, 1} // no jump could use a part of a unit
	case given%1000 == 0:
		return Speed{given / 1000, 1}
	}
	return Speed{given, 1000}
}

// Combine joins the costs of two sets of pieces at one square.
func (p *Problem) Combine(a, b int64) int64 {
	if p.Makespan {
		return max(a, b)
	}
	return Add(a, b)
}

// Cost returns what pieces cost together when all are that far away.
func (p *Problem) Cost(starts []Start, distance int64) (cost int64) {
	for i := range starts {
		if time := Time(distance, starts[i].Speed); p.Makespan {
			cost = max(cost, time)
		} else {
			cost = Add(cost, Times(time, starts[i].Weight))
		}
	}
	return cost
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
