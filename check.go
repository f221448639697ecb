package muster

import (
	"cmp"
	"fmt"

	"example.com/muster/internal/grid"
)

// Validate returns the error that [Solve] or [Locate] would give for p, without solving it.
// A fault in one piece comes as a [*PieceError]. It takes one pass over the pieces.
func (p Problem) Validate() error { return p.check() }

// check applies the board's own rules to p, which must not be the caller's copy, and says what is wrong
// with it.
func (p *Problem) check() error {
	if err := p.checkRules(); err != nil {
		return err
	}
	if err := p.checkPieces(); err != nil || p.Sites == nil {
		return err
	}
	return p.checkSiting()
}

// checkRules is check for everything but the pieces and the siting.
func (p *Problem) checkRules() error {
	if err := cmp.Or(p.Board.check(), objectives.check(p.Objective)); err != nil {
		return err
	}
	if p.Board.walkers != nil {
		if walk, odd := grid.Walk(len(p.Pieces), func(i int) bool { return !isUnnamed(p.Pieces[i]) }); odd >= 0 {
			return &PieceError{odd, ErrMixedKinds}
		} else if walk {
			p.Board = p.Board.walkers()
		}
	}
	p.NoCornerCutting = p.NoCornerCutting || p.Board.noCornerCutting
	for _, s := range p.MeetAt {
		if err := p.Board.checkOpen(s); err != nil {
			return fmt.Errorf("meeting square %w", err)
		}
	}
	switch {
	case len(p.Pieces) > MaxPieces:
		return &LimitError{"pieces", MaxPieces}
	case uint(p.WeightDecimals) > MaxWeightDecimals:
		return fmt.Errorf("%w: weights have from 0 to %d decimals, and not %d", ErrBadWeight, MaxWeightDecimals, p.WeightDecimals)
	case p.Objective == Coverage && (p.Sites == nil || p.Sites.Within == nil):
		return fmt.Errorf("%w: coverage needs the cost that a piece should be within", ErrBadSiting)
	case p.Objective.hasSecond():
		return p.Board.needSearch("two objectives")
	}
	return nil
}

func (p *Problem) checkPieces() error {
	b, points := p.Board, p.points()
	uniform, tooLarge := b.Uniform() && b.kind == Kind{}, checkSearchable(b.grid.W, b.grid.H)
	hasPassenger, weightless := false, 0
	for i := range p.Pieces {
		piece := &p.Pieces[i]
		if uniform && piece.isPlain(uint(b.grid.W), uint(b.grid.H)) && (tooLarge == nil || piece.Kind.hasFormula()) {
			continue
		}
		if err := cmp.Or(b.checkPiece(piece, tooLarge), b.checkSpeed(piece, points)); err != nil {
			return &PieceError{i, err}
		}
		if piece.Passenger && hasPassenger {
			return &PieceError{i, ErrTwoPassengers}
		}
		if hasPassenger = hasPassenger || piece.Passenger; piece.Weight == Weightless {
			weightless++
		}
	}
	if weightless > 0 && weightless == len(p.Pieces) {
		return &PieceError{0, fmt.Errorf("%w: every piece's weight is 0, so none has to meet", ErrBadWeight)}
	}
	if hasPassenger {
		return p.checkCarriers()
	}
	return nil
}

// isPlain reports whether a piece is on a board of that size, and has no field but its kind and a whole
// speed. On a uniform board, nothing else can be wrong with it.
func (p *Piece) isPlain(width, height uint) bool {
	return uint(p.At.X) < width && uint(p.At.Y) < height && uint(p.Speed) <= MaxSpeed &&
		!p.Passenger && p.Weight|int32(p.Class)|int32(p.Thousandths) == 0
}

// checkPiece checks all of a piece but its speed. tooLarge is the board's error from checkSearchable.
func (b *Board) checkPiece(p *Piece, tooLarge error) error {
	if err := b.checkMovement(p.Kind, p.Class); err != nil {
		return err
	}
	switch err := b.checkStand(p.At, p.Class); {
	case err != nil:
		return err
	case p.Weight < 0 && p.Weight != Weightless:
		return fmt.Errorf("%w %d: it is negative", ErrBadWeight, p.Weight)
	case p.Weight > MaxWeight:
		return &LimitError{"for a weight", MaxWeight}
	case tooLarge == nil:
		return nil
	case p.Passenger || !b.kindOf(p.Kind).hasFormula():
		return fmt.Errorf("a board %w takes only knights, kings and wazirs, and no passenger", tooLarge)
	case p.Weight > 1:
		return b.needSearch("weights")
	}
	return nil
}

func (b *Board) checkSpeed(p *Piece, points int64) error {
	switch {
	case p.Speed < 0:
		return fmt.Errorf("%w %d", ErrBadSpeed, p.Speed)
	case p.Thousandths > 999:
		return fmt.Errorf("%w: %d thousandths are more than 999", ErrBadSpeed, p.Thousandths)
	case !b.HasTerrain() && p.Speed > MaxSpeed:
		return &LimitError{"jumps a move (speed)", MaxSpeed}
	case !b.HasTerrain() && p.Thousandths > 0:
		return fmt.Errorf("%w %v: without terrain a speed is a whole number of jumps", ErrBadSpeed, p.ExactSpeed())
	case p.Speed > MaxTerrainSpeed || p.thousandths() > 1000*MaxTerrainSpeed:
		return &LimitError{"for a speed", MaxTerrainSpeed}
	case points > 0 && points*p.thousandths() < 1000:
		return fmt.Errorf("%w %v: under turns it pays for no jump at all", ErrBadSpeed, p.ExactSpeed())
	}
	return nil
}

// checkCarriers refuses weights in a problem with a passenger, and speeds at which a ride could not be
// priced exactly. The search for the best ride turns the passenger's walk into the distance that a carrier
// would cover in that time, and that must be a whole number that does not overflow.
func (p *Problem) checkCarriers() error {
	_, most := p.Board.grid.JumpCosts()
	fastest := max(1, grid.MaxRoute/grid.Times(max(most, p.points()), int64(p.Board.grid.Cells())))
	for i, piece := range p.Pieces {
		switch {
		case piece.weight() != 1:
			return &PieceError{i, fmt.Errorf("%w: a problem with a passenger takes no weights", ErrBadWeight)}
		case len(p.Pieces) == 1: // there is no one to ride
		case piece.Thousandths > 0:
			return &PieceError{i, fmt.Errorf("%w %v: a problem with a passenger takes whole speeds", ErrBadSpeed, piece.ExactSpeed())}
		case int64(piece.Speed) > fastest:
			return &PieceError{i, &LimitError{"for a speed, with a passenger on this board", fastest}}
		}
	}
	return nil
}
