package wave

import (
	"context"
	"errors"
	"math"
	"math/bits"

	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/grid"
)

// ErrThin means that a search gave up, because its frontier was so thin, as in a
// narrow corridor, that a queue would be faster.
var ErrThin = errors.New("the frontier is too thin for a wave")

// Rough times in nanoseconds, by which a search knows when to give up.
const queueSquareTime, levelTime = 12, 60

var tileTime = [...]int{simd.Portable: 60, simd.AVX2: 25, simd.AVX512: 18}

// A Search owns the buffers for waves over one layout: a bit a square for each
// digit of its results, and about two more.
type Search struct {
	Numbers // of the last search

	// Stubborn keeps the search from giving up. It is for tests.
	Stubborn bool

	leaps   leaps
	tiles   []uint32 // the frontier's, in order
	found   []byte   // for each, the squares just reached
	edges   []uint64 // for each, where those lie; see edgeFields
	woken   []uint64 // tiles to visit next, 32 to a word; see wake
	targets [][]byte
}

// NewSearch returns a search over a layout.
func NewSearch(l *Layout) *Search {
	return &Search{
		Numbers: Numbers{layout: l, reached: l.newPlane()},
		tiles:   make([]uint32, 0, len(l.tiles)),
		found:   make([]byte, len(l.tiles)*tileBytes),
		edges:   make([]uint64, len(l.tiles)),
		woken:   make([]uint64, len(l.tileSet)),
	}
}

// From gives each square that a piece can reach the value of its distance in
// jumps. The kind must fit, and no value may be negative.
func (s *Search) From(ctx context.Context, kind grid.Kind, origin grid.Point, value func(jumps int32) int64) error {
	l := s.layout
	s.leaps.set(kind, l.guardCorners)
	s.reset()
	s.plant(origin)
	patience := queueSquareTime * l.openSquares
	if s.Stubborn {
		patience = math.MaxInt
	}
	for jumps := int32(0); len(s.tiles) > 0; jumps++ {
		s.record(value(jumps))
		scanned := s.wake()
		if patience -= levelTime + scanned + len(s.tiles)*tileTime[simd.Active]; patience < 0 {
			return ErrThin
		}
		if jumps%64 == 63 && ctx.Err() != nil {
			return ctx.Err()
		}
		s.tiles = s.tiles[:expand(s.reached, l.open, l.stripTiles*tileBytes, &s.leaps, s.tiles, s.found, s.edges)]
	}
	return nil
}

// plant makes one square the frontier.
func (s *Search) plant(origin grid.Point) {
	offset, first := s.layout.offset(origin), tileAt(s.found, 0)
	*first = tile{}
	first[offset%tileBytes] = 1 << (origin.X % 8)
	s.tiles, s.edges[0] = append(s.tiles[:0], uint32(offset/tileBytes)), allEdges
}

// record marks the frontier as reached, with a value.
func (s *Search) record(value int64) {
	s.widen(value)
	s.targets = append(s.targets[:0], s.reached)
	for ones := uint64(value); ones != 0; ones &= ones - 1 {
		s.targets = append(s.targets, s.digits[bits.TrailingZeros64(ones)])
	}
	stamp(s.targets, s.tiles, s.found)
}

// wake replaces the frontier's tiles by all that are within a leap of its squares,
// and returns how many words of woken it scanned. It takes no branch on which
// neighbours those are, since that cannot be predicted.
func (s *Search) wake() int {
	const rows, spill = allEdges, edgeFields << tileRows
	woken, strip := s.woken, uint32(s.layout.stripTiles)
	nearTop, nearBottom := s.leaps.nearTop, s.leaps.nearBottom
	edges := s.edges[:len(s.tiles)]
	for i, tile := range s.tiles {
		// In each field, three bits: the tile above, this one, the one below.
		e := edges[i]
		three := (e&nearTop+rows)&spill>>tileRows | (e+rows)&spill>>(tileRows-1) | (e&nearBottom+rows)&spill>>(tileRows-2)
		left, own, right := tile-1-strip, tile-1, tile-1+strip
		woken[left/32] |= three & 7 << (left % 32)
		woken[own/32] |= three >> edgeShift & 7 << (own % 32)
		woken[right/32] |= three >> (2 * edgeShift) << (right % 32)
	}

	first, last := (s.tiles[0]-1-strip)/32, (s.tiles[len(s.tiles)-1]+1+strip)/32
	tiles, overflow := s.tiles[:0], uint64(0)
	for word := first; word <= last; word++ {
		set := uint32(woken[word]|overflow) & s.layout.tileSet[word]
		overflow, woken[word] = woken[word]>>32, 0
		for ; set != 0; set &= set - 1 {
			tiles = append(tiles, 32*word+uint32(bits.TrailingZeros32(set)))
		}
	}
	s.tiles = tiles
	return int(last - first)
}
