package sites

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"example.com/muster/internal/engine/sites/median"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
	"example.com/muster/internal/slice"
)

// A solver holds the best choice and the best bound so far. Its costs are counted in the demand's parts.
type solver struct {
	*demand

	best   []grid.Point
	toBest []int64 // by piece: its time to the nearest site, existing or in best
	least  int64   // the cost with the sites in best
	bound  int64

	live      []int // the cells that may yet be in a better choice, in order
	discarded int64 // a lower bound on any choice that uses a cell that is not live

	untimed      *task.Task // for pricing a choice, which may come after the deadline
	longestDelay int64      // caps a cluster's delays, to keep its sums within 64 bits
	random       *rand.Rand
	work         atomic.Int64

	// These serve one survey after another.
	gains []int64   // by cell: no less than the gain of a live square
	ranks []int32   // by cell: how many of the cells in question come before it
	sums  [][]int64 // by worker and rank
}

// Work is counted in costs read from the pool. Each square that a search reaches counts as searchWork.
const searchWork = 8

// newSolver returns a solver whose first choice of sites is arbitrary.
func newSolver(t *task.Task, q Question) *solver {
	s := &solver{demand: newDemand(t, q), untimed: t, discarded: grid.Never, random: rand.New(rand.NewPCG(1, 2))}
	if q.Batch == 0 {
		s.Tuning = Tuning{Batch: 24 + 4*q.Count, Searches: max(32+16*q.Count, len(s.pieces)/1024), FreeWork: 1 << 22, Work: 1 << 35}
	}
	s.gains = t.Allowed(&t.Problem, nil)
	for _, at := range q.Existing {
		s.gains[t.Cell(at)] = grid.Never
	}
	for cell, cost := range s.gains {
		if cost == 0 && !t.Board.Wall(t.Point(cell)) {
			s.live = append(s.live, cell)
		}
	}
	cells := s.seeds(q.Count)
	for i := 0; len(cells) < q.Count; i++ {
		if !slices.Contains(cells, s.live[i]) {
			cells = append(cells, s.live[i])
		}
	}
	s.try(slice.Map(cells, t.Point))
	return s
}

// divideUnits makes the parts of a unit as fine as leaves ample room in 64 bits.
func (s *solver) divideUnits() {
	s.parts = max(1, 1<<44/max(s.least, s.weight, 1))
	s.least, s.longestDelay = grid.Times(s.least, s.parts), median.MaxTotal/2/max(s.weight*s.parts, longestMove(s.pieces))
}

// seeds returns up to count random live cells. If every square is a candidate, they are pieces' squares,
// drawn by weight.
func (s *solver) seeds(count int) []int {
	if len(s.MeetAt) > 0 {
		return s.sample(len(s.live), count, func(i int) (int, int64) { return s.live[i], 1 })
	}
	cells := s.sample(len(s.pieces), count, func(i int) (int, int64) { return s.Cell(s.pieces[i].At), s.pieces[i].Weight })
	slices.Sort(cells)
	return slices.Compact(cells)
}

// sample draws up to count of n weighted items, in order. It cuts them into parts of equal weight, and draws
// one item from each.
func (s *solver) sample(n, count int, itemAt func(i int) (item int, weight int64)) (drawn []int) {
	total := int64(0)
	for i := range n {
		_, weight := itemAt(i)
		total += weight
	}
	share, sum := total/int64(count)+1, int64(0)
	next := s.random.Int64N(share)
	for i := range n {
		item, weight := itemAt(i)
		if sum += weight; sum > next && len(drawn) < count {
			drawn, next = append(drawn, item), ((sum-1)/share+1)*share+s.random.Int64N(share)
		}
	}
	return drawn
}

// try prices a choice of sites, and keeps it if it is the best so far. It returns what each piece pays.
func (s *solver) try(sites []grid.Point) []int64 {
	times, paid := s.times(s.untimed, sites), make([]int64, len(s.pieces))
	for i, time := range times {
		paid[i] = s.cost(i, time)
	}
	if cost := median.Sum(paid); s.toBest == nil || cost < s.least || cost == s.least && s.Count == 1 && sites[0].Before(s.best[0]) {
		s.best, s.toBest, s.least = sites, times, cost
	}
	return paid
}

// enough returns the least bound that proves a cost to be within the gap. Costs are whole units, so a
// bound may be rounded up to a whole unit.
func (s *solver) enough(cost int64) int64 {
	units := grid.Moves(min(cost, median.MaxTotal), s.parts)
	if s.work.Load() > s.FreeWork {
		units -= int64(float64(units) * (s.Gap / (1 + s.Gap)) * (1 - 1e-9))
	}
	return (units-1)*s.parts + 1
}

// prove records a bound on every choice of live squares, and reports whether the search is over.
func (s *solver) prove(bound int64) bool {
	s.bound = max(s.bound, min(bound, s.discarded, s.least))
	if s.Report != nil {
		s.Report(s.least/s.parts, grid.Moves(min(s.bound, median.MaxTotal), s.parts))
	}
	return s.proved()
}

func (s *solver) proved() bool { return s.bound >= s.enough(s.least) }

// searched counts the work of some searches as the fraction found/all of a whole search. Counting the
// squares reached would be more accurate, but would make the answer depend on the kernel.
func (s *solver) searched(found, all int) {
	s.work.Add(searchWork * int64(s.Board.OpenCells()) * int64(found+1) / int64(all+1))
}

// spend counts work, and reports whether there is time for more.
func (s *solver) spend(work int) bool {
	return (s.work.Add(int64(work)) <= s.Work || !s.Limited) && s.Err() == nil
}
