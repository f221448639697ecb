package field

import (
	"context"
	"math"
	"math/bits"

	"example.com/muster/internal/engine/wave"
	"example.com/muster/internal/grid"
)

// Totals collects what pieces cost at each cell, for one worker. If the frame is
// only a part of the board, a route that leaves it may be shorter than any within.
// A cost is then a lower bound, and exact unless Doubtful says otherwise.
type Totals struct {
	Costs    []int64
	Doubtful []bool // by cell; empty if no route leaves the frame
	Outside  int64  // no square outside the frame costs less

	walled  uint64       // the classes whose walls are in Costs
	waves   wave.Numbers // the part that is still bit-sliced
	inWaves bool
}

// Reset begins totals from some costs. If enclosed, no route leaves the frame.
func (t *Totals) Reset(costs []int64, enclosed bool) {
	t.Costs, t.Doubtful, t.Outside, t.walled, t.inWaves = costs, t.Doubtful[:0], grid.Never, 0, false
	if !enclosed {
		t.Doubtful, t.Outside = grid.Resize(t.Doubtful, len(costs)), 0
		clear(t.Doubtful)
	}
}

// Add searches from the square that some starts share, and joins their cost to the totals.
func (f *Field) Add(ctx context.Context, p *grid.Problem, m grid.Mover, starts []grid.Start, t *Totals) error {
	f.source[0] = grid.Source{At: starts[0].At}
	q, byWave, err := Query{m, f.source[:], false, grid.Never}, false, error(nil)
	// A wave's sums have no check for overflow, and one set of walls.
	if len(t.Doubtful) == 0 && !p.Weighted && (p.Board.Terrain == nil || p.Board.Terrain.Classes == 1) {
		byWave, err = f.search(ctx, q, func(jumps int32) int64 { return p.Cost(starts, int64(jumps)) })
	} else {
		err = f.Fill(ctx, q)
	}
	if err != nil {
		return err
	}
	f.markWalls(t)
	switch {
	case byWave && !t.inWaves:
		t.inWaves = true
		t.waves.ResetToZeros(&f.layout)
		fallthrough
	case byWave:
		t.waves.Join(&f.wave.Numbers, p.Makespan)
	default:
		f.addLabels(p, starts, t)
	}
	return nil
}

// markWalls rules out the squares on which the mover cannot stand, once for each class.
func (f *Field) markWalls(t *Totals) {
	if t.walled>>f.mover.Class&1 != 0 {
		return
	}
	t.walled |= 1 << f.mover.Class
	for first, word := range f.openWords {
		inRow := min(64, f.Width()-(first-f.first)%f.stride)
		for walls := ^word & (1<<inRow - 1); walls != 0; walls &= walls - 1 {
			t.Costs[first+bits.TrailingZeros64(walls)] = grid.Never
		}
	}
}

func (f *Field) addLabels(p *grid.Problem, starts []grid.Start, t *Totals) {
	beyond := int64(grid.Never)
	if len(t.Doubtful) > 0 {
		beyond = f.Beyond()
		t.Outside = p.Combine(t.Outside, p.Cost(starts, beyond))
	}
	weight := starts[0].Weight
	if p.Makespan {
		weight = 1
	}
	plain := !f.isWide && len(starts) == 1 && starts[0].Speed == 1 && weight < math.MaxInt32
	// Where distances count jumps they are few, and a table spares the divisions.
	f.table = f.table[:0]
	for first, end := range f.OpenRuns {
		costs := t.Costs[first:end]
		if beyond != grid.Never {
			for cell := first; cell < end; cell++ {
				t.Doubtful[cell] = t.Doubtful[cell] || f.At(cell) > beyond
			}
		}
		if plain {
			addPlain(costs, f.narrow[first:end], f.top, beyond, weight, p.Makespan)
			continue
		}
		for i := range costs {
			distance := min(f.At(first+i), beyond)
			if distance >= 4096 || !f.mover.Unit() {
				costs[i] = p.Combine(costs[i], p.Cost(starts, distance))
				continue
			}
			for int64(len(f.table)) <= distance {
				f.table = append(f.table, p.Cost(starts, int64(len(f.table))))
			}
			costs[i] = p.Combine(costs[i], f.table[distance])
		}
	}
}

// addPlain is addLabels where a cost is a small multiple of a narrow distance.
func addPlain(costs []int64, labels []int32, top, beyond, weight int64, makespan bool) {
	unreached := grid.Times(beyond, weight)
	for i, label := range labels[:len(costs)] {
		cost := min(top-int64(label), beyond) * weight
		if label == 0 {
			cost = unreached
		}
		if makespan {
			costs[i] = max(costs[i], cost)
		} else {
			costs[i] = grid.Add(costs[i], cost)
		}
	}
}

// Join adds another worker's totals to t.
func (t *Totals) Join(p *grid.Problem, other *Totals) {
	t.Outside = p.Combine(t.Outside, other.Outside)
	for cell, cost := range other.Costs {
		t.Costs[cell] = p.Combine(t.Costs[cell], cost)
	}
	for cell, doubtful := range other.Doubtful {
		t.Doubtful[cell] = t.Doubtful[cell] || doubtful
	}
	if other.inWaves && t.inWaves {
		t.waves.Join(&other.waves, p.Makespan)
	} else if other.inWaves {
		t.waves, other.waves, t.inWaves = other.waves, t.waves, true
	}
}

// Unfinished reports whether a part of the totals is still bit-sliced.
func (t *Totals) Unfinished() bool { return t.inWaves }

// Finish brings the bit-sliced part of some rows into Costs. Calls for different
// rows may overlap.
func (t *Totals) Finish(p *grid.Problem, frame *Frame, rows grid.Rect) {
	y := int(rows.Min.Y - frame.Min.Y)
	for first, end := range frame.Rows(rows) {
		for x := 0; x < end-first; x += 8 {
			costs, eight := t.Costs[first+x:min(first+x+8, end)], t.waves.Eight(x, y)
			for i := range costs {
				costs[i] = p.Combine(costs[i], eight[i&7]&grid.Never) // -1 becomes Never
			}
		}
		y++
	}
}
