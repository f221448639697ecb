package muster

import (
	"errors"
	"fmt"

	"example.com/muster/internal/grid"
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

	ErrMixedKinds      = errors.New("it names no kind, though other pieces do")    // see BoardSpec.Walkers
	ErrBadSiting       = errors.New("cannot choose sites")                         // see [Siting]
	ErrSpreadPassenger = errors.New("a passenger cannot have a square of its own") // from [Spread]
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

// The limits on a problem's size. Going past one gives a [*LimitError] before
// any memory is taken. They do not bound time: use the context for that.
const (
	MaxSquares   = grid.MaxSquares  // squares of a board that has to be searched: 8192×8192
	MaxSide      = grid.MaxSide     // a side of such a board: 65,536
	MaxOpenSide  = 4194304          // a side of an open board; see [NewBoard]
	MaxPieces    = 10_000_000       // pieces in a problem
	MaxSpeed     = 64               // jumps in a move
	MaxLeap      = 64               // A and B of leaper-A-B
	MaxPlanJumps = 10_000_000       // jumps in all the routes of a plan
	MaxClasses   = 64               // classes of a board
	MaxWeight    = 1_000_000_000    // a piece's weight
	MaxJumpCost  = grid.MaxJump     // units in one jump: 2^46, or 2^61 over the number of squares if that is less
	MaxDecimals  = grid.MaxDecimals // of a board's costs: 9

	MaxTerrainSpeed   = 1_000_000 // a speed on a board with terrain
	MaxWeightDecimals = 3         // of a problem's weights
	MaxSpread         = 1000      // pieces that [Spread] gives a square each
)

// errTooLarge is for a cost that an int64 cannot hold. The engines keep its two greatest
// values for themselves.
func errTooLarge() error { return &LimitError{"units in an answer", grid.TooLarge - 1} }

// A LimitError reports that something is larger than Muster allows.
type LimitError struct {
	What  string // what is counted, such as "pieces"
	Limit int64
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("past the limit of %d %s", e.Limit, e.What)
}

// checkSearchable refuses a board too large to keep a number for every square.
func checkSearchable(width, height int) error {
	switch {
	case grid.CanSearch(width, height):
		return nil
	case max(width, height) > MaxSide:
		return &LimitError{"squares a side", MaxSide}
	}
	return &LimitError{"squares", MaxSquares}
}
