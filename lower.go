package muster

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/muster/internal/grid"
)

// lowered is a checked Problem in the engines' form. To lower something is to convert it to that form.
type lowered struct {
	problem        grid.Problem
	passenger      grid.Piece
	passengerIndex int     // in Problem.Pieces; meaningful if problem.Passenger is set
	counted        []int32 // the indexes of the pieces that are not weightless; empty if none is weightless
	checkOnly      bool    // nothing will be solved, so a crowd's pieces overwrite one another in a small buffer
}

// checkBuffer is how many pieces are kept at once when they are only checked.
const checkBuffer = 4096

// lower applies the board's own rules to p, checks it and converts it.
func (l *lowered) lower(p *Problem) error {
	if err := p.settle(); err != nil {
		return err
	}
	if len(p.Pieces) > MaxPieces {
		return &LimitError{"pieces", MaxPieces}
	}
	if uint(p.WeightDecimals) > MaxWeightDecimals {
		return fmt.Errorf("%w: weights have from 0 to %d decimals, and not %d", ErrBadWeight, MaxWeightDecimals, p.WeightDecimals)
	}
	if err := p.Objective.check(); err != nil {
		return err
	}
	if p.Sites != nil || p.Objective == Coverage {
		return p.refuseSiting()
	}
	to := &l.problem
	to.Board, to.Makespan, to.NoCornerCutting, to.Points = &p.Board.grid, p.Objective.makespanFirst(), p.NoCornerCutting, p.points()
	if p.Objective.hasSecond() {
		if err := p.Board.needSearch("two objectives"); err != nil {
			return err
		}
	}
	if err := l.setPieces(p.Board, p.Pieces); err != nil {
		return err
	}
	return l.setMeetAt(p.Board, p.MeetAt)
}

// points returns how many units a piece of speed 1 may spend in a move under the rule of turns. It returns
// 0 without that rule, and also without terrain, where the rule changes nothing.
func (p *Problem) points() int64 {
	if t := p.Board.grid.Terrain; p.Turns && t != nil {
		return int64(math.Pow10(t.Decimals))
	}
	return 0
}

func (b *Board) check() error {
	if b == nil || b.grid.W == 0 {
		return fmt.Errorf("%w: the problem has none", ErrBadBoard)
	}
	return nil
}

// needSearch returns an error if the board is too large to search. what names the feature that needs a
// search.
func (b *Board) needSearch(what string) error {
	if err := checkSearchable(b.grid.W, b.grid.H); err != nil {
		return fmt.Errorf("a board %w cannot be searched, so it does not take %s", err, what)
	}
	return nil
}

func (l *lowered) setPieces(b *Board, pieces []Piece) error {
	tooLarge := checkSearchable(b.grid.W, b.grid.H)
	plain, weightless := b.Uniform() && b.kind == Kind{}, false
	to := &l.problem
	room := len(pieces)
	if l.checkOnly {
		room = min(room, checkBuffer)
	}
	out, n := slices.Grow(to.Pieces[:0], room)[:room], 0
	to.Passenger, to.Weighted = nil, false
	for i := 0; i < len(pieces); i++ {
		if plain {
			run := lowerPlain(out[n:], pieces[i:min(len(pieces), i+room-n)], uint(b.grid.W), uint(b.grid.H), tooLarge != nil)
			if i, n = i+run, n+run; i == len(pieces) {
				break
			}
		}
		if n == room {
			n = 1 // the first stays, so that a passenger is still seen to have company
		}
		p := &pieces[i]
		if err := l.checkPiece(b, p, tooLarge); err != nil {
			return &PieceError{i, err}
		}
		switch {
		case p.Passenger:
			p.lowerOn(b, &l.passenger)
			to.Passenger, l.passengerIndex = &l.passenger, i
		case p.Weight != Weightless:
			p.lowerOn(b, &out[n])
			n++
		}
		to.Weighted, weightless = to.Weighted || p.Weight > 1, weightless || p.Weight == Weightless
	}
	to.Pieces, l.counted = out[:n], l.counted[:0]
	for i := 0; weightless && i < len(pieces); i++ {
		if pieces[i].Weight != Weightless {
			l.counted = append(l.counted, int32(i))
		}
	}
	if weightless && len(l.counted) == 0 {
		return &PieceError{0, fmt.Errorf("%w: every piece's weight is 0, so none has to meet", ErrBadWeight)}
	}
	if to.Passenger != nil && (to.Weighted || weightless) {
		heavy := slices.IndexFunc(pieces, func(p Piece) bool { return p.Weight > 1 || p.Weight == Weightless })
		return &PieceError{heavy, fmt.Errorf("%w: a problem with a passenger takes no weights", ErrBadWeight)}
	}
	if to.Passenger != nil && n == 0 { // with no one to ride, it is not a passenger to the engines
		to.Pieces, to.Passenger = append(to.Pieces, l.passenger), nil
	}
	return l.checkCarriers(pieces)
}

// lowerPlain lowers pieces on a uniform board until one needs the full checks, and returns how many it
// lowered. A batch of Rider boards spends most of its time here. It is not inlined, so that its loop stays
// in registers.
//
//go:noinline
func lowerPlain(out []grid.Piece, pieces []Piece, width, height uint, needsFormula bool) int {
	out = out[:len(pieces)]
	for i := range pieces {
		p := &pieces[i]
		if p.Passenger || uint(p.At.X) >= width || uint(p.At.Y) >= height || uint(p.Speed) > MaxSpeed || p.Weight|int32(p.Class)|int32(p.Thousandths) != 0 ||
			needsFormula && p.Kind.lower() != grid.Knight && p.Kind != King && p.Kind != Wazir {
			return i
		}
		p.lower(&out[i], p.Kind)
	}
	return len(pieces)
}

// lower writes field by field. A whole grid.Piece would be built on the stack and then
// copied, which stalls on every piece.
func (p *Piece) lower(to *grid.Piece, kind Kind) {
	to.At, to.Kind, to.Speed, to.Weight, to.Class = p.At.point(), kind.lower(), max(int32(p.Speed), 1), p.Weight, uint8(p.Class)
}

// checkPiece checks one piece. tooLarge is the error of checkSearchable for the board, or nil.
func (l *lowered) checkPiece(b *Board, p *Piece, tooLarge error) error {
	if err := b.checkMovement(p.Kind, p.Class); err != nil {
		return err
	}
	switch err := cmp.Or(b.checkStand(p.At, p.Class), l.checkSpeed(b, p)); {
	case err != nil:
		return err
	case p.Weight < 0 && p.Weight != Weightless:
		return fmt.Errorf("%w %d: it is negative", ErrBadWeight, p.Weight)
	case p.Weight > MaxWeight:
		return &LimitError{"for a weight", MaxWeight}
	case p.Passenger && l.problem.Passenger != nil:
		return ErrTwoPassengers
	case tooLarge == nil:
		return nil
	case p.Passenger || !b.grid.HasFormula(b.kindOf(p.Kind).lower()):
		return fmt.Errorf("a board %w takes only knights, kings and wazirs, and no passenger", tooLarge)
	case p.Weight > 1:
		return b.needSearch("weights")
	}
	return nil
}

func (l *lowered) setMeetAt(b *Board, squares []Square) error {
	l.problem.MeetAt = l.problem.MeetAt[:0]
	for _, s := range squares {
		if err := b.checkOpen(s); err != nil {
			return fmt.Errorf("meeting square %w", err)
		}
		l.problem.MeetAt = append(l.problem.MeetAt, s.point())
	}
	if len(l.problem.MeetAt) > 1 {
		slices.SortFunc(l.problem.MeetAt, func(p, q grid.Point) int { return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X)) })
		l.problem.MeetAt = slices.Compact(l.problem.MeetAt)
	}
	return nil
}

// index turns an engine's piece number, in which the passenger comes last and the weightless
// are left out, into an index of Problem.Pieces.
func (l *lowered) index(piece int) int {
	switch {
	case len(l.counted) > 0:
		return int(l.counted[piece])
	case l.problem.Passenger == nil || piece < l.passengerIndex:
		return piece
	case piece == len(l.problem.Pieces):
		return l.passengerIndex
	}
	return piece + 1
}
