package plane

import (
	"cmp"
	"slices"
	"sync/atomic"

	"example.com/muster/internal/grid"
)

// A plateau is a lower bound for the whole board whose linear part is level, or nearly so. There is one when
// the pieces balance, as when each has a mirror image. Only rounding then tells the best squares apart. With
// many speeds the rounding does not repeat within the board, so border cannot help.
//
// A box's own tangent is of little use on the plateau's edge, which may be millions of squares long. This
// bound holds there too, and its work is shared by all boxes.
type plateau struct {
	cost *foldedCost
	axes [2][axes]sieve // by colour and axis
}

func newPlateau(cost *foldedCost, board box) *plateau {
	p := &plateau{cost: cost}
	for colour := range p.axes {
		for axis := range sector(axes) {
			first, last := board.places(axis)
			a := sieve{first: first, blocks: make([]atomic.Int64, (last-first)/blockLength+1)}
			for group := range cost.rounding {
				if c := cost.rounding[group][colour][axis]; c != nil {
					a.cycles, a.least = append(a.cycles, c), a.least+slices.Min(c)
				}
			}
			slices.SortFunc(a.cycles, func(c, d cycle) int { return cmp.Compare(slices.Max(d)-slices.Min(d), slices.Max(c)-slices.Min(c)) })
			p.axes[colour][axis] = a
		}
	}
	return p
}

// findMirrorPlateau counts each piece by the sector that holds the centre of their bounding box, and keeps
// the sum if it is level. That is their centre of symmetry if they have one, and it may lie between squares.
// Opposite pieces get opposite sectors, even when the centre is on the line between two.
func (s *search) findMirrorPlateau() {
	first := s.pieces[0].at
	b := box{first, first}
	for _, p := range s.pieces {
		if b = b.including(p.at); p.at.Before(first) {
			first = p.at
		}
	}
	cost := s.none.fold(s.pieces, func(i int) sectorSet {
		p := s.pieces[i]
		offset := grid.Point{X: b.min.X + b.max.X - 2*p.at.X, Y: b.min.Y + b.max.Y - 2*p.at.Y}
		if offset.Before(grid.Point{}) {
			return 1 << ((p.kind.sector(-offset.X, -offset.Y) + axes) % sectors)
		}
		return 1 << p.kind.sector(offset.X, offset.Y)
	})
	if board := wholeBoard(s.board); cost.linearBound(board).level() {
		s.plateau.Store(newPlateau(cost, board))

		// If the pieces stand in two equal groups on two squares, both squares are optimal, by the triangle
		// inequality. Offering the first piece's square then rules out all later squares at once.
		s.offer(grid.Answer{Cost: totalAt(s.board, s.pieces, first), At: first})
	}
}

// bound returns a lower bound on the cost in a box, taking the least rounding on each axis separately. It
// stops early once more work could not rule the box out.
func (p *plateau) bound(b box, best grid.Answer) fixed {
	return min(p.boundColour(b, 0, best), p.boundColour(b, 1, best))
}

func (p *plateau) boundColour(b box, colour int, best grid.Answer) fixed {
	canWin := func(f fixed) bool { return grid.Answer{Cost: f.ceil(), At: b.min}.Beats(best) }
	base := p.cost.linearBound(b).lowest()
	for axis := range axes {
		base += p.axes[colour][axis].least.fixed()
	}
	slack, excess := fixed(best.Cost)*oneMove-base, [axes]fixed{}
	for step, more := int32(0), canWin(base); more; step++ {
		more = false
		for axis := range sector(axes) {
			a := &p.axes[colour][axis]
			if first, last := b.places(axis); a.blockOf(first)+step <= a.blockOf(last) {
				least := a.leastExcess(a.blockOf(first)+step, slack)
				if more = true; step == 0 || least < excess[axis] {
					excess[axis] = least
				}
			}
		}
		if more && canWin(base+excess[0]+excess[1]+excess[2]+excess[3]) { // further blocks can only lower it
			return base
		}
	}
	return base + excess[0] + excess[1] + excess[2] + excess[3]
}

// A sieve bounds the rounding along one axis, on squares of one colour, in blocks of places.
type sieve struct {
	cycles []cycle // of the groups, the most uneven first
	least  fine    // the sum of each cycle's own least; any more is excess
	first  int32   // the place of block 0

	// blocks caches a lower bound on the excess in each block, plus one. It is 0 until a box needs it.
	// Threads may race to store a bound, as any of theirs is valid.
	blocks []atomic.Int64
}

const blockLength = 1024

func (a *sieve) blockOf(place int32) int32 { return (place - a.first) / blockLength }

// leastExcess returns a lower bound on the excess in a block. It stops adding groups once the sum exceeds
// slack everywhere, so a small slack needs only a few groups.
func (a *sieve) leastExcess(block int32, slack fixed) (least fixed) {
	if known := a.blocks[block].Load(); known != 0 {
		return fixed(known - 1)
	}
	sums, floor := [blockLength]fine{}, fine(0)
	for cycles := range slices.Chunk(a.cycles, 4) {
		for _, c := range cycles {
			c.addTo(sums[:], a.first+block*blockLength)
			floor += slices.Min(c)
		}
		if least = (slices.Min(sums[:]) - floor).fixed(); least > slack {
			break
		}
	}
	a.blocks[block].Store(int64(least) + 1)
	return least
}
