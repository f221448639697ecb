package muster

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"example.com/muster/internal/grid"
)

// SetSpeed sets Speed and Thousandths to a number, to the nearest thousandth. Its error is
// [ErrBadSpeed] if that is not from 0.001 to [MaxTerrainSpeed].
func (p *Piece) SetSpeed(speed float64) error {
	thousandths := math.Round(1000 * speed)
	if !(thousandths >= 1 && thousandths <= 1000*MaxTerrainSpeed) {
		return fmt.Errorf("%w %s: it must be from 0.001 to %d", ErrBadSpeed, strconv.FormatFloat(speed, 'f', -1, 64), MaxTerrainSpeed)
	}
	p.Speed, p.Thousandths = int(thousandths)/1000, uint16(int(thousandths)%1000)
	return nil
}

// ExactSpeed returns the piece's speed with its thousandths, or 1 if it has none.
func (p Piece) ExactSpeed() float64 { return float64(p.thousandths()) / 1000 }

func (p *Piece) thousandths() int64 { return cmp.Or(1000*int64(p.Speed)+int64(p.Thousandths), 1000) }

// lowerOn converts a piece to the engines' form, whose speed is in thousandths on a board with terrain.
func (p *Piece) lowerOn(b *Board, to *grid.Piece) {
	if p.lower(to, b.kindOf(p.Kind)); b.HasTerrain() {
		to.Speed = int32(p.thousandths())
	}
}

func (l *lowered) checkSpeed(b *Board, p *Piece) error {
	switch points := l.problem.Points; {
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

// checkCarriers refuses speeds at which a ride could not be priced exactly. The search for the best ride
// turns the passenger's walk into the distance that a carrier would cover in that time, and that must be a
// whole number that does not overflow.
func (l *lowered) checkCarriers(pieces []Piece) error {
	p := &l.problem
	if p.Passenger == nil || p.Board.Terrain == nil {
		return nil
	}
	_, most := p.Board.JumpCosts()
	fastest := grid.MaxRoute / grid.Times(max(most, p.Points), int64(p.Board.Cells()))
	for i, piece := range pieces {
		if piece.Thousandths > 0 {
			return &PieceError{i, fmt.Errorf("%w %v: a problem with a passenger takes whole speeds", ErrBadSpeed, piece.ExactSpeed())}
		}
		if int64(piece.Speed) > max(fastest, 1) {
			return &PieceError{i, &LimitError{"for a speed, with a passenger on this board", max(fastest, 1)}}
		}
	}
	return nil
}
