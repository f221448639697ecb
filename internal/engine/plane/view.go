package plane

import "math/bits"

// A view is the set of sectors, a bit each, whose formulas give a piece's
// distance throughout a box: one sector, two neighbours, or else allRound.
type view uint8

// allRound is the view of a piece that sees a box in more sectors than two, or
// of a knight so close that the formulas may fall short.
const allRound view = 1<<sectors - 1

// knightsDetour is how far from a knight a square can be and yet cost it more
// than its sector says.
const knightsDetour = 2

// view looks at the corners alone: one sector is convex, and so are two neighbours.
func (p piece) view(b box) view {
	left, right, top, bottom := b.min.X-p.at.X, b.max.X-p.at.X, b.min.Y-p.at.Y, b.max.Y-p.at.Y
	v := view(1)<<p.kind.sector(left, top) | 1<<p.kind.sector(right, top) |
		1<<p.kind.sector(left, bottom) | 1<<p.kind.sector(right, bottom)
	if b.near(p.at, knightsDetour) && p.kind == knight {
		return allRound
	}
	gap := 1 + int(bit(p.kind != knight))
	if v.single() || bits.OnesCount8(uint8(v)) == 2 && v&view(bits.RotateLeft8(uint8(v), gap)) != 0 {
		return v
	}
	return allRound
}

func (v view) single() bool      { return v&(v-1) == 0 }
func (v view) has(s sector) bool { return v>>s&1 != 0 }
func (v view) first() sector     { return sector(bits.TrailingZeros8(uint8(v))) }
func (v view) last() sector      { return sector(bits.Len8(uint8(v)) - 1) }

func viewsOf(b box, pieces []piece) []view {
	views := make([]view, len(pieces))
	for i, p := range pieces {
		views[i] = p.view(b)
	}
	return views
}
