package muster

import (
	"fmt"
	"math"
	"strings"

	"example.com/muster/internal/plain"
)

// A Problem asks where its pieces should meet. It is plain data: every call
// checks it, and none changes it or keeps a reference to it.
type Problem struct {
	Board     *Board
	Pieces    []Piece // they never block one another, and may share a square
	Objective Objective

	// NoCornerCutting lets a piece step diagonally to an adjacent square only if both squares beside the
	// step are open. It applies to each step of a slide too.
	NoCornerCutting bool

	// MeetAt, unless empty, lists the only squares on which the pieces may meet.
	MeetAt []Square

	// Turns makes a piece's speed its movement points, as in a tactics game. A move is
	// any run of jumps whose costs add up to no more, and what is left over is lost.
	// Costs then count moves.
	Turns bool

	// WeightDecimals, from 0 to [MaxWeightDecimals], makes weights count units of
	// 10^-WeightDecimals: with 3, a Weight of 2500 is 2.5. A total gains as many decimals.
	WeightDecimals int

	// Sites, unless nil, asks for several sites in place of one meeting square.
	Sites *Siting
}

// A Piece makes moves, each of 1 to Speed jumps in any directions. On a board with
// terrain, a route that costs d units takes it d / Speed, rounded up.
type Piece struct {
	At    Square
	Kind  Kind // the zero Kind means the board's
	Speed int  // 0 means 1, if there are no Thousandths

	// Passenger marks the one piece that may be carried. Between moves, while it
	// shares a square with another piece, it may board that piece, once and for
	// free, and then stays on to the end. It may also go the whole way alone.
	Passenger bool

	// Class says which of the board's costs the piece pays.
	Class Class

	// Thousandths is the fraction of the speed, on a board with terrain: 0.31 is a Speed of 0 and 310
	// Thousandths. It must be 0 if the problem has a passenger. [Piece.SetSpeed] sets both fields.
	Thousandths uint16

	// Weight multiplies the piece's share of the total; 0 means 1. The makespan ignores
	// it, and a problem with a passenger takes none above 1. See also [Weightless].
	Weight int32
}

// Weightless is the weight of a piece that counts for nothing under any objective. It need
// not arrive, and its route in a plan is empty. Files write it as 0.
const Weightless = math.MinInt32

// An Objective is what a meeting should minimise.
type Objective int

const (
	// Total is the sum of all the pieces' moves.
	Total Objective = iota

	// Makespan is the turn on which the last piece arrives, when all move at
	// once, one move a turn, and may wait.
	Makespan

	// MakespanTotal minimises the makespan, and breaks ties by the total. [Costs], [PlanTo] and [Replay]
	// use only the first of two objectives.
	MakespanTotal

	// TotalMakespan minimises the total, and breaks ties by the makespan.
	TotalMakespan

	// Coverage is the weight of the pieces that are not within Siting.Within of a site.
	Coverage
)

// ParseObjective reads "total", "makespan", "makespan,total", "total,makespan" or
// "coverage", in any letter case. Its error is [ErrBadObjective].
func ParseObjective(name string) (Objective, error) {
	for _, o := range [...]Objective{Total, Makespan, MakespanTotal, TotalMakespan, Coverage} {
		if strings.EqualFold(strings.Replace(name, ", ", ",", 1), o.String()) {
			return o, nil
		}
	}
	return Total, fmt.Errorf("%w %.40q: the objectives are total and makespan, or both joined by a comma, and coverage", ErrBadObjective, name)
}

// String returns a name that [ParseObjective] reads back.
func (o Objective) String() string {
	switch o {
	case Total:
		return "total"
	case Makespan:
		return "makespan"
	case MakespanTotal:
		return "makespan,total"
	case TotalMakespan:
		return "total,makespan"
	case Coverage:
		return "coverage"
	}
	return fmt.Sprintf("Objective(%d)", int(o))
}

func (o Objective) makespanFirst() bool { return o == Makespan || o == MakespanTotal }
func (o Objective) hasSecond() bool     { return o == MakespanTotal || o == TotalMakespan }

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
	if o < Total || o > Coverage {
		return fmt.Errorf("%w %d", ErrBadObjective, int(o))
	}
	return nil
}

// Validate returns the error that [Solve] or [Locate] would give for p, without solving it.
// A fault in one piece comes as a [*PieceError]. It takes one pass over the pieces.
func (p Problem) Validate() error {
	s := borrow()
	defer s.giveBack()
	if s.checkOnly = true; p.Sites != nil {
		return s.lowerSiting(&p)
	}
	return s.lower(&p)
}

// Decimals returns how many decimals the problem's cost has: the cost is a whole number of units of
// 10^-Decimals. A makespan has a journey's decimals, coverage has a weight's, and a total has both.
func (p Problem) Decimals() int {
	switch {
	case p.Objective.makespanFirst():
		return p.JourneyDecimals()
	case p.Objective == Coverage:
		return p.WeightDecimals
	}
	return p.JourneyDecimals() + p.WeightDecimals
}

// JourneyDecimals is [Problem.Decimals] for what one piece's route costs, before its weight.
// They are those of the board, or 0 under Turns.
func (p Problem) JourneyDecimals() int {
	if p.Turns || p.Board == nil {
		return 0
	}
	if len(p.Pieces) > 0 {
		return p.Board.boardFor(p.Pieces[0].Kind).Decimals()
	}
	return p.Board.Decimals()
}

// FormatCost returns a cost of the problem as a decimal without trailing zeros, such as "6.656".
func (p Problem) FormatCost(units int64) string { return plain.Decimal(units, p.Decimals()) }

// FormatThen is [Problem.FormatCost] for Solution.Then, the cost under the second objective.
func (p Problem) FormatThen(units int64) string {
	if p.Objective.makespanFirst() {
		return plain.Decimal(units, p.JourneyDecimals()+p.WeightDecimals)
	}
	return p.FormatJourney(units)
}

// FormatJourney is [Problem.FormatCost] for what one piece's route costs, before its weight.
func (p Problem) FormatJourney(units int64) string { return plain.Decimal(units, p.JourneyDecimals()) }

// FormatWeight is [Problem.FormatCost] for a weight, or a sum of weights.
func (p Problem) FormatWeight(units int64) string { return plain.Decimal(units, p.WeightDecimals) }
