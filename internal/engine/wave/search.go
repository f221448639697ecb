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
const queueSquareTime, levelTime = 16, 60

var tileTime = [...]int{simd.Portable: 90, simd.AVX2: 25, simd.AVX512: 18}

// A Search owns the buffers for waves: a bit a square for each digit of its
// results, and about two more.
type Search struct {
	Numbers // of the last search

	leaps       leaps
	tiles       []uint32 // the frontier's, in order
	found       []byte   // for each, the squares just reached
	edges       []uint64 // for each, where those lie; see edgeFields
	woken       []uint64 // tiles to visit next, 32 to a word
	first, last uint32   // the tiles beside which any are woken
	targets     [][]byte
}

// From gives each square within bound jumps the value of its distance, which may
// not be negative. The mover's kind must fit, and the sources be nearest first.
// Unless it is told to persist, which is for tests, it may give up with ErrThin.
func (s *Search) From(ctx context.Context, l *Layout, m *grid.Mover, sources []grid.Source, bound int64, persist bool, value func(jumps int32) int64) error {
	s.leaps.set(m.Kind, m.NoCornerCutting && l.openSquares < int(l.rect.Area()))
	s.reset(l)
	s.tiles, s.found = grid.Resize(s.tiles, len(l.tiles))[:0], grid.Resize(s.found, len(l.tiles)*tileBytes)
	s.edges, s.woken = grid.Resize(s.edges, len(l.tiles)), grid.Resize(s.woken, len(l.tileSet))
	patience := queueSquareTime * l.openSquares
	for jumps := int32(0); len(s.tiles) > 0 || len(sources) > 0; jumps++ {
		if len(s.tiles) == 0 {
			jumps = int32(sources[0].Distance)
		}
		if int64(jumps) > bound {
			break
		}
		s.first, s.last = math.MaxUint32, 0
		if s.record(value(jumps)); len(s.tiles) > 0 {
			s.wake(s.tiles, s.edges)
		}
		for ; len(sources) > 0 && sources[0].Distance == int64(jumps); sources = sources[1:] {
			s.plant(sources[0].At)
		}
		scanned := s.collect()
		if patience -= levelTime + scanned + len(s.tiles)*tileTime[simd.Active]; patience < 0 && !persist {
			return ErrThin
		}
		if jumps%64 == 63 && ctx.Err() != nil {
			return ctx.Err()
		}
		s.tiles = s.tiles[:expand(s.reached, l.open, l.stripTiles*tileBytes, &s.leaps, s.tiles, s.found, s.edges)]
	}
	return nil
}

// plant adds a square to the frontier that was just recorded, unless it is reached already.
func (s *Search) plant(at grid.Point) {
	x, y := int(at.X-s.layout.rect.Min.X), int(at.Y-s.layout.rect.Min.Y)
	offset, bit := s.layout.offset(x, y), byte(1)<<(x%8)
	bit &^= s.reached[offset]
	for _, plane := range s.targets {
		plane[offset] |= bit
	}
	s.wake([]uint32{uint32(offset / tileBytes)}, []uint64{allEdges})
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

// wake marks all the tiles within a leap of some squares, given in ordered tiles by
// their edges. It takes no branch on which those are, since that cannot be predicted.
func (s *Search) wake(tiles []uint32, edges []uint64) {
	const rows, spill = allEdges, edgeFields << tileRows
	s.first, s.last = min(s.first, tiles[0]), max(s.last, tiles[len(tiles)-1])
	woken, strip := s.woken, uint32(s.layout.stripTiles)
	nearTop, nearBottom := s.leaps.nearTop, s.leaps.nearBottom
	edges = edges[:len(tiles)]
	for i, tile := range tiles {
		// In each field, three bits: the tile above, this one, the one below.
		e := edges[i]
		three := (e&nearTop+rows)&spill>>tileRows | (e+rows)&spill>>(tileRows-1) | (e&nearBottom+rows)&spill>>(tileRows-2)
		left, own, right := tile-1-strip, tile-1, tile-1+strip
		woken[left/32] |= three & 7 << (left % 32)
		woken[own/32] |= three >> edgeShift & 7 << (own % 32)
		woken[right/32] |= three >> (2 * edgeShift) << (right % 32)
	}
}

// collect replaces the frontier's tiles by the woken ones, and returns how many
// words it scanned for them.
func (s *Search) collect() int {
	s.from, s.to = min(s.from, int(s.first)*tileBytes), max(s.to, int(s.last+1)*tileBytes)
	woken, strip := s.woken, uint32(s.layout.stripTiles)
	first, last := (s.first-1-strip)/32, (s.last+1+strip)/32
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
