package plane

import "math/bits"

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

func (v sectorSet) single() bool      { return v&(v-1) == 0 }
func (v sectorSet) has(s sector) bool { return v>>s&1 != 0 }
func (v sectorSet) first() sector     { return sector(bits.TrailingZeros8(uint8(v))) }
func (v sectorSet) last() sector      { return sector(bits.Len8(uint8(v)) - 1) }

func sectorSetsOf(b box, pieces []piece) []sectorSet {
	sectorSets := make([]sectorSet, len(pieces))
	for i, p := range pieces {
		sectorSets[i] = p.sectorsOf(b)
	}
	return sectorSets
}
