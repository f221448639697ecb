package sites

import (
	"cmp"
	"slices"
	"sort"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
	"example.com/muster/internal/slice"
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
	members  []int
	centre   int   // one of them
	farthest int64 // the longest time of any to the anchors
	last     int64 // the time until which the search must go
}

// run lowers the survey's bounds. Each piece joins the cluster of the nearest centre, or forms its own if
// it reaches none.
func (p *pass) run(centres []int) {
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
	for _, c := range task.Until(p.Task, p.crowds) {
		p.search(c.Mover, p.clusters(c.Mover, between(p.inPlay, c.first, c.end), between(centres, c.first, c.end)))
	}
	for rank, cell := range p.cells {
		gain := int64(0)
		for _, sums := range p.sums {
			gain += sums[rank]
		}
		p.gains[cell] = min(p.gains[cell], gain)
	}
}

// between returns the part of a sorted list from first up to end.
func between(list []int, first, end int) []int {
	return list[sort.SearchInts(list, first):sort.SearchInts(list, end)]
}

func (p *pass) clusters(m grid.Mover, pieces, centres []int) (all []*cluster) {
	starts := slice.Map(pieces, func(i int) grid.Start { return p.pieces[i] })
	nearest := journeys(p.Task, m, starts, slice.Map(centres, func(i int) grid.Point { return p.pieces[i].At }))
	type key struct {
		centre int32
		speed  grid.Speed
	}
	known := map[key]*cluster{}
	for k, i := range pieces {
		key := key{nearest[k].Site, starts[k].Speed}
		c := known[key]
		if c == nil || key.centre == None {
			c = &cluster{centre: i}
			all, known[key] = append(all, c), c
		}
		if c.members, c.farthest = append(c.members, i), max(c.farthest, p.toAnchors[i]); nearest[k].Time == 0 {
			c.centre = i
		}
	}
	for _, c := range all {
		for _, i := range c.members {
			c.last = max(c.last, grid.Add(p.radius(i, p.prices[i]), p.delay(c, i)))
		}
	}
	return all
}

func (p *pass) delay(c *cluster, piece int) int64 {
	return min(c.farthest-p.toAnchors[piece], p.longestDelay)
}

// search adds the gains of some clusters. Aimed searches share one ceiling, so they must share one bound.
// A cluster that needs less starts with the difference already used up.
func (p *pass) search(m grid.Mover, clusters []*cluster) {
	reach := func(c *cluster) int64 { return p.pieces[c.centre].Speed.Reach(c.last) }
	var ceiling []int64
	aim := inward(m)
	if p.aimed && len(clusters) > fewSquares {
		aim = inward(m, slice.Map(p.cells, p.Point)...)
		aim.Bound = slices.Max(slice.Map(clusters, reach))
		ceiling = p.remaining(aim)
	}
	each(p.Task, clusters, func(worker int, c *cluster) {
		q, speed, unused := field.Query{Mover: m, Bound: reach(c), Ceiling: ceiling}, p.pieces[c.centre].Speed, int64(0)
		if ceiling != nil {
			q.Bound, unused = aim.Bound, aim.Bound-q.Bound
		}
		for _, i := range c.members {
			if !p.estimate || i == c.centre {
				q.Sources = append(q.Sources, grid.Source{At: p.pieces[i].At, Distance: unused + speed.Reach(p.delay(c, i))})
			}
		}
		reached := p.add(p.sums[worker], p.Search(worker, q), unused, speed, p.lines(c))
		p.searched(int(int64(reached)*int64(len(p.inPlay))/int64(len(p.pieces))), len(p.cells))
	})
}

// A line is one segment of a cluster's gain as a function of time: base - slope × time, from the end of
// the previous line up to last.
type line struct{ last, base, slope int64 }

// lines returns a cluster's gain as a function of time. A piece gains its whole price until its delay is
// over, then less and less, and nothing beyond its radius.
func (p *pass) lines(c *cluster) []line {
	lines := make([]line, 0, 2*len(c.members))
	for _, i := range c.members {
		delay, slope := p.delay(c, i), p.cost(i, 1)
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
