package muster

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sync"

	"example.com/muster/internal/grid"
)

// ErrMixedKinds means that some pieces name a kind and others do not, on a board whose rules depend on
// that. See BoardSpec.Walkers.
var ErrMixedKinds = errors.New("it names no kind, though other pieces do")

// carried holds the rules that a board applies to every problem on it.
type carried struct {
	kind            Kind
	noCornerCutting bool
	walkers         func() *Board // the board for pieces that name no kind; nil unless BoardSpec.Walkers
}

// carry copies those rules from spec to a finished board. The board for walkers is built when first
// needed.
func (b *Board) carry(spec *BoardSpec) *Board {
	b.carried = carried{kind: spec.Kind, noCornerCutting: spec.NoCornerCutting}
	if spec.Walkers {
		b.walkers = sync.OnceValue(func() *Board {
			spec := b.Spec()
			spec.Walkers, spec.Kind, spec.Diagonal, spec.NoCornerCutting = false, King, math.Sqrt2, true
			walkers, _ := NewBoardFrom(spec) // BoardSpec.check has ruled out any error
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

// Explicit returns the same problem with the board's own rules filled in: every piece names its kind, and
// NoCornerCutting is the rule in force. Its errors are those of [Problem.Validate].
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

// settle applies the board's own rules to p, which must not be the caller's copy.
func (p *Problem) settle() error {
	if err := p.Board.check(); err != nil {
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
	return nil
}
