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

// A box is boxSide by boxSide squares, or fewer at the region's edge.
type box struct {
	grid.Rect
	least rank.Priced // the lowest bound of a square still to be priced
	views [][]view    // by crowd
	held  bool        // a worker is reading the views
}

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

type scratch struct {
	views   [][]view // the views of the worker's box at the time that it took the box
	choices []int64  // by cluster
	sums    [boxSquares]float64
	waiting []*box      // the box whose square the worker is pricing, and those that wait for it
	kept    []*box      // those in which the latest search is being kept
	room    [][]float32 // for its heights in each
	terms   []term
	heights heights
	starts  []int64
}

// listBoxes lists the boxes that have a square where the pieces may meet.
func (r *Ranking) listBoxes() {
	t := r.task
	r.boxes = make([]box, 0, (t.Width()/boxSide+1)*(t.Height()/boxSide+1))
	for y := t.Min.Y; y < t.Max.Y; y += boxSide {
		for x := t.Min.X; x < t.Max.X; x += boxSide {
			b := box{Rect: grid.Rect{Min: grid.Point{X: x, Y: y}, Max: grid.Point{X: x + boxSide, Y: y + boxSide}}.Grow(0, t.Rect)}
			for first, end := range t.Rows(b.Rect) {
				if b.least = rank.Least(r.bounds[first:end], nil, grid.Never); b.least != rank.None {
					b.least.Cell, b.views = first+b.least.Cell, make([][]view, len(r.crowds))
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

// place returns where a cell of the box comes in its heights.
func (r *Ranking) place(b *box, cell int) int {
	at := r.task.Point(cell)
	return int(at.Y-b.Min.Y)*boxSide + int(at.X-b.Min.X)
}

// centre returns an open cell of a box, in its middle if it can.
func (r *Ranking) centre(b *box) int {
	if cell := r.task.Cell(b.Min.Add(grid.Point{X: int32(b.Width() / 2), Y: int32(b.Height() / 2)})); r.bounds[cell] != grid.Never {
		return cell
	}
	return b.least.Cell
}

// raise improves the bounds in a box, using the potentials that are best for the pivot, one of its
// squares. It returns the work done.
func (r *Ranking) raise(s *scratch, b *box, pivot int) (spent float64) {
	s.sums = [boxSquares]float64{}
	for k, c := range r.crowds {
		spent += c.addBound(s, s.views[k], r.place(b, pivot))
	}
	row := s.sums[:]
	for first, end := range r.task.Rows(b.Rect) {
		for cell := first; cell < end; cell++ {
			if sum := row[cell-first] * (1 - r.slack); sum > 0 && !r.claimed[cell] {
				bound := int64(farthest)
				if sum < farthest {
					bound = int64(math.Ceil(sum))
				}
				r.bounds[cell] = max(r.bounds[cell], grid.Add(r.othersAt(cell), bound))
			}
		}
		row = row[boxSide:]
	}
	return spent
}
