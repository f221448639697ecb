package plane

import (
	"iter"
	"math/bits"

	"example.com/muster/internal/grid"
)

// A kind is one of the three whose distance is a formula.
type kind uint8

const (
	knight kind = iota
	king
	wazir
	kinds
)

var gridKinds = [kinds]grid.Kind{knight: grid.Knight, king: grid.King, wazir: grid.Wazir}

func kindOf(k grid.Kind) kind {
	switch k {
	case grid.Knight:
		return knight
	case grid.King:
		return king
	}
	return wazir
}

// longestJump is each kind's longest jump. The lines along it and its mirror images divide the plane round
// a piece into sectors.
var longestJump = [kinds]grid.Point{knight: {X: 2, Y: 1}, king: {X: 1, Y: 1}, wazir: {X: 1}}

// A sector is a wedge of the plane round a piece. Within it, the piece's distance depends only on the
// square's colour and on its projection on the sector's normal, which is x, y, x+y or y-x, or minus one of
// those. A knight has all eight sectors, a king the even ones and a wazir the odd ones.
//
// Outside its wedge, a sector's formula is a lower bound on the distance.
type sector uint8

const (
	sectors = 8
	axes    = 4 // sector s and sector s+axes face opposite ways
)

var normals = [sectors]grid.Point{
	{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1},
}

// The sectors of the first half turn, which also name the axes.
const (
	alongX sector = iota
	alongSum
	alongY
	alongDifference
)

func (s sector) project(p grid.Point) int32 { return normals[s].X*p.X + normals[s].Y*p.Y }

func (s sector) diagonal() bool { return s&1 != 0 }

// place numbers the projections that the squares of one colour have. On a diagonal that is every second one.
func (s sector) place(projection int32) int32 { return projection >> (s & 1) }

// strides is the most that one jump gains along a sector's normal, or 0 where the
// kind has no such sector.
var strides = [kinds][sectors]int32{
	knight: {2, 3, 2, 3, 2, 3, 2, 3},
	king:   {1, 0, 1, 0, 1, 0, 1, 0},
	wazir:  {0, 1, 0, 1, 0, 1, 0, 1},
}

// sixthsPerStep is 6/strides: the slope of the distance, in sixths of a jump.
var sixthsPerStep = [kinds][2]int64{knight: {3, 2}, king: {6, 0}, wazir: {0, 6}}

// sector returns a sector that holds the offset (dx, dy), edges included.
func (k kind) sector(dx, dy int32) sector {
	// Adding 1 and 2 eighths moves the offset off every dividing line, without crossing any.
	a, b := 8*max(dx, -dx)+1, 8*max(dy, -dy)+2
	jump := longestJump[k]
	s := bit(jump.X*b > jump.Y*a) + bit(jump.Y*b > jump.X*a)
	left, up := dx>>31, dy>>31 // all ones or all zeros, to mirror without a branch
	s = (s ^ left) - left + axes&left
	return sector((s^up)-up) % sectors
}

// reach returns the most that so many jumps gain along a sector's normal, if they end
// on the piece's own colour (0) or on the other (1).
func (k kind) reach(s sector, jumps, colour int32) int32 {
	if k == knight {
		jumps -= (jumps + colour) & 1 // each jump changes colour
	}
	return jumps * strides[k][s]
}

func colourOf(p grid.Point) int32 { return (p.X + p.Y) & 1 }

// A sectorSet has a bit for each sector whose formula is needed to give a piece's
// distance throughout a box. It holds one sector, two neighbours, or all.
type sectorSet uint8

// allSectors is for a box that meets more than two sectors of a piece, or is so close
// to a knight that the formulas may fall short.
const allSectors sectorSet = 1<<sectors - 1

// knightsDetour is how far from a knight a square can be and still need more jumps than its sector's
// formula gives.
const knightsDetour = 2

// sectorsOf returns the sectors that a box meets. The corners are enough to tell,
// because one sector is convex, and so are two neighbours.
func (p piece) sectorsOf(b box) sectorSet {
	left, right, top, bottom := b.min.X-p.at.X, b.max.X-p.at.X, b.min.Y-p.at.Y, b.max.Y-p.at.Y
	v := sectorSet(1)<<p.kind.sector(left, top) | 1<<p.kind.sector(right, top) |
		1<<p.kind.sector(left, bottom) | 1<<p.kind.sector(right, bottom)
	if b.near(p.at, knightsDetour) && p.kind == knight {
		return allSectors
	}
	gap := 1 + int(bit(p.kind != knight))
	if v.single() || bits.OnesCount8(uint8(v)) == 2 && v&sectorSet(bits.RotateLeft8(uint8(v), gap)) != 0 {
		return v
	}
	return allSectors
}

func (v sectorSet) single() bool  { return v&(v-1) == 0 }
func (v sectorSet) first() sector { return sector(bits.TrailingZeros8(uint8(v))) }
func (v sectorSet) last() sector  { return sector(bits.Len8(uint8(v)) - 1) }

// of yields the set's sectors that a kind has.
func (v sectorSet) of(k kind) iter.Seq[sector] {
	return func(yield func(sector) bool) {
		for left := v; left != 0 && (strides[k][left.first()] == 0 || yield(left.first())); {
			left &= left - 1
		}
	}
}
