package field

import (
	"context"
	"math"

	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/grid"
)

// lanes searches from eight pieces at once, with a lane of a vector for each, and visits blocks in the order
// that the kernel of blocks does. Pieces that stand near one another reach a block at nearly the same time, so
// one visit serves them all. A piece in a dear pocket would lag, so each gets a head start that brings it to
// one square, the goal, with the others.
type lanes struct {
	labels []vector // by cell; zeros between searches
	steps  []vector // by cell: the cost of coming from each neighbour, in reading order
	toGoal []int32  // by cell: the distance, or -1 where a search from there might not fit 31 bits
	made   version
}

type vector = [laneCount]int32

const laneCount, laneTop = 8, math.MaxInt32

// Lanes take much memory, and a dozen searches' time to lay out. They pay if the pieces are near one another.
const mostLaneCells, leastLaneStarts, squaresPerLane = 1 << 23, 128, 1 << 12

// takesLanes reports whether a group's pieces are many enough to share lanes, and move as blocks can.
func takesLanes(g *grid.Group) bool {
	return simd.Active != simd.Portable && !g.Unit() && movesByBlocks(&g.Mover) &&
		g.Board.Cells() <= mostLaneCells && g.Squares >= max(leastLaneStarts, g.Board.OpenCells()/squaresPerLane)
}

// addLanes is AddBatch for up to eight starts. It makes a search for each if they do not fit.
func (f *Field) addLanes(ctx context.Context, p *grid.Problem, m grid.Mover, starts []grid.Start, t *Totals) error {
	l, b := &f.lanes, &f.blocks
	if f.load(m); l.made.update(f.movement) {
		if err := f.loadLanes(ctx, starts[0].At); err != nil {
			l.made = 0
			return err
		}
	}
	longest, fits := int32(0), true
	for _, s := range starts {
		longest, fits = max(longest, l.toGoal[f.Cell(s.At)]), fits && l.toGoal[f.Cell(s.At)] >= 0
	}
	if !fits {
		for i := range starts {
			if err := f.Add(ctx, p, m, starts[i:i+1], t); err != nil {
				return err
			}
		}
		return nil
	}
	f.accept(Query{Mover: m})
	f.top, f.Ran = laneTop, f.Ran|Blocks
	b.prepare(&f.graph, &f.labels, &f.query)
	var first vector // each start's label on its own square
	for lane, s := range starts {
		first[lane] = laneTop - longest + l.toGoal[f.Cell(s.At)]
		l.labels[f.Cell(s.At)][lane] = first[lane]
		b.wakeRound(s.At, int64(first[lane]))
	}
	if err := b.drain(ctx, func(block int32, corner grid.Point, next int32) {
		cell := f.Cell(corner)
		b.pending[block] = 0
		relaxLanes(&l.labels[cell], &l.steps[cell], f.stride, f.Cell(b.corner(next))-cell, &b.changed)
		for i, label := range b.changed {
			b.wake(block+b.around[i], int64(label))
		}
	}); err != nil {
		l.made = 0 // the labels are not clear
		return err
	}
	f.markWalls(t)
	for from, end := range f.OpenRuns {
		addVectors(t.Costs[from:end], l.labels[from:end], &first, p, starts)
		clear(l.labels[from:end])
	}
	return nil
}

// addVectors joins the starts' costs to some totals. They all reach the same squares.
func addVectors(costs []int64, labels []vector, first *vector, p *grid.Problem, starts []grid.Start) {
	var w [laneCount]int64
	plain, zero := starts[0].Speed.Float() == 1, int64(0)
	for lane, s := range starts {
		w[lane], zero, plain = s.Weight, zero+s.Weight*int64(first[lane]), plain && s.Weight < 1<<28
	}
	for i := range costs {
		switch v := &labels[i]; {
		case v[0] == 0:
			costs[i] = grid.Never
		case plain && p.Makespan:
			gap := func(lane int) int32 { return first[lane] - v[lane] }
			costs[i] = max(costs[i], int64(max(gap(0), gap(1), gap(2), gap(3), gap(4), gap(5), gap(6), gap(7))))
		case plain:
			term := func(lane int) int64 { return w[lane] * int64(v[lane]) }
			costs[i] = grid.Add(costs[i], zero-term(0)-term(1)-term(2)-term(3)-term(4)-term(5)-term(6)-term(7))
		default:
			for lane := range starts {
				costs[i] = p.Combine(costs[i], p.Cost(starts[lane:lane+1], int64(first[lane]-v[lane])))
			}
		}
	}
}

// loadLanes searches from the goal and to it. With its head start, a piece is no farther from any square
// than the farthest piece is from the goal, plus the way out from there.
func (f *Field) loadLanes(ctx context.Context, goal grid.Point) error {
	l, m := &f.lanes, f.mover
	if err := f.From(ctx, m, goal); err != nil {
		return err
	}
	room := int64(laneTop - 1)
	for first, end := range f.OpenRuns {
		for cell := first; cell < end; cell++ {
			if distance := f.At(cell); distance != grid.Never {
				room = min(room, laneTop-1-distance)
			}
		}
	}
	if err := f.To(ctx, m, goal); err != nil {
		return err
	}
	f.loadPrices()
	l.labels, l.steps, l.toGoal = grid.Resize(l.labels, f.Cells), grid.Resize(l.steps, f.Cells), grid.Resize(l.toGoal, f.Cells)
	clear(l.labels)
	for cell := range int32(f.Cells) {
		l.steps[cell], l.toGoal[cell] = vector{laneTop, laneTop, laneTop, laneTop, laneTop, laneTop, laneTop, laneTop}, -1
		distance := f.At(int(cell))
		if distance == grid.Never {
			continue
		} else if distance <= room {
			l.toGoal[cell] = int32(distance)
		}
		for _, s := range f.leapsFrom(cell) {
			if place := 3*s.Y + s.X + 4; f.allows(cell, &s) {
				l.steps[cell][place-place/5] = int32(min(f.cost(cell+s.offset, cell, s.Length, f.endsPaid(false)), laneTop))
			}
		}
	}
	return nil
}
