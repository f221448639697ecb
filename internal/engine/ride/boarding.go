package ride

import (
	"slices"

	"example.com/muster/internal/grid"
)

// A Boarding says which piece carries the passenger, and from where.
type Boarding struct {
	Carrier int // in the problem's Pieces
	At      grid.Point
}

// Board returns the passenger's best ride to a square that all the carriers can
// reach, or nil if no ride beats walking.
func (r *Pricer) Board(meet grid.Point) (*Boarding, error) {
	groups := r.classes
	if !r.p.Makespan {
		_, carrier, err := r.toll(meet, func(int32, []int32) {})
		if carrier == nil {
			return nil, err
		}
		groups = [][]grid.Squad{{{Piece: *carrier}}}
	}
	// For the total a ride is known to be best; for the makespan it must beat the walk.
	cheapest := int32(-1)
	if r.p.Makespan {
		cheapest = r.walk[r.p.Board.Cell(meet)]
	}
	var best *Boarding
	for _, group := range groups {
		cost, at, err := r.bestStop(group, meet)
		if err != nil {
			return nil, err
		}
		if cost >= 0 && least(cheapest, cost) != cheapest {
			carrier, err := r.nearest(group, at)
			if err != nil {
				return nil, err
			}
			cheapest, best = cost, &Boarding{slices.Index(r.p.Pieces, carrier), at}
		}
	}
	return best, nil
}

// bestStop returns the cost and the square of the best boarding of any carrier
// in a group of one kind and speed. Of equals it takes the shortest walk.
func (r *Pricer) bestStop(group []grid.Squad, meet grid.Point) (int32, grid.Point, error) {
	b, like := r.bench(0), &group[0].Piece
	if err := b.measure(r.crew, like, meet); err != nil {
		return 0, grid.Point{}, err
	}
	copy(b.laden, b.own)
	if err := b.measure(r.crew, like, grid.Squares(group)...); err != nil {
		return 0, grid.Point{}, err
	}
	cheapest, stop := int32(-1), 0
	for cell, onward := range b.laden {
		fetch := r.together(cell, b.own[cell])
		if fetch < 0 || onward < 0 {
			continue
		}
		if cost := fetch + onward; cheapest < 0 || cost < cheapest || cost == cheapest && r.walk[cell] < r.walk[stop] {
			cheapest, stop = cost, cell
		}
	}
	return cheapest, r.p.Board.Point(stop), nil
}

// nearest returns the carrier in the group that is first to reach a square.
func (r *Pricer) nearest(group []grid.Squad, at grid.Point) (grid.Piece, error) {
	search, first := r.bench(0).search, group[0].Piece
	err := search.From(r.crew, first.Kind, at)
	for _, squad := range group {
		if uint32(search.To(squad.At)) < uint32(search.To(first.At)) {
			first = squad.Piece
		}
	}
	return first, err
}
