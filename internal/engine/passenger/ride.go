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
func (p *Pricer) bestRide(meet int) (best ride, err error) {
	if best, err = p.rideFromNearby(meet); best.cost != grid.Never || err != nil {
		return best, err
	}
	t, f := p.task, p.task.Field(0)
	for i := 0; i < len(p.carriers) && best.cost > 0; i++ {
		g := &p.carriers[i]
		if err := p.viaPickup(0, g, []grid.Source{{At: t.Point(meet)}}, true); err != nil {
			return best, err
		}
		p.searches += 2
		for j, s := range g.Starts {
			if cell := t.Cell(s.At); f.At(cell) != grid.Never {
				best.offer(grid.Time(f.At(cell), s.Speed)-p.scratch[0].direct[cell], g.Mover, g.Starts[j:])
			}
		}
	}
	return best, nil
}

// stops are the squares that the passenger reaches first.
type stops struct {
	cells     []int       // nearest first; the last is only to say how far the others are
	distances [][][]int64 // for those searched so far: by group, from each start
}

// rideFromNearby is a shortcut for bestRide when the carriers have many speeds. In a crowd some carrier
// nearly always passes close to the passenger, so it tries the nearest boarding squares, with one search
// each for all speeds, until the walk alone costs too much. It returns the cost Never if that would take
// more searches than bestRide.
func (p *Pricer) rideFromNearby(meet int) (ride, error) {
	t, f, best := p.task, p.task.Field(0), ride{cost: grid.Never}
	most := min(2*len(p.carriers)/len(t.Groups), 2*t.Cells/len(t.Pieces))
	if most < 6 {
		return best, nil
	}
	if p.stops.cells == nil {
		p.stops.cells = p.nearest(most + 1)
	}
	for k := range t.Groups {
		g := &t.Groups[k]
		if err := f.To(t, g.Mover, t.Point(meet)); err != nil {
			return best, err
		}
		p.searches++
		direct, onward := distancesFrom(f, g), make([]int64, len(p.stops.cells))
		for i, stop := range p.stops.cells {
			onward[i] = f.At(stop)
		}
		for i, stop := range p.stops.cells {
			if p.walk[stop] >= min(best.cost, p.walk[meet]) {
				break
			}
			if i == most {
				return ride{cost: grid.Never}, nil
			}
			if err := p.searchStop(i); err != nil {
				return best, err
			}
			for j, s := range g.Starts {
				if fetch := p.stops.distances[i][k][j]; max(fetch, onward[i]) != grid.Never {
					detour := grid.Time(fetch, s.Speed) + grid.Time(onward[i], s.Speed) - grid.Time(direct[j], s.Speed)
					best.offer(p.walk[stop]+detour, g.Mover, g.Starts[j:])
				}
			}
		}
	}
	best.cost = min(best.cost, p.walk[meet])
	return best, nil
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

func (p *Pricer) searchStop(i int) error {
	if i < len(p.stops.distances) {
		return nil
	}
	t, f := p.task, p.task.Field(0)
	var byGroup [][]int64
	for k := range t.Groups {
		if err := f.To(t, t.Groups[k].Mover, t.Point(p.stops.cells[i])); err != nil {
			return err
		}
		byGroup = append(byGroup, distancesFrom(f, &t.Groups[k]))
	}
	p.stops.distances = append(p.stops.distances, byGroup)
	return nil
}

func distancesFrom(f *field.Field, g *grid.Group) []int64 {
	distances := make([]int64, len(g.Starts))
	for i, s := range g.Starts {
		distances[i] = f.Distance(s.At)
	}
	return distances
}

// A Boarding says which piece carries the passenger, and from where.
type Boarding struct {
	Carrier int // in the problem's Pieces
	At      grid.Point
}

// Board returns the passenger's best ride to a square that all the carriers reach,
// or nil if no ride beats walking.
func (p *Pricer) Board(meet grid.Point) (*Boarding, error) {
	t, carriers, toBeat := p.task, p.carriers, p.walk[p.task.Cell(meet)]
	if !t.Makespan {
		best, err := p.bestRide(t.Cell(meet))
		if err != nil || best.cost >= toBeat {
			return nil, err
		}
		carriers, toBeat = []grid.Group{best.carrier}, grid.Never
	}
	var chosen *grid.Group
	var at grid.Point
	for i := range carriers {
		cost, stop, err := p.bestStop(&carriers[i], meet)
		if err != nil {
			return nil, err
		}
		if cost < toBeat {
			toBeat, chosen, at = cost, &carriers[i], t.Point(stop)
		}
	}
	if chosen == nil {
		return nil, nil
	}
	f := t.Field(0)
	if err := f.To(t, chosen.Mover, at); err != nil {
		return nil, err
	}
	first := slices.MinFunc(chosen.Starts, func(a, b grid.Start) int { return cmp.Compare(f.Distance(a.At), f.Distance(b.At)) })
	carrier := slices.IndexFunc(t.Pieces, func(piece grid.Piece) bool {
		return piece.At == first.At && t.Speed(&piece) == first.Speed && t.Mover(&piece) == chosen.Mover
	})
	return &Boarding{carrier, at}, nil
}

// bestStop returns the best cell at which to board any carrier of a group of one speed, and the cost of
// that ride. Ties go to the shortest walk.
func (p *Pricer) bestStop(g *grid.Group, meet grid.Point) (least int64, stop int, err error) {
	t, f, s, speed := p.task, p.task.Field(0), &p.scratch[0], g.Starts[0].Speed
	if err := f.To(t, g.Mover, meet); err != nil {
		return 0, 0, err
	}
	s.direct = times(s.direct, f, speed)
	if err := f.Fill(t, field.Query{Mover: g.Mover, Sources: task.Sources(g.Starts), Bound: grid.Never}); err != nil {
		return 0, 0, err
	}
	least = grid.Never
	for cell, onward := range s.direct {
		cost := grid.Add(t.Combine(p.walk[cell], grid.Time(f.At(cell), speed)), onward)
		if cost < least || cost == least && p.walk[cell] < p.walk[stop] {
			least, stop = cost, cell
		}
	}
	return least, stop, nil
}
