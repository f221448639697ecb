package muster

import (
	"errors"
	"fmt"
	"slices"
)

// ErrIllegalPlan is what [Replay] wraps when a plan breaks the rules.
var ErrIllegalPlan = errors.New("illegal plan")

// A MoveError says where a route breaks the rules. It wraps [ErrIllegalPlan].
type MoveError struct {
	Piece int // an index of Problem.Pieces
	Move  int // an index of its Route, or -1 if it is where the route ends that is wrong
	Why   string
}

func (e *MoveError) Error() string {
	if e.Move < 0 {
		return fmt.Sprintf("piece %d: %s", e.Piece, e.Why)
	}
	return fmt.Sprintf("piece %d, move %d: %s", e.Piece, e.Move, e.Why)
}

// Unwrap returns [ErrIllegalPlan].
func (e *MoveError) Unwrap() error { return ErrIllegalPlan }

// Replay plays a plan by the rules alone, without any search, and returns what
// it costs; it does not read plan.Cost. A plan that breaks the rules gives
// [ErrIllegalPlan], as a [*MoveError] for the first route at fault.
func Replay(p Problem, plan Plan) (cost int64, err error) {
	if err := p.Validate(); err != nil {
		return 0, err
	}
	passenger := slices.IndexFunc(p.Pieces, func(piece Piece) bool { return piece.Passenger })
	if err := p.checkOutline(&plan, passenger); err != nil {
		return 0, fmt.Errorf("%w: %w", ErrIllegalPlan, err)
	}
	for i, piece := range p.Pieces {
		at := piece.At
		for m, move := range plan.Routes[i] {
			if why := p.judgeMove(piece, at, move); why != "" {
				return 0, &MoveError{i, m, why}
			}
			at = move[len(move)-1]
		}
		if at != plan.Meet && (i != passenger || plan.Ride == nil) {
			return 0, &MoveError{i, -1, fmt.Sprintf("it ends on %s, not on the meeting square %s", p.Board.Name(at), p.Board.Name(plan.Meet))}
		}
	}
	if ride := plan.Ride; ride != nil {
		waits := plan.Routes[passenger].end(p.Pieces[passenger].At)
		if calls := plan.Routes[ride.Carrier][:ride.After].end(p.Pieces[ride.Carrier].At); waits != calls {
			return 0, &MoveError{passenger, -1, fmt.Sprintf("it waits on %s, but its carrier is then on %s", p.Board.Name(waits), p.Board.Name(calls))}
		}
	}
	return plan.price(p.Objective, passenger), nil
}

func (r Route) end(start Square) Square {
	if len(r) == 0 {
		return start
	}
	last := r[len(r)-1]
	return last[len(last)-1]
}

// checkOutline checks all of a plan but its moves.
func (p *Problem) checkOutline(plan *Plan, passenger int) error {
	switch ride := plan.Ride; {
	case len(plan.Routes) != len(p.Pieces):
		return fmt.Errorf("the number of routes is %d, and of pieces %d", len(plan.Routes), len(p.Pieces))
	case ride == nil:
	case passenger < 0:
		return errors.New("it has a ride, but no piece is the passenger")
	case ride.Carrier < 0 || ride.Carrier >= len(p.Pieces):
		return fmt.Errorf("the carrier is piece %d, and there is none such", ride.Carrier)
	case ride.Carrier == passenger:
		return errors.New("the passenger cannot carry itself")
	case ride.After < 0 || ride.After > len(plan.Routes[ride.Carrier]):
		return fmt.Errorf("the ride starts after %d of the carrier's moves, and it makes %d", ride.After, len(plan.Routes[ride.Carrier]))
	}
	if len(p.Pieces) == 0 {
		return nil
	}
	return p.checkMeet(plan.Meet)
}

// judgeMove says why a move is illegal, or returns "".
func (p *Problem) judgeMove(piece Piece, from Square, move Move) string {
	if speed := max(piece.Speed, 1); len(move) < 1 || len(move) > speed {
		return fmt.Sprintf("it has %d jumps, and the piece's speed is %d", len(move), speed)
	}
	for _, to := range move {
		if why := p.judgeJump(piece.Kind, from, to); why != "" {
			return why
		}
		from = to
	}
	return ""
}

func (p *Problem) judgeJump(kind Kind, from, to Square) string {
	b := p.Board
	if err := b.checkOpen(to); err != nil {
		return err.Error()
	}
	dx, dy := to.X-from.X, to.Y-from.Y
	short, long := min(max(dx, -dx), max(dy, -dy)), max(dx, -dx, dy, -dy)
	hindrance := ""
	for shape := range kind.grid.Shapes {
		steps := 1
		if shape.Slide {
			steps = long
		}
		if long > 0 && short == steps*int(shape.A) && long == steps*int(shape.B) {
			if hindrance = p.hindrance(from, Square{dx / steps, dy / steps}, steps); hindrance == "" {
				return ""
			}
		}
	}
	if hindrance != "" {
		return fmt.Sprintf("%s to %s %s", b.Name(from), b.Name(to), hindrance)
	}
	return fmt.Sprintf("%s to %s is not a jump of the %s", b.Name(from), b.Name(to), kind)
}

// hindrance says what stops a piece from taking that many equal steps, or returns "".
func (p *Problem) hindrance(at, step Square, steps int) string {
	b := p.Board
	for range steps {
		next := Square{at.X + step.X, at.Y + step.Y}
		if b.IsWall(next) {
			return "runs into the wall on " + b.Name(next)
		}
		for _, beside := range [...]Square{{next.X, at.Y}, {at.X, next.Y}} {
			if p.NoCornerCutting && step.X*step.X == 1 && step.Y*step.Y == 1 && b.IsWall(beside) {
				return "cuts the corner of the wall on " + b.Name(beside)
			}
		}
		at = next
	}
	return ""
}
