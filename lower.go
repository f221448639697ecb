package muster

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/muster/internal/grid"
)

// lowered is a checked Problem in the engines' form. To lower something is to convert it to that form.
type lowered struct {
	problem   grid.Problem
	passenger grid.Piece

	// The engines leave out the weightless, and number the passenger last. For each of their pieces, this
	// has its index in Problem.Pieces. It is empty if all the pieces are plain.
	indexes []int32
}

// lower checks a problem of one meeting square, as check does, and converts it.
func (l *lowered) lower(p *Problem) error {
	if err := p.checkRules(); err != nil {
		return err
	}
	if p.Sites != nil {
		return fmt.Errorf("%w: a problem with sites has no one meeting square; Locate solves it", ErrBadSiting)
	}
	b, to := p.Board, &l.problem
	to.Board, to.Makespan, to.NoCornerCutting, to.Points = &b.grid, p.Objective.makespanFirst(), p.NoCornerCutting, p.points()
	to.Pieces, to.Passenger, to.Weighted = grid.Resize(to.Pieces, len(p.Pieces)), nil, false
	to.MeetAt, l.indexes = appendPoints(to.MeetAt[:0], p.MeetAt), l.indexes[:0]
	if len(to.MeetAt) > 1 {
		slices.SortFunc(to.MeetAt, func(p, q grid.Point) int { return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X)) })
		to.MeetAt = slices.Compact(to.MeetAt)
	}
	w, h := b.grid.W, b.grid.H
	if b.Uniform() && b.kind == (Kind{}) && lowerPlain(to.Pieces, p.Pieces, uint(w), uint(h), !grid.CanSearch(w, h)) {
		return nil
	}
	if err := p.checkPieces(); err != nil {
		return err
	}
	l.lowerPieces(b, p.Pieces)
	return nil
}

// lowerPlain checks and lowers pieces on a uniform board in one pass, and reports false if one is not
// plain. A batch of Rider boards spends most of its time here. It is not inlined, so that its loop stays
// in registers.
//
//go:noinline
func lowerPlain(out []grid.Piece, pieces []Piece, width, height uint, needsFormula bool) bool {
	out = out[:len(pieces)]
	for i := range pieces {
		p := &pieces[i]
		if !p.isPlain(width, height) || needsFormula && !p.Kind.hasFormula() {
			return false
		}
		p.lower(&out[i], p.Kind)
	}
	return true
}

func (l *lowered) lowerPieces(b *Board, pieces []Piece) {
	to, passenger := &l.problem, 0
	l.indexes = slices.Grow(l.indexes, len(pieces))
	for i := range pieces {
		switch p := &pieces[i]; {
		case p.Passenger && len(pieces) > 1: // with no one to ride, it is not a passenger to the engines
			p.lowerOn(b, &l.passenger)
			to.Passenger, passenger = &l.passenger, i
		case p.Weight != Weightless:
			p.lowerOn(b, &to.Pieces[len(l.indexes)])
			to.Weighted, l.indexes = to.Weighted || p.Weight > 1, append(l.indexes, int32(i))
		}
	}
	if to.Pieces = to.Pieces[:len(l.indexes)]; to.Passenger != nil {
		l.indexes = append(l.indexes, int32(passenger))
	}
}

// lower writes field by field. A whole grid.Piece would be built on the stack and then
// copied, which stalls on every piece.
func (p *Piece) lower(to *grid.Piece, kind Kind) {
	to.At, to.Kind, to.Speed, to.Weight, to.Class = p.At.point(), kind.lower(), max(int32(p.Speed), 1), p.Weight, uint8(p.Class)
}

// lowerOn converts a piece to the engines' form, whose speed is in thousandths on a board with terrain.
func (p *Piece) lowerOn(b *Board, to *grid.Piece) {
	if p.lower(to, b.kindOf(p.Kind)); b.HasTerrain() {
		to.Speed = int32(p.thousandths())
	}
}

// index turns an engine's piece number into an index of Problem.Pieces.
func (l *lowered) index(piece int) int {
	if len(l.indexes) == 0 {
		return piece
	}
	return int(l.indexes[piece])
}

func appendPoints(points []grid.Point, squares []Square) []grid.Point {
	for _, s := range squares {
		points = append(points, s.point())
	}
	return points
}
