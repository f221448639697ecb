package field

import (
	"context"
	"slices"

	"example.com/muster/internal/engine/wave"
	"example.com/muster/internal/grid"
)

// waves is the kernel of package wave.
type waves struct {
	wave.Search
	layout  wave.Layout
	made    version
	tooThin []grid.Kind // the kinds that have returned ErrThin on this ground
	persist bool        // use this kernel even where it is slower
}

func (w *waves) supports(g *graph, q *Query) bool {
	tooSmall := min(g.Width(), g.Height()) < 8 || g.Area() < 512 // it would be mostly margin
	slower := tooSmall || w.made == g.ground && slices.Contains(w.tooThin, q.Mover.Kind)
	return (w.persist || !slower) && q.countsJumps(grid.Leaps|grid.Corners) && wave.Fits(q.Mover.Kind)
}

func (w *waves) search(ctx context.Context, g *graph, q *Query, out *labels) error {
	err := w.run(ctx, g, q, func(jumps int32) int64 { return int64(jumps) })
	if err == nil {
		out.begin(&g.Region, false, w.Top())
		out.reached = w.Unpack(out.narrow[g.first:], g.stride)
	}
	return err
}

// run leaves the value of each distance in the wave, still bit-sliced.
func (w *waves) run(ctx context.Context, g *graph, q *Query, value func(jumps int32) int64) error {
	if w.made.update(g.ground) {
		g.loadOpen()
		w.layout.Reset(g.Rect, func(x, y int) uint32 { return uint32(g.openRow(y)[1+x/64] >> (x % 64)) })
		w.tooThin = w.tooThin[:0]
	}
	err := w.From(ctx, &w.layout, &q.Mover, q.Sources, q.Bound, w.persist, value)
	if err == wave.ErrThin {
		w.tooThin = append(w.tooThin, q.Mover.Kind)
	}
	return err
}
