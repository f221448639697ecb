package muster

import (
	"cmp"
	"fmt"
	"math"
	"slices"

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

// SetSpeed sets Speed and Thousandths to a number, to the nearest thousandth. Its error is
// [ErrBadSpeed] if that is not from 0.001 to [MaxTerrainSpeed].
func (p *Piece) SetSpeed(speed float64) error {
	thousandths := math.Round(1000 * speed)
	if !(thousandths >= 1 && thousandths <= 1000*MaxTerrainSpeed) {
		return fmt.Errorf("%w %s: it must be from 0.001 to %d", ErrBadSpeed, plain.Exact(speed), MaxTerrainSpeed)
	}
	p.Speed, p.Thousandths = int(thousandths)/1000, uint16(int(thousandths)%1000)
	return nil
}

// ExactSpeed returns the piece's speed with its thousandths, or 1 if it has none.
func (p Piece) ExactSpeed() float64 { return float64(p.thousandths()) / 1000 }

func (p *Piece) thousandths() int64 { return cmp.Or(1000*int64(p.Speed)+int64(p.Thousandths), 1000) }

// weight returns what the piece counts for in a total.
func (p *Piece) weight() int64 {
	if p.Weight == Weightless {
		return 0
	}
	return int64(max(p.Weight, 1))
}

func isPassenger(piece Piece) bool { return piece.Passenger }
func isUnnamed(piece Piece) bool   { return piece.Kind == Kind{} }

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

func (o Objective) makespanFirst() bool { return o == Makespan || o == MakespanTotal }
func (o Objective) hasSecond() bool     { return o == MakespanTotal || o == TotalMakespan }

// Explicit returns the same problem with the board's own rules filled in: every piece names its kind, and
// NoCornerCutting is the rule in force. Its errors are those of [Problem.Validate].
func (p Problem) Explicit() (Problem, error) {
	if err := p.check(); err != nil {
		return p, err
	}
	if slices.ContainsFunc(p.Pieces, isUnnamed) {
		p.Pieces = slices.Clone(p.Pieces)
		for i := range p.Pieces {
			p.Pieces[i].Kind = p.Board.kindOf(p.Pieces[i].Kind)
		}
	}
	return p, nil
}

// passenger returns the index of the passenger, or -1.
func (p *Problem) passenger() int { return slices.IndexFunc(p.Pieces, isPassenger) }

// byDistance reports whether a route costs the units of its jumps, and not its moves.
func (p *Problem) byDistance() bool { return p.Board.HasTerrain() && !p.Turns }

// points returns how many units a piece of speed 1 may spend in a move under the rule of turns. It returns
// 0 without that rule, and also without terrain, where the rule changes nothing.
func (p *Problem) points() int64 {
	if t := p.Board.grid.Terrain; p.Turns && t != nil {
		return int64(math.Pow10(t.Decimals))
	}
	return 0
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
