package landmark

import (
	"math"
	"slices"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/engine/wave"
	"example.com/muster/internal/grid"
)

// Work is estimated in nanoseconds. The estimates only decide what to do next, so they
// need not be precise.

// patience is how much bounding may go to finding the next square, for each search.
var patience = 0.25

var ClusterFactor = 4.0

func clusterCount(starts int) int {
	return min(starts, max(256, int(ClusterFactor*math.Sqrt(float64(starts)))))
}

// byWave reports whether a sweep of the group would keep its sums bit-sliced, which makes
// each of its searches several times cheaper than a landmark's.
func byWave(g *grid.Group) bool {
	return g.Unit() && g.Board.Layout == grid.Squares && wave.Fits(g.Kind)
}

// Worthwhile reports whether a group is likely to be less work as a crowd than swept.
// If allowed is not 0, there are only that many candidates.
func Worthwhile(g *grid.Group, allowed int) bool {
	searches, each := 64, 1
	if field.TakesBatches(&g.Mover) { // their distances are too few for bounds to tell squares apart
		searches, each = math.MaxInt32, 4
	} else if byWave(g) {
		searches, each = 160, 3
	} else if g.Unit() || g.Points > 0 {
		searches = 160
	}
	if allowed > 0 {
		searches = min(searches, allowed)
	}
	return g.Squares/each > searches
}

// searchTime is that of one search of a sweep.
func searchTime(g *grid.Group) float64 {
	perSquare := 40.0
	switch vectors := simd.Active > simd.Portable; {
	case byWave(g) && vectors:
		perSquare = 1.5
	case g.Unit():
		perSquare = 6
	case vectors && g.Points == 0 && (g.Kind == grid.King || g.Kind == grid.Wazir):
		perSquare = 12
	}
	return perSquare*float64(g.Board.OpenCells()) + 2000
}

func (c *crowd) priceTime() float64 {
	return searchTime(&c.Group) + float64(c.Board.OpenCells())/2 + 5*float64(len(c.Starts))
}

func (r *Ranking) priceTime() (total float64) {
	for _, c := range r.crowds {
		total += c.priceTime()
	}
	return total
}

// liftTime is for one piece or cluster and one landmark.
var liftTime = [...]float64{simd.Portable: 0.8, simd.AVX2: 0.08, simd.AVX512: 0.08}

func boundTime(clusters, landmarks int) float64 {
	return 2000 + float64(clusters)*(3+liftTime[simd.Active]*float64(landmarks)) + 30*float64(landmarks)
}

func piecesTime(starts, landmarks int) float64 {
	return float64(starts) * (4 + liftTime[simd.Active]*float64(landmarks))
}

var Pieces = false

// rounds reports whether rounding up to whole moves is a real part of the crowd's cost.
func (c *crowd) rounds() bool {
	least, _ := c.Board.JumpCosts()
	return Pieces || c.Points == 0 && slices.ContainsFunc(c.Starts, func(s grid.Start) bool { return s.Speed > 1 && 8*s.Speed > least })
}

// memory returns how many bytes all the landmarks may take.
func (r *Ranking) memory() int { return max(88*r.task.Cells, minMemory) }

var minMemory = 1 << 27

// farBytes returns the size of a far landmark that knows that many boxes.
func (c *crowd) farBytes(boxes int) int {
	if c.Symmetric() {
		return 4 * boxSquares * boxes
	}
	return 8 * boxSquares * boxes
}

func (l *landmark) bytes() int {
	one := 4*(boxSquares*len(l.to.squares)+len(l.to.slots)+len(l.to.pieces)) + 12*len(l.to.sums)
	if l.from != l.to {
		return 2 * one
	}
	return one
}

// boxesToKeep lists the boxes for which a new landmark is worth its memory: those that may
// still win, and those near the best, if there is more to choose.
func (r *Ranking) boxesToKeep() (kept []int32) {
	near := grid.Rect{}
	if r.radius > 0 && r.best.Cell != 0 {
		near = grid.RectOf(r.task.Point(r.best.Cell)).Grow(r.radius+boxSide, r.task.Rect)
	}
	for i := range r.boxes {
		if b := &r.boxes[i]; b.least.Beats(r.best) || near.Contains(b.Min) {
			kept = append(kept, int32(i))
		}
	}
	return kept
}

// add gives a crowd a landmark, and forgets its oldest near ones while memory is short.
// It leaves the old list as it was, since a worker may be reading it.
func (r *Ranking) add(c *crowd, l *landmark) {
	c.landmarks = append(slices.Clip(c.landmarks), l)
	bytes := 0
	for _, other := range r.crowds {
		for _, l := range other.landmarks {
			bytes += l.bytes()
		}
	}
	for len(c.landmarks) > c.far+1 && (bytes > r.memory() || len(c.landmarks) > maxLandmarks) {
		bytes -= c.landmarks[c.far].bytes()
		c.landmarks = slices.Delete(c.landmarks, c.far, c.far+1)
	}
}
