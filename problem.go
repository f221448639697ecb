package muster

import (
	"fmt"
	"strings"
)

// A Problem asks where its pieces should meet. It is plain data: every call
// checks it, and none changes it or keeps a reference to it.
type Problem struct {
	Board     *Board
	Pieces    []Piece // they never block one another, and may share a square
	Objective Objective

	// NoCornerCutting lets a piece step diagonally to an adjacent square only if
	// both squares beside the step are open. It binds each step of a slide too.
	NoCornerCutting bool

	// MeetAt, unless empty, lists the only squares on which the pieces may meet.
	MeetAt []Square
}

// A Piece makes moves, each of 1 to Speed jumps in any directions.
type Piece struct {
	At    Square
	Kind  Kind
	Speed int // 0 means 1

	// Passenger marks the one piece that may be carried. Between moves, while it
	// shares a square with another piece, it may board that piece, once and for
	// free, and then stays on to the end. It may also go the whole way alone.
	Passenger bool
}

// An Objective is what a meeting should minimise.
type Objective int

const (
	// Total is the sum of all the pieces' moves.
	Total Objective = iota

	// Makespan is the turn on which the last piece arrives, when all move at
	// once, one move a turn, and may wait.
	Makespan
)

// ParseObjective reads "total" or "makespan", in any letter case. Its error is
// [ErrBadObjective].
func ParseObjective(name string) (Objective, error) {
	for _, o := range [...]Objective{Total, Makespan} {
		if strings.EqualFold(name, o.String()) {
			return o, nil
		}
	}
	return Total, fmt.Errorf("%w %.40q: the objectives are total and makespan", ErrBadObjective, name)
}

// String returns "total" or "makespan".
func (o Objective) String() string {
	switch o {
	case Total:
		return "total"
	case Makespan:
		return "makespan"
	}
	return fmt.Sprintf("Objective(%d)", int(o))
}

// MarshalText returns the objective's name. Its error is [ErrBadObjective].
func (o Objective) MarshalText() ([]byte, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	return []byte(o.String()), nil
}

// UnmarshalText is [ParseObjective].
func (o *Objective) UnmarshalText(name []byte) error {
	objective, err := ParseObjective(string(name))
	if err == nil {
		*o = objective
	}
	return err
}

func (o Objective) check() error {
	if o != Total && o != Makespan {
		return fmt.Errorf("%w %d", ErrBadObjective, int(o))
	}
	return nil
}

// Validate returns the error that [Solve] would give for p, without solving it.
// A fault in one piece comes as a [*PieceError]. It takes one pass over the pieces.
func (p Problem) Validate() error {
	l, err := lower(&p)
	if err == nil {
		l.release()
	}
	return err
}
