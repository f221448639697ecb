package wave

import (
	"context"
	"errors"
	"math"
	"math/bits"

	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/grid"
)

// ErrThin means that a search stopped early because a queue would be faster. That happens when the
// frontier is very thin, as in a narrow corridor.
var ErrThin = errors.New("the frontier is too thin for a wave")

// These are rough times in nanoseconds, used to decide when to return ErrThin.
const queueSquareTime, levelTime = 16, 60

var panelTime = [...]int{simd.Portable: 90, simd.AVX2: 25, simd.AVX512: 18}

// A Search owns the buffers of a search. They take one bit per square for each binary digit of the
// results, and about two bits more.
type Search struct {
	Numbers // of the last search

	leaps       leaps
	panels      []uint32 // the frontier's, in order
	found       []byte   // for each, the squares just reached
	edges       []uint64 // for each, where those lie; see edgeFields
	woken       []uint64 // panels to visit next, 32 to a word
	first, last uint32   // the range of the panels that have woken others
	targets     [][]byte
}

// From searches from the sources, up to bound jumps, and gives each square the number value(jumps), which
// must not be negative. The mover's kind must satisfy Fits, and the sources must be sorted by distance.
// From may return ErrThin unless persist is set, as it is in tests.
func (s *Search) From(ctx context.Context, l *Layout, m *grid.Mover, sources []grid.Source, bound int64, persist bool, value func(jumps int32) int64) error {
	s.leaps.set(m.Kind, m.NoCornerCutting && l.openSquares < int(l.rect.Area()))
	s.reset(l)
	s.panels, s.found = grid.Resize(s.panels, len(l.panels))[:0], grid.Resize(s.found, len(l.panels)*panelBytes)
	s.edges, s.woken = grid.Resize(s.edges, len(l.panels)), grid.Resize(s.woken, len(l.panelSet))
	patience := queueSquareTime * l.openSquares
	for jumps := int32(0); len(s.panels) > 0 || len(sources) > 0; jumps++ {
		if len(s.panels) == 0 {
			jumps = int32(sources[0].Distance)
		}
		if int64(jumps) > bound {
			break
		}
		s.first, s.last = math.MaxUint32, 0
		if s.record(value(jumps)); len(s.panels) > 0 {
			s.wake(s.panels, s.edges)
		}
		for ; len(sources) > 0 && sources[0].Distance == int64(jumps); sources = sources[1:] {
			s.plant(sources[0].At)
		}
		scanned := s.collect()
		if patience -= levelTime + scanned + len(s.panels)*panelTime[simd.Active]; patience < 0 && !persist {
			return ErrThin
		}
		if jumps%64 == 63 && ctx.Err() != nil {
			return ctx.Err()
		}
		s.panels = s.panels[:expand(s.reached, l.open, l.stripPanels*panelBytes, &s.leaps, s.panels, s.found, s.edges)]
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
	s.wake([]uint32{uint32(offset / panelBytes)}, []uint64{allEdges})
}

// record marks the frontier as reached, with a value.
func (s *Search) record(value int64) {
	s.widen(value)
	s.targets = append(s.targets[:0], s.reached)
	for ones := uint64(value); ones != 0; ones &= ones - 1 {
		s.targets = append(s.targets, s.digits[bits.TrailingZeros64(ones)])
	}
	stamp(s.targets, s.panels, s.found)
}

// wake marks for the next visit every panel within a leap of the new squares. It takes their panels in
// order, with the edges of each. It has no branches, as the CPU could not predict them.
func (s *Search) wake(panels []uint32, edges []uint64) {
	const rows, spill = allEdges, edgeFields << panelRows
	s.first, s.last = min(s.first, panels[0]), max(s.last, panels[len(panels)-1])
	woken, strip := s.woken, uint32(s.layout.stripPanels)
	nearTop, nearBottom := s.leaps.nearTop, s.leaps.nearBottom
	edges = edges[:len(panels)]
	for i, panel := range panels {
		// Each field becomes three bits: for the panel above, this panel, and the panel below.
		e := edges[i]
		three := (e&nearTop+rows)&spill>>panelRows | (e+rows)&spill>>(panelRows-1) | (e&nearBottom+rows)&spill>>(panelRows-2)
		left, own, right := panel-1-strip, panel-1, panel-1+strip
		woken[left/32] |= three & 7 << (left % 32)
		woken[own/32] |= three >> edgeShift & 7 << (own % 32)
		woken[right/32] |= three >> (2 * edgeShift) << (right % 32)
	}
}

// collect replaces the frontier's panels by the woken ones, and returns how many
// words it scanned for them.
func (s *Search) collect() int {
	s.from, s.to = min(s.from, int(s.first)*panelBytes), max(s.to, int(s.last+1)*panelBytes)
	woken, strip := s.woken, uint32(s.layout.stripPanels)
	first, last := (s.first-1-strip)/32, (s.last+1+strip)/32
	panels, overflow := s.panels[:0], uint64(0)
	for word := first; word <= last; word++ {
		set := uint32(woken[word]|overflow) & s.layout.panelSet[word]
		overflow, woken[word] = woken[word]>>32, 0
		for ; set != 0; set &= set - 1 {
			panels = append(panels, 32*word+uint32(bits.TrailingZeros32(set)))
		}
	}
	s.panels = panels
	return int(last - first)
}
