package landmark

import (
	"cmp"
	"slices"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/grid"
)

// A team is some of a crowd's pieces, with head starts that bring them all to one square together.
type team struct {
	crowd   *crowd
	sources []grid.Source
	starts  []int32
	arrival int64 // the distance at which they come there
}

// team returns some starts as a team for the origin.
func (s *search) team(starts []int32) team {
	t := team{crowd: s.crowd, starts: starts, sources: make([]grid.Source, 0, len(starts))}
	for _, i := range starts {
		if distance := s.starts[i]; distance != grid.Never {
			t.sources, t.arrival = append(t.sources, grid.Source{At: s.crowd.Starts[i].At, Distance: distance}), max(t.arrival, distance)
		}
	}
	for i := range t.sources {
		t.sources[i].Distance = t.arrival - t.sources[i].Distance
	}
	return t
}

// prepare cuts each crowd into teams and clusters that share their roads to the middle, searches from the
// teams, and gives every square a first bound.
func (r *Ranking) prepare() error {
	var teams []team
	t := r.task
	for _, c := range r.crowds {
		m := c.Mover
		m.Points = 0 // the rule of turns changes routes little
		root := search{crowd: c, origin: r.middle(c)}
		if root.field = t.To(m, root.origin); c.hopeless(r.ruleOutUnreached(root.field), r.budget) {
			return errOverBudget
		}
		root.measure(&r.scratch[0].starts)
		starts := inTreeOrder(root.field, c.Starts, root.origin)
		c.cluster(starts)
		runs, _ := c.cut(starts, firstTeams)
		for _, run := range runs {
			teams = append(teams, root.team(run))
		}
		r.focus = root.origin
	}
	if r.listBoxes(); len(r.boxes) == 0 {
		return t.Err()
	}
	r.claimed[t.Cell(r.focus)] = true
	if err := r.price(0, t.Cell(r.focus), false); err != nil { // the field usually still holds this search
		return err
	}
	short := 2*len(teams)*fineBytes*len(r.boxes) > r.memory
	if err := t.Each(len(teams), func(worker, i int) error { return r.searchFrom(worker, teams[i], short) }); err != nil {
		return err
	}
	const atOnce = 64
	return t.Each((len(r.boxes)+atOnce-1)/atOnce, func(worker, i int) error {
		for k := i * atOnce; k < min(len(r.boxes), (i+1)*atOnce); k++ {
			s, b := &r.scratch[worker], &r.boxes[k]
			s.views = append(s.views[:0], b.views...)
			r.raise(s, b, r.centre(b))
		}
		return nil
	})
}

// middle returns the square of the crowd that is nearest to the centre of gravity of all the crowds.
func (r *Ranking) middle(of *crowd) grid.Point {
	var x, y, total float64
	for _, c := range r.crowds {
		for i, s := range c.Starts {
			x, y, total = x+c.rate(i)*float64(s.At.X), y+c.rate(i)*float64(s.At.Y), total+c.rate(i)
		}
	}
	centre := grid.Point{X: int32(x / total), Y: int32(y / total)}
	return slices.MinFunc(of.Starts, func(a, b grid.Start) int { return cmp.Compare(squaredGap(a.At, centre), squaredGap(b.At, centre)) }).At
}

func squaredGap(a, b grid.Point) int64 {
	x, y := int64(a.X-b.X), int64(a.Y-b.Y)
	return x*x + y*y
}

// ruleOutUnreached rules out the squares that a search to a piece has not reached. It returns the greatest
// distance of the others.
func (r *Ranking) ruleOutUnreached(f *field.Field) (longest int64) {
	for first, end := range f.Rows(f.Rect) {
		for cell := first; cell < end; cell++ {
			if distance := f.At(cell); distance == grid.Never {
				r.bounds[cell] = grid.Never
			} else {
				longest = max(longest, distance)
			}
		}
	}
	return longest
}

// searchFrom keeps a search from a team as a potential. If memory is short, the views are coarse, and cannot
// tell a road from the dear square beside it. So then the team's own cost is added to the bounds at once.
func (r *Ranking) searchFrom(worker int, t team, short bool) error {
	found := search{crowd: t.crowd, field: r.task.Search(worker, field.Query{Mover: t.crowd.Mover, Sources: t.sources, Bound: grid.Never}), sign: -1}
	found.zero = -found.height(t.arrival) // which puts the team's square at 0
	found.measure(&r.scratch[worker].starts)
	share := usualShare
	if short {
		share = 0
	}
	r.keep(&r.scratch[worker], &found, share)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.spent += searchTime(&t.crowd.Group); short {
		r.addCost(&found, t.starts)
	}
	return r.task.Err()
}

// addCost adds to every bound the least that some starts pay by one potential.
func (r *Ranking) addCost(s *search, starts []int32) {
	var sum, rate float64
	for _, i := range starts {
		sum, rate = sum+s.crowd.rate(int(i))*lower(s.height(s.starts[i]), r.slack), rate+s.crowd.rate(int(i))
	}
	for first, end := range r.task.Rows(r.task.Rect) {
		for cell := first; cell < end; cell++ {
			if cost := sum + rate*lower(-s.height(s.field.At(cell)), r.slack); cost > 0 && !r.claimed[cell] {
				r.bounds[cell] = grid.Add(r.bounds[cell], int64(min(cost*(1-r.slack), farthest)))
			}
		}
	}
}

// outerStarts leaves out the third of the crowd that is nearest to the origin. Those would save much of their
// route at a square close by, and the whole team would be credited with that.
func (s *search) outerStarts() (outer []int32) {
	var gaps []int64
	all := s.crowd.Starts
	for i := 0; i < len(all); i += 1 + len(all)/256 {
		gaps = append(gaps, squaredGap(all[i].At, s.origin))
	}
	slices.Sort(gaps)
	for i, start := range all {
		if squaredGap(start.At, s.origin) >= gaps[len(gaps)/3] {
			outer = append(outer, int32(i))
		}
	}
	return outer
}
