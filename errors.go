package muster

import (
	"errors"
	"fmt"

	"example.com/muster/internal/plain"
)

// What can be wrong with a problem. Errors wrap these, for [errors.Is].
var (
	ErrBadBoard      = errors.New("bad board")
	ErrBadSquare     = errors.New("not a square such as d4")
	ErrOffBoard      = errors.New("off the board")
	ErrOnWall        = errors.New("a wall")
	ErrBadKind       = errors.New("unknown kind")
	ErrBadSpeed      = errors.New("bad speed")
	ErrBadClass      = errors.New("unknown class")
	ErrBadWeight     = errors.New("bad weight")
	ErrBadCost       = errors.New("a cost must be a positive number")
	ErrRoundsToZero  = errors.New("a jump there rounds to 0 units")
	ErrBadObjective  = errors.New("unknown objective")
	ErrTwoPassengers = errors.New("only one piece may be the passenger")
)

// ErrCannotMeet is what [PlanTo] wraps when the pieces cannot all reach its
// square, or may not meet there.
var ErrCannotMeet = errors.New("the pieces cannot meet")

// A PieceError says which piece of a problem is at fault.
type PieceError struct {
	Index int // in Problem.Pieces
	Err   error
}

func (e *PieceError) Error() string { return fmt.Sprintf("piece %d: %v", e.Index, e.Err) }

// Unwrap returns what is wrong with the piece.
func (e *PieceError) Unwrap() error { return e.Err }

// A CostError says which square's cost is at fault.
type CostError struct {
	At    Square
	Class Class
	Cost  float64
	Err   error // ErrBadCost, ErrRoundsToZero or a *LimitError
}

func (e *CostError) Error() string {
	return fmt.Sprintf("%s costs %s: %v", coordinates(e.At), plain.Exact(e.Cost), e.Err)
}

// Unwrap returns what is wrong with the cost.
func (e *CostError) Unwrap() error { return e.Err }
