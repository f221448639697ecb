// Package obstacle finds out why a problem is impossible.
//
// Jumps are reversible, so the squares that a piece can reach are a region that
// it shares with every piece of its kind that stands there.
package obstacle

import (
	"context"
	"slices"
	"sync"

	"example.com/muster/internal/engine/queue"
	"example.com/muster/internal/grid"
)

// A Cause is a sort of obstacle.
type Cause uint8

// The causes. A and B are the pieces of the Obstacle.
const (
	None     Cause = iota
	Stuck          // A cannot move, and B cannot come to it
	Apart          // A and B reach no square in common
	Barred         // A reaches none of the allowed squares
	Stranded       // A, the passenger, reaches no square that another piece does
	Tangled        // no allowed square is reached by all, and no one or two are to blame
)

// An Obstacle is the simplest reason found. The passenger is numbered last.
type Obstacle struct {
	Cause Cause
	A, B  int
}

// A finder is pooled, because a batch of tiny boards has many impossible ones.
type finder struct {
	search       queue.Search
	scouts       []int  // the first piece of each kind
	common, last []bool // by cell: reached by all scouts so far; by the latest
	kinds        map[grid.Kind]bool
}

var finders = sync.Pool{New: func() any { return &finder{kinds: map[grid.Kind]bool{}} }}

// Find explains a problem that is known to be impossible, in at most two
// searches for each kind.
func Find(ctx context.Context, p *grid.Problem) (Obstacle, error) {
	f := finders.Get().(*finder)
	defer finders.Put(f)
	f.reset(p)
	for i, piece := range p.Pieces {
		if f.kinds[piece.Kind] {
			continue
		}
		f.kinds[piece.Kind] = true
		if found, err := f.scout(ctx, p, i); found.Cause != None || err != nil {
			return found, err
		}
	}
	allowed := func(at grid.Point) bool { return f.common[p.Board.Cell(at)] }
	if p.Passenger == nil || len(p.MeetAt) > 0 && !slices.ContainsFunc(p.MeetAt, allowed) {
		return Obstacle{Cause: Tangled}, nil
	}
	// The others can meet, and any of them could bring the passenger along.
	return Obstacle{Cause: Stranded, A: len(p.Pieces)}, nil
}

func (f *finder) reset(p *grid.Problem) {
	cells := p.Board.Cells()
	f.search.Reset(p.Board, p.NoCornerCutting)
	f.scouts, f.common, f.last = f.scouts[:0], slices.Grow(f.common[:0], cells)[:cells], slices.Grow(f.last[:0], cells)[:cells]
	for cell := range f.common {
		f.common[cell] = true
	}
	clear(f.kinds)
}

// scout looks for an obstacle in the region of piece i, the first of its kind.
func (f *finder) scout(ctx context.Context, p *grid.Problem, i int) (Obstacle, error) {
	scout := p.Pieces[i]
	if err := f.search.From(ctx, scout.Kind, scout.At); err != nil {
		return Obstacle{}, err
	}
	reaches := func(at grid.Point) bool { return f.search.To(at) >= 0 }
	for j, other := range p.Pieces {
		if other.Kind == scout.Kind && !reaches(other.At) {
			return pair(p, i, j), nil
		}
	}
	if len(p.MeetAt) > 0 && !slices.ContainsFunc(p.MeetAt, reaches) {
		return Obstacle{Cause: Barred, A: i}, nil
	}
	for cell, jumps := range f.search.Jumps {
		f.last[cell] = jumps >= 0
		f.common[cell] = f.common[cell] && jumps >= 0
	}
	if slices.Contains(f.common, true) {
		f.scouts = append(f.scouts, i)
		return Obstacle{}, nil
	}
	for _, j := range f.scouts {
		if err := f.search.From(ctx, p.Pieces[j].Kind, p.Pieces[j].At); err != nil {
			return Obstacle{}, err
		}
		if !f.meetsLast() {
			return pair(p, j, i), nil
		}
	}
	return Obstacle{Cause: Tangled}, nil
}

func (f *finder) meetsLast() bool {
	for cell, jumps := range f.search.Jumps {
		if jumps >= 0 && f.last[cell] {
			return true
		}
	}
	return false
}

// pair blames two pieces that can never meet.
func pair(p *grid.Problem, a, b int) Obstacle {
	switch {
	case stuck(p, p.Pieces[a]):
		return Obstacle{Stuck, a, b}
	case stuck(p, p.Pieces[b]):
		return Obstacle{Stuck, b, a}
	}
	return Obstacle{Apart, a, b}
}

func stuck(p *grid.Problem, piece grid.Piece) bool {
	for shape := range piece.Kind.Shapes {
		for by := range shape.Steps {
			if p.Board.Open(piece.At.Add(by)) && !(p.NoCornerCutting && p.Board.CutsCorner(piece.At, by)) {
				return false
			}
		}
	}
	return true
}
