package landmark

import (
	"math"

	"example.com/muster/internal/engine/rank"
	"example.com/muster/internal/grid"
)

const (
	boxSide    = 16
	boxSquares = boxSide * boxSide
)

// A box is a square of squares, cut short at the frame's edge.
type box struct {
	grid.Rect
	index int
	least rank.Priced // the lowest bound of a square still to be priced
}

// A boxQueue is a heap.
type boxQueue []*box

func (q boxQueue) Len() int           { return len(q) }
func (q boxQueue) Less(i, j int) bool { return q[i].least.Beats(q[j].least) }
func (q boxQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *boxQueue) Push(b any)        { *q = append(*q, b.(*box)) }
func (q *boxQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// A scratch holds one worker's buffers.
type scratch struct {
	landmarks [][]*landmark // by crowd, as they were when the worker took its box
	distances []int32       // by start
	choices   []int32       // by cluster
	sums      [boxSquares]float64
	terms     [2 * maxLandmarks]term // for each landmark, to it and from it
}

// listBoxes lists those that have a square where the pieces may meet.
func (r *Ranking) listBoxes() {
	t := r.task
	r.boxes = make([]box, 0, (t.Width()/boxSide+1)*(t.Height()/boxSide+1))
	for y := t.Min.Y; y < t.Max.Y; y += boxSide {
		for x := t.Min.X; x < t.Max.X; x += boxSide {
			b := box{Rect: grid.Rect{Min: grid.Point{X: x, Y: y}, Max: grid.Point{X: x + boxSide, Y: y + boxSide}}.Grow(0, t.Rect), index: len(r.boxes)}
			for first, end := range t.Rows(b.Rect) {
				if least := rank.Least(r.bounds[first:end], nil, grid.Never); least != rank.None {
					r.boxes = append(r.boxes, b)
					break
				}
			}
		}
	}
}

func (r *Ranking) leastIn(b *box) rank.Priced {
	least := rank.None
	for first, end := range r.task.Rows(b.Rect) {
		for cell := first; cell < end; cell++ {
			if !r.claimed[cell] && r.bounds[cell] < least.Cost && !r.skips(cell) {
				least = rank.Priced{Cost: r.bounds[cell], Cell: cell}
			}
		}
	}
	return least
}

// place returns where a cell of the box comes in a landmark's list for it.
func (r *Ranking) place(b *box, cell int) int {
	at := r.task.Point(cell)
	return int(at.Y-b.Min.Y)*boxSide + int(at.X-b.Min.X)
}

// raise lifts the bounds in a box to what the landmarks prove that are best for one of
// its squares, and returns the work that it took.
func (r *Ranking) raise(s *scratch, b *box, pivot int) (spent float64) {
	s.sums = [boxSquares]float64{}
	for k, c := range r.crowds {
		spent += c.addBound(s, s.landmarks[k], b.index, r.place(b, pivot))
	}
	r.apply(b, &s.sums, r.others)
	return spent
}

// apply lifts the bounds in a box to some costs plus the sums.
func (r *Ranking) apply(b *box, sums *[boxSquares]float64, costs []int64) {
	row := sums[:]
	for first, end := range r.task.Rows(b.Rect) {
		for cell := first; cell < end; cell++ {
			if sum := row[cell-first]; sum > 0 && !r.claimed[cell] {
				r.bounds[cell] = max(r.bounds[cell], grid.Add(costs[cell], int64(math.Ceil(min(sum, 1<<62)))))
			}
		}
		row = row[boxSide:]
	}
}
