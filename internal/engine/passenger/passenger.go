// Package passenger finds the exact cost of the passenger, who may walk all the way or walk any distance
// to board a carrier.
//
// Under the total, the passenger costs its walk plus its carrier's detour. Under the makespan, it costs
// its time of arrival. Either way, one search finds the best boarding square: it starts from all squares
// at once, each with the cost of boarding there as its first distance.
package passenger

import (
	"cmp"
	"slices"
	"sync"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// A Pricer prices the passenger of one task. It is for one goroutine.
type Pricer struct {
	task     *task.Task
	walk     []int64      // the passenger's own time to each cell
	carriers []grid.Group // the task's groups, cut into one for each speed
	scratch  []scratch    // by worker
	stops    []int        // the cells that the passenger reaches first; see rideFromNearby
	fetches  map[fetch][]int64
	searches int // made so far to price single squares
}

type scratch struct {
	direct, boarding []int64 // by cell: a carrier's own time, and the cost of boarding it there
	sources          []grid.Source
}

// New returns a pricer for a task that has a passenger.
func New(t *task.Task) *Pricer {
	walk := times(nil, t.From(t.Mover(t.Passenger), t.Passenger.At), t.Speed(t.Passenger))
	p := &Pricer{task: t, walk: walk, scratch: make([]scratch, t.Threads), fetches: map[fetch][]int64{}}
	for _, g := range t.Groups {
		starts := slices.Clone(g.Starts)
		slices.SortStableFunc(starts, func(a, b grid.Start) int { return cmp.Compare(a.Speed.Float(), b.Speed.Float()) })
		for len(starts) > 0 {
			alike := 1
			for alike < len(starts) && starts[alike].Speed == starts[0].Speed {
				alike++
			}
			p.carriers, starts = append(p.carriers, grid.Group{Mover: g.Mover, Starts: starts[:alike]}), starts[alike:]
		}
	}
	return p
}

// times returns the last search's time for each cell, in the buffer if it has room.
func times(buffer []int64, f *field.Field, speed grid.Speed) []int64 {
	buffer = grid.Resize(buffer, f.Cells)
	for cell := range buffer {
		buffer[cell] = grid.Time(f.At(cell), speed)
	}
	return buffer
}

// viaPickup runs two searches for carriers of one mover and speed, from the sources or towards them. The
// first leaves their times without the passenger in the worker's direct. It returns the second, which has
// their distances by way of the best boarding square, including the walk or the wait.
func (p *Pricer) viaPickup(worker int, like *grid.Group, sources []grid.Source, inward bool) *field.Field {
	t, s, speed := p.task, &p.scratch[worker], like.Starts[0].Speed
	q := field.Query{Mover: like.Mover, Sources: sources, Inward: inward, Bound: grid.Never}
	s.direct, s.boarding = times(s.direct, t.Search(worker, q), speed), grid.Resize(s.boarding, t.Cells)
	for cell, direct := range s.direct {
		s.boarding[cell] = speed.Reach(t.Combine(p.walk[cell], direct))
	}
	s.sources = t.Field(worker).AppendSources(s.sources[:0], like.Mover, inward, s.boarding)
	q.Sources = s.sources
	return t.Search(worker, q)
}

// AddTo adds the passenger's cost to the other pieces' at every cell. It takes two searches for each
// carrier. Under the makespan, carriers of one mover and speed share their two searches, since the first
// of them to arrive is the best to ride.
func (p *Pricer) AddTo(costs []int64) error {
	t, carriers := p.task, p.carriers
	if !t.Makespan {
		carriers = nil
		for _, g := range p.carriers {
			for one := range slices.Chunk(g.Starts, 1) {
				carriers = append(carriers, grid.Group{Mover: g.Mover, Starts: one})
			}
		}
	}
	var mu sync.Mutex
	least, done := slices.Clone(p.walk), 0
	err := t.Each(len(carriers), func(worker, i int) error {
		g, s := &carriers[i], &p.scratch[worker]
		f := p.viaPickup(worker, g, task.Sources(g.Starts), false)
		s.boarding = times(s.boarding, f, g.Starts[0].Speed)
		mu.Lock()
		defer mu.Unlock()
		for cell, cost := range s.boarding {
			if cost != grid.Never && !t.Makespan {
				cost -= s.direct[cell]
			}
			least[cell] = min(least[cell], cost)
		}
		done++
		t.Progress(done, len(carriers))
		return t.Err()
	})
	for cell, cost := range least {
		costs[cell] = t.Combine(costs[cell], cost)
	}
	return err
}
