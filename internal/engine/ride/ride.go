// Package ride prices the passenger exactly: it may walk any distance, to any
// carrier or all the way.
//
// For the total, the passenger adds a toll to each square: its walk, plus its
// carrier's detour. For the makespan it adds a time of arrival.
package ride

import (
	"context"
	"slices"

	"example.com/muster/internal/engine/queue"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// A Pricer prices the passenger of one problem. It is for one goroutine.
//
// Its fields of moves hold an int32 for each cell, negative for none. They are
// sums of at most three distances, so they cannot overflow.
type Pricer struct {
	crew     *workers.Pool
	p        *grid.Problem
	carriers []grid.Squad
	classes  [][]grid.Squad
	walk     []int32 // the passenger's own moves
	floor    []int32 // no toll is less; nil until one is priced
	spare    []int32 // for the next floor
	benches  []*bench
}

// A bench holds one worker's buffers.
type bench struct {
	search     *queue.Search
	own, laden []int32 // a carrier's moves, and those with the passenger fetched
}

// New returns a pricer for p, whose other pieces are the carriers.
func New(c *workers.Pool, p *grid.Problem, carriers []grid.Squad) (*Pricer, error) {
	c = c.Within(28 * p.Board.Cells())
	r := &Pricer{crew: c, p: p, carriers: carriers, classes: grid.ByClass(carriers), benches: make([]*bench, c.Threads)}
	b := r.bench(0)
	err := b.measure(c, p.Passenger, p.Passenger.At)
	r.walk = slices.Clone(b.own)
	return r, err
}

func (r *Pricer) bench(worker int) *bench {
	if r.benches[worker] == nil {
		r.benches[worker] = &bench{queue.New(r.p), make([]int32, r.p.Board.Cells()), make([]int32, r.p.Board.Cells())}
	}
	return r.benches[worker]
}

// measure fills own with the moves of a piece like this one from the nearest origin.
func (b *bench) measure(ctx context.Context, like *grid.Piece, origins ...grid.Point) error {
	if err := b.search.From(ctx, like.Kind, origins...); err != nil {
		return err
	}
	copy(b.own, b.search.Jumps)
	for cell := 0; like.Speed > 1 && cell < len(b.own); cell++ {
		if jumps := b.own[cell]; jumps > 0 {
			b.own[cell] = grid.Moves(jumps, like.Speed)
		}
	}
	return nil
}

// carry fills own as measure does, and laden with the cost of going from the
// origins to each cell by way of the best boarding square.
func (r *Pricer) carry(b *bench, like *grid.Piece, origins ...grid.Point) error {
	if err := b.measure(r.crew, like, origins...); err != nil {
		return err
	}
	for cell, own := range b.own {
		b.laden[cell] = r.together(cell, own)
	}
	return b.search.Spread(r.crew, like.Kind, like.Speed, b.laden)
}

// together returns the cost of boarding, on a cell, a carrier that takes that
// many moves to come there.
func (r *Pricer) together(cell int, moves int32) int32 {
	switch walk := r.walk[cell]; {
	case walk < 0 || moves < 0:
		return -1
	case r.p.Makespan:
		return max(walk, moves)
	default:
		return walk + moves
	}
}

// least returns the lesser of two costs, where negative means none.
func least(a, b int32) int32 { return int32(min(uint32(a), uint32(b))) }

// greatest is the counterpart of least: none is greater than any.
func greatest(a, b int32) int32 { return int32(max(uint32(a), uint32(b))) }

// join adds the passenger's share to the others' cost.
func (r *Pricer) join(others int64, share int32) int64 {
	if share < 0 {
		return grid.Never
	}
	return r.p.Combine(others, int64(share))
}
