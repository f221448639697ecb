package baseline

import (
	"math"
	"math/bits"

	"example.com/muster"
)

// A Dijkstra searches one board with costs, for kings who cut corners and pay for the
// square that they enter. Its buckets are Dial's, each as wide as the cheapest step, so
// whatever is in the current bucket is final.
type Dijkstra struct {
	stride           int32
	steps            []step  // by cell: the cost of entering it
	blank, distances []int32 // walls are -1, so no step improves on them
	totals           []int64
	buckets          [][]entry // a ring
	width            uint32

	// Visited counts the squares that all searches so far have reached.
	Visited int
}

type step struct{ straight, diagonal int32 }

type entry struct{ cell, distance int32 }

const unreached = math.MaxInt32

// NewDijkstra works out the cost of every step on a board whose distances fit 31 bits.
func NewDijkstra(b *muster.Board) *Dijkstra {
	cells := (b.Width() + 2) * (b.Height() + 2)
	d := &Dijkstra{
		stride: int32(b.Width() + 2), width: math.MaxUint32,
		steps: make([]step, cells), blank: make([]int32, cells), distances: make([]int32, cells), totals: make([]int64, cells),
	}
	unit, diagonal, dearest := math.Pow10(b.Decimals())*b.Spec().Scale, max(b.Spec().Diagonal, 1), uint32(0)
	for cell := range cells {
		at := muster.Square{X: cell%int(d.stride) - 1, Y: cell/int(d.stride) - 1}
		if d.blank[cell] = -1; b.Contains(at) && !b.IsWall(at) {
			cost := unit * b.Cost(at, 0)
			s := step{int32(math.Round(cost)), int32(math.Round(cost * diagonal))}
			d.steps[cell], d.blank[cell] = s, unreached
			d.width, dearest = min(d.width, uint32(s.straight)), max(dearest, uint32(s.diagonal))
		}
	}
	d.buckets = make([][]entry, 1<<bits.Len32(dearest/d.width+1))
	return d
}

// Solve returns the least weighted total at speed 1, or -1 if the pieces cannot meet.
func (d *Dijkstra) Solve(p muster.Problem) int64 {
	clear(d.totals)
	for _, piece := range p.Pieces {
		d.Search(piece.At)
		weight, totals := int64(max(piece.Weight, 1)), d.totals
		for cell, distance := range d.distances {
			if uint32(distance) < unreached {
				totals[cell] += weight * int64(distance)
			} else {
				totals[cell] = math.MinInt64
			}
		}
	}
	return leastTotal(d.totals, func(cell int) bool { return d.totals[cell] >= 0 })
}

// Search finds the cost from one square to all.
func (d *Dijkstra) Search(from muster.Square) {
	distances, steps, buckets, width, stride := d.distances, d.steps, d.buckets, d.width, d.stride
	ring := uint32(len(buckets) - 1)
	copy(distances, d.blank)
	distances[d.cell(from)], buckets[0] = 0, append(buckets[0], entry{d.cell(from), 0})
	waiting, visited := 1, 0
	relax := func(cell, distance int32) {
		if distance < distances[cell] {
			bucket := &buckets[uint32(distance)/width&ring]
			distances[cell], *bucket = distance, append(*bucket, entry{cell, distance})
			waiting++
		}
	}
	for current := uint32(0); waiting > 0; current = (current + 1) & ring {
		for _, e := range buckets[current] {
			if e.distance != distances[e.cell] {
				continue
			}
			visited++
			above, below := e.cell-stride, e.cell+stride
			relax(e.cell-1, e.distance+steps[e.cell-1].straight)
			relax(e.cell+1, e.distance+steps[e.cell+1].straight)
			relax(above, e.distance+steps[above].straight)
			relax(below, e.distance+steps[below].straight)
			relax(above-1, e.distance+steps[above-1].diagonal)
			relax(above+1, e.distance+steps[above+1].diagonal)
			relax(below-1, e.distance+steps[below-1].diagonal)
			relax(below+1, e.distance+steps[below+1].diagonal)
		}
		waiting, buckets[current] = waiting-len(buckets[current]), buckets[current][:0]
	}
	d.Visited += visited
}

// Cost returns what the last search found for a square that it reached.
func (d *Dijkstra) Cost(to muster.Square) int64 { return int64(d.distances[d.cell(to)]) }

func (d *Dijkstra) cell(s muster.Square) int32 { return int32(s.Y+1)*d.stride + int32(s.X+1) }
