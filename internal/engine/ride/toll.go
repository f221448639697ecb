package ride

import "example.com/muster/internal/grid"

// Price adds the toll to the carriers' total at a square that they all reach, in
// two searches for each kind and speed.
//
// That also puts a floor under the toll elsewhere: a square one move away has a
// ride at most one move shorter, against a direct route at most one move longer.
func (r *Pricer) Price(others grid.Answer) (grid.Answer, error) {
	floor := append(r.spare[:0], r.walk...)
	r.spare = floor
	toll, _, err := r.toll(others.At, func(detour int32, moves []int32) {
		for cell, away := range moves {
			floor[cell] = least(floor[cell], max(0, detour-2*away))
		}
	})
	if toll != 0 && err == nil {
		for cell, known := range r.floor {
			floor[cell] = greatest(floor[cell], known)
		}
		r.floor, r.spare = floor, r.floor
	}
	return grid.Answer{Cost: r.join(others.Cost, toll), At: others.At}, err
}

// AtLeast adds to the carriers' total at a square as much toll as is sure, by what
// Price has found so far. It takes no search.
func (r *Pricer) AtLeast(others grid.Answer) grid.Answer {
	return grid.Answer{Cost: r.atLeast(r.p.Board.Cell(others.At), others.Cost), At: others.At}
}

func (r *Pricer) atLeast(cell int, others int64) int64 {
	if r.floor == nil {
		return others
	}
	return r.join(others, r.floor[cell])
}

// toll also returns the best carrier, or nil if walking is no worse. Distances are
// symmetric, so carrying from the meeting square prices all of a class. Unless the
// toll is 0, tell is given the least detour of every class that can carry, and that
// class's moves from the square.
func (r *Pricer) toll(meet grid.Point, tell func(detour int32, moves []int32)) (toll int32, carrier *grid.Piece, err error) {
	b, board := r.bench(0), r.p.Board
	toll = r.walk[board.Cell(meet)]
	for _, class := range r.classes {
		if toll == 0 {
			break
		}
		if err := r.carry(b, &class[0].Piece, meet); err != nil {
			return 0, nil, err
		}
		shortest := int32(-1)
		for i := range class {
			if cell := board.Cell(class[i].At); b.laden[cell] >= 0 {
				if shortest = least(shortest, b.laden[cell]-b.own[cell]); least(toll, shortest) != toll {
					toll, carrier = shortest, &class[i].Piece
				}
			}
		}
		if shortest >= 0 {
			tell(shortest, b.own)
		}
	}
	return toll, carrier, nil
}
