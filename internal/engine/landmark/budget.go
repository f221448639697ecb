package landmark

import (
	"math"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/engine/wave"
	"example.com/muster/internal/grid"
)

// Work is estimated in nanoseconds. The estimates only decide what to do next, so they
// need not be precise.

// patience is how much work may go into bounds between two searches, as a fraction of one search.
const patience = 0.25

// Up to fewCandidates squares, pricing them all is less work than bounding them.
const fewCandidates = 16

// clusterCount balances the work of a bound against the searches that a looser one costs.
func (c *crowd) clusterCount() int { return max(256, int(3*math.Sqrt(float64(len(c.Starts))))) }

// firstTeams balances the searches from teams against the searches that looser bounds would cost.
const firstTeams = 8

// Worthwhile reports whether this method is likely to be less work for a group than a sweep. allowed is
// the number of candidate squares, or 0 if every square is one.
func Worthwhile(g *grid.Group, allowed int) bool {
	if g.Squares < 3 {
		return false
	}
	c, landmarks := crowd{Group: *g}, 44.0
	switch {
	case field.OnlySlides(&g.Mover):
		landmarks = 256 // at best; see hopeless
	case fastestRounded(g) > 0:
		landmarks = 300
	case g.Unit() || g.Points > 0:
		landmarks = 160 // distances of few digits make for looser bounds
	}
	each := c.priceTime() + patience*searchTime(g) // the second is for the bounds
	if allowed > 0 && float64(allowed) < landmarks {
		landmarks = float64(allowed)
	}
	return float64(g.Squares)*sweepTime(g) > landmarks*each
}

// searchTime estimates the work of one search.
func searchTime(g *grid.Group) float64 {
	perSquare, vectors := 60.0, simd.Active > simd.Portable
	switch unit := g.Unit() && g.Board.Layout == grid.Squares && g.Points == 0; {
	case unit && vectors && wave.Fits(g.Kind):
		perSquare = 2.2
	case unit:
		perSquare = 10
	case vectors && g.Points == 0 && (g.Kind == grid.King || g.Kind == grid.Wazir):
		perSquare = 10
	}
	return perSquare*float64(g.Board.OpenCells()) + 2000
}

// hopeless reports whether a crowd of sliding pieces would overspend the budget, given the most jumps that
// one of them needs. With few jumps, many squares cost nearly the same, and bounds cannot tell them apart.
// The estimate is fitted to queens on the benchmark's maps.
func (c *crowd) hopeless(farthest int64, budget float64) bool {
	_, slides := c.Kind.Reach()
	landmarks := min(2.5e8/math.Pow(float64(farthest), 3), float64(c.Board.OpenCells()))
	return slides && c.Unit() && landmarks*c.priceTime() > budget
}

// sweepTime estimates a sweep's work for each square that a group stands on. It is less than a search
// where batches share their searches, or where the sums stay bit-sliced.
func sweepTime(g *grid.Group) float64 {
	switch {
	case field.OnlySlides(&g.Mover):
		return searchTime(g) / 4
	case g.Unit() && wave.Fits(g.Kind):
		return searchTime(g) / 2
	}
	return searchTime(g)
}

func (c *crowd) priceTime() float64 {
	if c.Board.HasFormula(c.Kind) {
		return float64(c.Board.Cells())/4 + 8*float64(len(c.Starts))
	}
	return searchTime(&c.Group) + 5*float64(len(c.Starts))
}

func (r *Ranking) priceTime() (total float64) {
	for _, c := range r.crowds {
		total += c.priceTime()
	}
	return total
}

// liftTime is the work of lift for one cluster and one potential.
var liftTime = [...]float64{simd.Portable: 0.8, simd.AVX2: 0.12, simd.AVX512: 0.12}

func (c *crowd) boundTime(landmarks int) float64 {
	time := 2000 + float64(len(c.rates))*(3+liftTime[simd.Active]*float64(landmarks)) + 30*float64(landmarks)
	if c.rounds() {
		return 3 * time
	}
	return time
}
