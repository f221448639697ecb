package plane

import "example.com/muster/internal/grid"

// A kind is one of the three whose distance is a formula.
type kind uint8

const (
	knight kind = iota
	king
	wazir
	kinds
)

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
