package muster

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sync"
)

// ErrMixedKinds is the error for pieces of which only some name a kind, on a board where
// that decides the rules. See BoardSpec.Walkers.
var ErrMixedKinds = errors.New("it names no kind, though other pieces do")

// carried are the rules that a board brings to every problem on it.
type carried struct {
	kind            Kind
	noCornerCutting bool
	walkers         func() *Board // the board for pieces that name no kind; nil unless BoardSpec.Walkers
}

// carry gives a finished board those rules of spec. The walkers' board is made when it is first needed.
func (b *Board) carry(spec *BoardSpec) *Board {
	b.carried = carried{kind: spec.Kind, noCornerCutting: spec.NoCornerCutting}
	if spec.Walkers {
		b.walkers = sync.OnceValue(func() *Board {
			spec := b.Spec()
			spec.Walkers, spec.Kind, spec.Diagonal, spec.NoCornerCutting = false, King, math.Sqrt2, true
			walkers, _ := NewBoardFrom(spec) // BoardSpec.check has seen that it can be made
			return walkers
		})
	}
	return b
}

func (b *Board) kindOf(kind Kind) Kind { return cmp.Or(kind, b.kind, Knight) }

// boardFor returns the board on which pieces move, given the kind that they name.
func (b *Board) boardFor(kind Kind) *Board {
	if b.walkers != nil && kind == (Kind{}) {
		return b.walkers()
	}
	return b
}

// Explicit returns the same problem with nothing left to its board: every piece names its
// kind, and NoCornerCutting is the rule in force. Its errors are those of [Problem.Validate].
func (p Problem) Explicit() (Problem, error) {
	if err := cmp.Or(p.settle(), p.Validate()); err != nil {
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

func isUnnamed(piece Piece) bool { return piece.Kind == Kind{} }

// settle gives a call's own copy of a problem the rules that its board carries.
func (p *Problem) settle() error {
	if err := p.Board.check(); err != nil {
		return err
	}
	if p.Board.walkers != nil && len(p.Pieces) > 0 {
		unnamed := slices.IndexFunc(p.Pieces, isUnnamed)
		if unnamed >= 0 && slices.ContainsFunc(p.Pieces, func(piece Piece) bool { return piece.Kind != Kind{} }) {
			return &PieceError{unnamed, ErrMixedKinds}
		}
		p.Board = p.Board.boardFor(p.Pieces[0].Kind)
	}
	p.NoCornerCutting = p.NoCornerCutting || p.Board.noCornerCutting
	return nil
}
