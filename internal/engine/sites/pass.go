package sites

import (
	"cmp"
	"slices"
	"sort"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/grid"
)

// A pass searches from every piece that can gain, one cluster at a time, and adds up the gains. It is most
// precise near its anchors, which are the best sites so far or the cells still in question.
type pass struct {
	*survey
	inPlay    []int   // those pieces, in order
	toAnchors []int64 // by piece: its time to the nearest anchor
	aimed     bool    // the anchors are the cells in question, and searches keep to routes that lead there
}

// A cluster is some neighbouring pieces of one mover and speed, which share a search.
//
// Each piece starts after a delay, chosen so that all of them would reach the anchors at the same time. If
// the search reaches a square at time t, no piece can get there in less than t minus its own delay. That
// gives an upper bound on the cluster's gain. The bound is exact for a single piece, and close near the
// anchors for any cluster.
type cluster struct {
	members []int
	centre  int     // one of them
	delays  []int64 // of each
	reach   int64   // how far the search must go
}

// run lowers the survey's bounds. Each piece joins the cluster of the nearest centre, or forms its own if
// it reaches none.
func (p *pass) run(centres []int) error {
	p.ranks, p.sums = grid.Resize(p.ranks, p.Cells), grid.Resize(p.sums, p.Threads)
	for worker, sums := range p.sums {
		p.sums[worker] = grid.Resize(sums, len(p.cells))
		clear(p.sums[worker])
	}
	rank := 0
	for cell := range p.ranks {
		if p.ranks[cell] = int32(rank); rank < len(p.cells) && p.cells[rank] == cell {
			rank++
		}
	}
	for _, c := range p.crowds {
		clusters, err := p.clusters(c.Mover, between(p.inPlay, c.first, c.end), between(centres, c.first, c.end))
		if err == nil {
			err = p.search(c.Mover, clusters)
		}
		if err != nil {
			return err
		}
	}
	for rank, cell := range p.cells {
		gain := int64(0)
		for _, sums := range p.sums {
			gain += sums[rank]
		}
		p.gains[cell] = min(p.gains[cell], gain)
	}
	return nil
}

// between returns the part of a sorted list from first up to end.
func between(list []int, first, end int) []int {
	return list[sort.SearchInts(list, first):sort.SearchInts(list, end)]
}

func (p *pass) clusters(m grid.Mover, pieces, centres []int) (all []cluster, err error) {
	starts, squares := make([]grid.Start, len(pieces)), make([]grid.Point, len(centres))
	for k, i := range pieces {
		starts[k] = p.pieces[i]
	}
	for k, i := range centres {
		squares[k] = p.pieces[i].At
	}
	nearest, err := journeys(p.Task, m, starts, squares)
	if err != nil {
		return nil, err
	}
	type key struct {
		centre int32
		speed  grid.Speed
	}
	known := map[key]int{}
	for k, i := range pieces {
		key := key{nearest[k].Site, starts[k].Speed}
		index, ok := known[key]
		if !ok || key.centre == None {
			index, known[key], all = len(all), len(all), append(all, cluster{centre: i})
		}
		if all[index].members = append(all[index].members, i); nearest[k].Time == 0 {
			all[index].centre = i
		}
	}
	for k := range all {
		p.setDelays(&all[k])
	}
	return all, nil
}

func (p *pass) setDelays(c *cluster) {
	farthest, last := int64(0), int64(0)
	for _, i := range c.members {
		farthest = max(farthest, p.toAnchors[i])
	}
	c.delays = make([]int64, len(c.members))
	for k, i := range c.members {
		c.delays[k] = min(farthest-p.toAnchors[i], p.longestDelay)
		last = max(last, grid.Add(p.radius(i, p.prices[i]), c.delays[k]))
	}
	c.reach = p.pieces[c.centre].Speed.Reach(last)
}

// search adds the gains of some clusters. Aimed searches share one ceiling, so they must share one bound.
// A cluster that needs less starts with the difference already used up.
func (p *pass) search(m grid.Mover, clusters []cluster) (err error) {
	var ceiling []int64
	aim := inward(m)
	if p.aimed && len(clusters) > fewSquares {
		aim = inward(m, p.squares(p.cells)...)
		aim.Bound = slices.MaxFunc(clusters, func(a, b cluster) int { return cmp.Compare(a.reach, b.reach) }).reach
		if ceiling, err = p.remaining(aim); err != nil {
			return err
		}
	}
	return p.Each(len(clusters), func(worker, k int) error {
		c, f := &clusters[k], p.Field(worker)
		q, speed, unused := field.Query{Mover: m, Bound: c.reach, Ceiling: ceiling}, p.pieces[c.centre].Speed, int64(0)
		if ceiling != nil {
			q.Bound, unused = aim.Bound, aim.Bound-c.reach
		}
		for j, i := range c.members {
			if !p.estimate || i == c.centre {
				q.Sources = append(q.Sources, grid.Source{At: p.pieces[i].At, Distance: unused + speed.Reach(c.delays[j])})
			}
		}
		if err := f.Fill(p, q); err != nil {
			return err
		}
		reached := p.add(p.sums[worker], f, unused, speed, p.lines(c))
		p.searched(int(int64(reached)*int64(len(p.inPlay))/int64(len(p.pieces))), len(p.cells))
		return nil
	})
}

// A line is one segment of a cluster's gain as a function of time: base - slope × time, from the end of
// the previous line up to last.
type line struct{ last, base, slope int64 }

// lines returns a cluster's gain as a function of time. A piece gains its whole price until its delay is
// over, then less and less, and nothing beyond its radius.
func (p *pass) lines(c *cluster) []line {
	lines := make([]line, 0, 2*len(c.members))
	for k, i := range c.members {
		delay, slope := c.delays[k], p.cost(i, 1)
		if p.Coverage {
			slope = 0
		} else if delay > 0 {
			lines = append(lines, line{delay - 1, -slope * delay, -slope})
		}
		lines = append(lines, line{grid.Add(p.radius(i, p.prices[i]), delay), p.prices[i] + slope*delay, slope})
	}
	slices.SortFunc(lines, func(a, b line) int { return cmp.Compare(a.last, b.last) })
	for k := len(lines) - 2; k >= 0; k-- {
		lines[k].base, lines[k].slope = lines[k].base+lines[k+1].base, lines[k].slope+lines[k+1].slope
	}
	return lines
}

// add adds to sums the gains that a search shows, and returns how many cells it reached.
func (p *pass) add(sums []int64, f *field.Field, unused int64, speed grid.Speed, lines []line) (reached int) {
	l, earliest := lines[0], int64(0)
	for first, end := range p.Rows(f.Reached()) {
		sums := sums[p.ranks[first]:p.ranks[end]]
		for k, cell := range p.cells[p.ranks[first]:][:len(sums)] {
			distance := f.At(cell)
			if distance == grid.Never {
				continue
			}
			time := grid.Time(distance-unused, speed)
			if time < earliest || time > l.last {
				next := sort.Search(len(lines)-1, func(k int) bool { return lines[k].last >= time })
				if l, earliest = lines[next], 0; next > 0 {
					earliest = lines[next-1].last + 1
				}
			}
			sums[k] += l.base - l.slope*time
			reached++
		}
	}
	return reached
}
