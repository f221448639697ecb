package field

import (
	"context"
	"math/bits"

	"example.com/muster/internal/engine/wave"
	"example.com/muster/internal/grid"
)

// Totals collects what pieces cost at each cell, for one worker. If the region is only a part of the board,
// a route that leaves it may be shorter than any within it. The cost of a cell where that may be so is
// only a lower bound, and the cell is marked Doubtful.
type Totals struct {
	Costs    []int64
	Doubtful []bool // by cell; empty if no route leaves the region
	Outside  int64  // no square outside the region costs less

	walled  uint64       // the classes whose walls are in Costs
	waves   wave.Numbers // the part that is still bit-sliced
	inWaves bool
}

// Reset begins totals from some costs. If enclosed, no route leaves the region.
func (t *Totals) Reset(costs []int64, enclosed bool) {
	t.Costs, t.Doubtful, t.Outside, t.walled, t.inWaves = costs, t.Doubtful[:0], grid.Never, 0, false
	if !enclosed {
		t.Doubtful, t.Outside = grid.Resize(t.Doubtful, len(costs)), 0
		clear(t.Doubtful)
	}
}

// Add searches from the square that some starts share, and joins their cost to the totals.
func (f *Field) Add(ctx context.Context, p *grid.Problem, m grid.Mover, starts []grid.Start, t *Totals) error {
	enclosed := len(t.Doubtful) == 0
	if !enclosed {
		if err := f.searchFromRim(ctx, m); err != nil {
			return err
		}
	}
	f.accept(f.queryOf(m, starts[0].At, false))
	// Bit-sliced sums do not check for overflow and know only one set of walls, so they serve only plain
	// problems.
	if enclosed && !p.Weighted && p.Board.Terrain == nil && f.choose() == &f.waves {
		err := f.waves.run(ctx, &f.graph, &f.query, func(jumps int32) int64 { return p.Cost(starts, int64(jumps)) })
		if err == nil {
			t.addWave(p, &f.waves)
		}
		if err != wave.ErrThin {
			return err
		}
	}
	if err := f.Fill(ctx, f.query); err != nil {
		return err
	}
	if !enclosed {
		beyond := f.Beyond()
		t.Outside = p.Combine(t.Outside, p.Cost(starts, beyond))
		f.allowForOutside(beyond, t.Doubtful)
	}
	f.addLabels(p, starts, t)
	return nil
}

func (t *Totals) addWave(p *grid.Problem, w *waves) {
	if !t.inWaves {
		t.inWaves = true
		t.waves.ResetToZeros(&w.layout)
	}
	t.waves.Join(&w.Numbers, p.Makespan)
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
	f.markWalls(t)
	plain := len(starts) == 1 && starts[0].Speed.Float() == 1
	// When distances count jumps they have few distinct values, so a table of costs saves the divisions.
	tabled := int64(0)
	if f.table = f.table[:0]; f.mover.Unit() {
		tabled = 4096
	}
	for first, end := range f.OpenRuns {
		costs := t.Costs[first:end]
		if plain && f.isWide {
			addPlain(costs, f.wide[first:end], f.top, starts[0].Weight, p.Makespan)
			continue
		} else if plain {
			addPlain(costs, f.narrow[first:end], f.top, starts[0].Weight, p.Makespan)
			continue
		}
		for i := range costs {
			distance := f.At(first + i)
			if distance >= tabled {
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

// addPlain is addLabels, without branches, where a cost is a multiple of the distance.
func addPlain[Label int32 | int64](costs []int64, labels []Label, top, weight int64, makespan bool) {
	labels = labels[:len(costs)]
	if makespan {
		for i, label := range labels {
			costs[i] = max(costs[i], distanceOf(int64(label), top))
		}
		return
	}
	tooFar := grid.TooLarge / weight // a greater distance costs TooLarge
	for i, label := range labels {
		cost := (top - int64(label)) * weight
		if top-int64(label) > tooFar {
			cost = grid.TooLarge
		}
		sum := min(uint64(costs[i])+uint64(cost), grid.TooLarge)
		costs[i] = max(costs[i], int64(sum)|(int64(label)-1)>>63&grid.Never)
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

// Finish adds the bit-sliced part of some rows to Costs. Calls for different rows may run concurrently.
func (t *Totals) Finish(p *grid.Problem, region *Region, rows grid.Rect) {
	y := int(rows.Min.Y - region.Min.Y)
	for first, end := range region.Rows(rows) {
		for x := 0; x < end-first; x += 8 {
			costs, eight := t.Costs[first+x:min(first+x+8, end)], t.waves.Eight(x, y)
			for i := range costs {
				costs[i] = p.Combine(costs[i], eight[i&7]&grid.Never) // -1 becomes Never
			}
		}
		y++
	}
}
