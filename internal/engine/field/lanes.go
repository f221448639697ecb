package field

import (
	"context"
	"math"

	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/grid"
)

// lanes searches from 8 or 16 pieces at once, with a lane of a vector for each, and visits blocks in the order
// that the kernel of blocks does. Pieces that stand near one another reach a block at nearly the same time, so
// one visit serves them all. A piece in a dear pocket would lag, so each gets a head start that brings it to
// one square, the goal, with the others.
type lanes struct {
	labels []vector // vectorsPerCell for each cell; zeros between searches
	steps  []vector // by cell: the cost of coming from each neighbour, in reading order
	toGoal []int32  // by cell: the distance, or -1 where a search from there might not fit 31 bits
	visits []int32  // by block
	made   version
}

type vector = [laneCount]int32

const laneCount, laneTop = 8, math.MaxInt32

// A correction to a block that has been visited goes first, since at its own distance it would follow the front
// to the edge of the board. But corrections are then in no order, so a block gets only so many.
const mostCorrections = 32

// vectorsPerCell is how many vectors fit a register: one with AVX2, and two with AVX-512.
func vectorsPerCell() int { return int(simd.Active) }

// Lanes take much memory, and a dozen searches' time to lay out. They pay if the pieces are near one another.
const mostLaneCells, leastLaneStarts, squaresPerLane = 1 << 23, 256, 1 << 11

// takesLanes reports whether a group's pieces are many enough to share lanes, and move as blocks can.
func takesLanes(g *grid.Group) bool {
	return simd.Active != simd.Portable && !g.Unit() && movesByBlocks(&g.Mover) &&
		g.Board.Cells() <= mostLaneCells && g.Squares >= max(leastLaneStarts, g.Board.OpenCells()/squaresPerLane)
}

// addLanes is AddBatch for a start in each lane. It makes a search for each if they do not fit.
func (f *Field) addLanes(ctx context.Context, p *grid.Problem, m grid.Mover, starts []grid.Start, t *Totals) error {
	l, b, per := &f.lanes, &f.blocks, vectorsPerCell()
	if f.load(m); l.made.update(f.movement) || len(l.labels) != per*f.Cells {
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
	l.visits = grid.Resize(l.visits, len(b.pending))
	clear(l.visits)
	var first [2]vector // each start's label on its own square
	for i, s := range starts {
		label := laneTop - longest + l.toGoal[f.Cell(s.At)]
		first[i/laneCount][i%laneCount], l.labels[per*f.Cell(s.At)+i/laneCount][i%laneCount] = label, label
		b.wakeRound(s.At, int64(label))
	}
	if err := b.drain(ctx, func(block int32, corner grid.Point, next int32) {
		cell := f.Cell(corner)
		b.pending[block], l.visits[block] = 0, l.visits[block]+1
		relaxLanes(&l.labels[per*cell], &l.steps[cell], f.stride, f.Cell(b.corner(next))-cell, &b.changed)
		for i, label := range b.changed {
			if visits := l.visits[block+b.around[i]]; label > 0 && visits > 0 && visits <= mostCorrections {
				label = laneTop
			}
			b.wake(block+b.around[i], int64(label))
		}
	}); err != nil {
		l.made = 0 // the labels are not clear
		return err
	}
	f.markWalls(t)
	for from, end := range f.OpenRuns {
		for k := 0; k*laneCount < len(starts); k++ {
			addVectors(t.Costs[from:end], l.labels[per*from+k:], &first[k], p, starts[k*laneCount:min((k+1)*laneCount, len(starts))])
		}
		clear(l.labels[per*from : per*end])
	}
	return nil
}

// addVectors joins the costs of up to eight starts to some totals. They all reach the same squares.
func addVectors(costs []int64, labels []vector, first *vector, p *grid.Problem, starts []grid.Start) {
	var weights vector
	per, plain, zero := vectorsPerCell(), starts[0].Speed.Float() == 1, int64(0)
	for lane, s := range starts {
		weights[lane], zero, plain = int32(s.Weight), zero+s.Weight*int64(first[lane]), plain && s.Weight < 1<<28
	}
	if plain && !p.Makespan {
		var sums [64]int64 // the longest of the OpenRuns
		weighLanes(sums[:len(costs)], &labels[0], &weights, per)
		for i, sum := range sums[:len(costs)] {
			if costs[i] = grid.Add(costs[i], zero-sum); sum == 0 {
				costs[i] = grid.Never
			}
		}
		return
	}
	for i := range costs {
		switch v := &labels[per*i]; {
		case v[0] == 0:
			costs[i] = grid.Never
		case plain:
			gap := func(lane int) int32 { return first[lane] - v[lane] }
			costs[i] = max(costs[i], int64(max(gap(0), gap(1), gap(2), gap(3), gap(4), gap(5), gap(6), gap(7))))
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
	l.labels, l.steps, l.toGoal = grid.Resize(l.labels, vectorsPerCell()*f.Cells), grid.Resize(l.steps, f.Cells), grid.Resize(l.toGoal, f.Cells)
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
