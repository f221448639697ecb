package muster

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"example.com/muster/internal/grid"
)

// lowered is a checked Problem in the engines' terms. They are pooled, so that
// a batch of boards allocates nothing.
type lowered struct {
	grid.Problem
	passenger      grid.Piece
	passengerIndex int // in Problem.Pieces; meaningful if Passenger is set
}

var loweredPool = sync.Pool{New: func() any { return new(lowered) }}

// lower checks p and translates it. The caller releases the result.
func lower(p *Problem) (*lowered, error) {
	switch {
	case p.Board == nil || p.Board.grid.W == 0:
		return nil, fmt.Errorf("%w: the problem has none", ErrBadBoard)
	case len(p.Pieces) > MaxPieces:
		return nil, &LimitError{"pieces", MaxPieces}
	}
	if err := p.Objective.check(); err != nil {
		return nil, err
	}
	l := loweredPool.Get().(*lowered)
	l.Board, l.Makespan, l.NoCornerCutting = &p.Board.grid, p.Objective == Makespan, p.NoCornerCutting
	err := l.setPieces(p.Board, p.Pieces)
	if err == nil {
		err = l.setMeetAt(p.Board, p.MeetAt)
	}
	if err != nil {
		l.release()
		return nil, err
	}
	return l, nil
}

func (l *lowered) release() {
	l.Board = nil
	loweredPool.Put(l)
}

func (l *lowered) setPieces(b *Board, pieces []Piece) error {
	tooLarge := checkSearchable(b.grid.W, b.grid.H)
	width, height := uint(b.grid.W), uint(b.grid.H)
	plain := tooLarge == nil && !b.HasWalls()
	out, n := slices.Grow(l.Pieces[:0], len(pieces))[:len(pieces)], 0
	l.Passenger = nil
	for i := range pieces {
		p := &pieces[i]
		if !plain || p.Passenger || uint(p.At.X) >= width || uint(p.At.Y) >= height || uint(p.Speed) > MaxSpeed {
			if err := l.checkPiece(b, p, tooLarge); err != nil {
				return &PieceError{i, err}
			}
			// A piece with no one to ride is not a passenger to the engines.
			if p.Passenger && len(pieces) > 1 {
				l.passenger, l.Passenger, l.passengerIndex = p.lower(), &l.passenger, i
				continue
			}
		}
		out[n] = p.lower()
		n++
	}
	l.Pieces = out[:n]
	return nil
}

func (p *Piece) lower() grid.Piece {
	return grid.Piece{At: p.At.point(), Kind: p.Kind.grid, Speed: max(int32(p.Speed), 1)}
}

// checkPiece is given the board's excess over the limits of a search, if any.
func (l *lowered) checkPiece(b *Board, p *Piece, tooLarge error) error {
	switch {
	case !b.Contains(p.At) || b.IsWall(p.At):
		return b.checkOpen(p.At)
	case p.Speed < 0:
		return fmt.Errorf("%w %d", ErrBadSpeed, p.Speed)
	case p.Speed > MaxSpeed:
		return &LimitError{"jumps a move (speed)", MaxSpeed}
	case p.Passenger && l.Passenger != nil:
		return ErrTwoPassengers
	case tooLarge != nil && (p.Passenger || !b.grid.HasFormula(p.Kind.grid)):
		return fmt.Errorf("a board %w takes only knights, kings and wazirs, and no passenger", tooLarge)
	}
	return nil
}

func (l *lowered) setMeetAt(b *Board, squares []Square) error {
	l.MeetAt = l.MeetAt[:0]
	for _, s := range squares {
		if err := b.checkOpen(s); err != nil {
			return fmt.Errorf("meeting square %w", err)
		}
		l.MeetAt = append(l.MeetAt, s.point())
	}
	if len(l.MeetAt) > 1 {
		slices.SortFunc(l.MeetAt, func(p, q grid.Point) int { return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X)) })
		l.MeetAt = slices.Compact(l.MeetAt)
	}
	return nil
}

// index turns an engine's piece number, in which the passenger comes last, into
// an index of Problem.Pieces.
func (l *lowered) index(piece int) int {
	switch {
	case l.Passenger == nil || piece < l.passengerIndex:
		return piece
	case piece == len(l.Pieces):
		return l.passengerIndex
	}
	return piece + 1
}
