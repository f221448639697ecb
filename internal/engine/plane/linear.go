package plane

import "example.com/muster/internal/grid"

// A fixed is a number of moves in fixed point. Each is rounded down, so a sum of them is a safe lower
// bound. The greatest total is under 2^47 moves, which fits even when counted in sixths.
type fixed int64

const (
	fixedBits       = 13
	oneMove   fixed = 1 << fixedBits
)

// ceil returns the fewest whole moves that are at least f.
func (f fixed) ceil() int64 { return int64(f+oneMove-1) >> fixedBits }

// A linear is the function x*X + y*Y + constant of the square (X, Y). It gives the unrounded distances of
// some pieces of one group, in sixths of a jump. Each group has its own, because a common multiple of all
// their speeds would overflow.
type linear struct{ x, y, constant int64 }

// add counts a piece by the formula of one of its sectors.
func (l *linear) add(p piece, s sector) {
	weight := int64(p.count) * sixthsPerStep[p.kind][s&1]
	x, y := weight*int64(normals[s].X), weight*int64(normals[s].Y)
	l.x += x
	l.y += y
	l.constant -= x*int64(p.at.X) + y*int64(p.at.Y)
}

// rise returns how much l grows over a step.
func (l linear) rise(step grid.Point) int64 { return l.x*int64(step.X) + l.y*int64(step.Y) }

// A linearBound is a linear function on a box: its value on the first square, and how
// much it grows over the box's width and height.
type linearBound struct{ start, across, down fixed }

func (r linearBound) lowest() fixed { return r.start + min(r.across, 0) + min(r.down, 0) }
func (r linearBound) middle() fixed { return r.start + (r.across+r.down)/2 }

// level reports whether the bound varies by less than a move.
func (r linearBound) level() bool { return max(r.across, -r.across)+max(r.down, -r.down) < oneMove }

// lowestCorner returns the corner of the bound's box on which it is lowest.
func (r linearBound) lowestCorner(b box) grid.Point {
	corner := b.min
	if r.across < 0 {
		corner.X = b.max.X
	}
	if r.down < 0 {
		corner.Y = b.max.Y
	}
	return corner
}

// lowestAbove returns a lower bound on any function that is at least both r and s. Such a function is also
// at least every weighted mean of the two. The best mean is r, or s, or one that is level across or down,
// so only those are tried.
func lowestAbove(r, s linearBound) fixed {
	lowest := max(r.lowest(), s.lowest())
	for _, slopes := range [][2]fixed{{r.across, s.across}, {r.down, s.down}} {
		if (slopes[0] < 0) == (slopes[1] < 0) {
			continue
		}
		// Any weight is safe, so it may come from floating point.
		weight := fixed(float64(slopes[0]) / float64(slopes[0]-slopes[1]) * (1 << 31))
		blend := func(a, b fixed) fixed { return a + (b-a)>>31*weight + (b-a)&(1<<31-1)*weight>>31 }
		lowest = max(lowest, linearBound{blend(r.start, s.start), blend(r.across, s.across), blend(r.down, s.down)}.lowest())
	}
	return lowest
}
