package passenger

import (
	"cmp"
	"slices"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// A ride is what the passenger adds to the total at one square: its walk to the best carrier, plus that
// carrier's detour.
type ride struct {
	cost    int64      // Never if no one can carry
	carrier grid.Group // of one start
}

func (r *ride) offer(cost int64, m grid.Mover, start []grid.Start) {
	if cost < r.cost {
		*r = ride{cost, grid.Group{Mover: m, Starts: start[:1]}}
	}
}

// bestRide returns the best ride to a square that all the carriers reach. If no ride beats walking, the
// cost returned is only known to be at least the walk's. It searches inward, so that all the carriers of
// one mover and speed share two searches.
func (p *Pricer) bestRide(meet int) ride {
	t, best := p.task, p.rideFromNearby(meet)
	if best.cost != grid.Never {
		return best
	}
	for i := 0; i < len(p.carriers) && best.cost > 0 && t.Err() == nil; i++ {
		g := &p.carriers[i]
		f := p.viaPickup(0, g, []grid.Source{{At: t.Point(meet)}}, true)
		p.searches += 2
		for j, s := range g.Starts {
			if cell := t.Cell(s.At); f.At(cell) != grid.Never {
				best.offer(grid.Time(f.At(cell), s.Speed)-p.scratch[0].direct[cell], g.Mover, g.Starts[j:])
			}
		}
	}
	return best
}

// A fetch is the way of a group's carriers to a stop.
type fetch struct{ group, stop int }

// rideFromNearby is a shortcut for bestRide when the carriers have many speeds. In a crowd some carrier
// nearly always passes close to the passenger, so it tries the nearest boarding squares, with one search
// each for all speeds, until the walk alone costs too much. It returns the cost Never if that would take
// more searches than bestRide.
func (p *Pricer) rideFromNearby(meet int) ride {
	t, best := p.task, ride{cost: grid.Never}
	most := min(2*len(p.carriers)/len(t.Groups), 2*t.Cells/len(t.Pieces))
	if most < 6 {
		return best
	}
	if p.stops == nil {
		p.stops = p.nearest(most + 1) // the last is only to say how far the others are
	}
	for k, g := range task.Until(t, t.Groups) {
		f := t.To(g.Mover, t.Point(meet))
		p.searches++
		direct, onward := distancesFrom(f, g), make([]int64, len(p.stops))
		for i, stop := range p.stops {
			onward[i] = f.At(stop)
		}
		for i := 0; i < len(p.stops) && p.walk[p.stops[i]] < min(best.cost, p.walk[meet]); i++ {
			if i == most || t.Err() != nil {
				return ride{cost: grid.Never}
			}
			if p.fetches[fetch{k, i}] == nil {
				p.fetches[fetch{k, i}] = distancesFrom(t.To(g.Mover, t.Point(p.stops[i])), g)
			}
			for j, there := range p.fetches[fetch{k, i}] {
				if speed := g.Starts[j].Speed; max(there, onward[i]) != grid.Never {
					detour := grid.Time(there, speed) + grid.Time(onward[i], speed) - grid.Time(direct[j], speed)
					best.offer(p.walk[p.stops[i]]+detour, g.Mover, g.Starts[j:])
				}
			}
		}
	}
	best.cost = min(best.cost, p.walk[meet])
	return best
}

// nearest returns up to that many of the cells that the passenger reaches first.
func (p *Pricer) nearest(count int) (cells []int) {
	tooFar := int64(grid.Never)
	for cell, walk := range p.walk {
		if walk < tooFar {
			place, _ := slices.BinarySearchFunc(cells, walk+1, func(c int, walk int64) int { return cmp.Compare(p.walk[c], walk) })
			if cells = slices.Insert(cells, place, cell); len(cells) >= count {
				cells, tooFar = cells[:count], p.walk[cells[count-1]]
			}
		}
	}
	return cells
}

func distancesFrom(f *field.Field, g *grid.Group) []int64 {
	distances := make([]int64, len(g.Starts))
	for i, s := range g.Starts {
		distances[i] = f.Distance(s.At)
	}
	return distances
}

// Board returns the passenger's best ride to a square that all the carriers reach: which of the problem's
// pieces carries it, and from where. If no ride beats walking, those are -1 and the square itself. Of a
// carrier's equal stops it takes the one with the shortest walk.
func (p *Pricer) Board(meet grid.Point) (carrier int, stop grid.Point) {
	t, s, carriers, least := p.task, &p.scratch[0], p.carriers, p.walk[p.task.Cell(meet)]
	if !t.Makespan {
		best := p.bestRide(t.Cell(meet))
		if best.cost >= least {
			return -1, meet
		}
		carriers, least = []grid.Group{best.carrier}, grid.Never
	}
	var chosen *grid.Group
	for _, g := range task.Until(t, carriers) {
		speed := g.Starts[0].Speed
		s.direct = times(s.direct, t.To(g.Mover, meet), speed)
		f := t.Search(0, field.Query{Mover: g.Mover, Sources: task.Sources(g.Starts), Bound: grid.Never})
		for cell, onward := range s.direct {
			cost := grid.Add(t.Combine(p.walk[cell], grid.Time(f.At(cell), speed)), onward)
			if cost < least || cost == least && chosen == g && p.walk[cell] < p.walk[t.Cell(stop)] {
				least, chosen, stop = cost, g, t.Point(cell)
			}
		}
	}
	if chosen == nil {
		return -1, meet
	}
	f := t.To(chosen.Mover, stop)
	first := slices.MinFunc(chosen.Starts, func(a, b grid.Start) int { return cmp.Compare(f.Distance(a.At), f.Distance(b.At)) })
	return slices.IndexFunc(t.Pieces, func(piece grid.Piece) bool {
		return piece.At == first.At && t.Speed(&piece) == first.Speed && t.Mover(&piece) == chosen.Mover
	}), stop
}
