package landmark

import (
	"cmp"
	"math"
	"slices"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/rank"
	"example.com/muster/internal/grid"
)

// prepare lists the boxes that the crowds can reach, and starts the first round.
func (r *Ranking) prepare() error {
	for _, c := range r.crowds {
		if err := r.ruleOutUnreached(c); err != nil {
			return err
		}
	}
	if r.listBoxes(); len(r.boxes) == 0 {
		return nil
	}
	return r.startRound(true)
}

// ruleOutUnreached rules out the squares that the crowd's first piece cannot reach.
func (r *Ranking) ruleOutUnreached(c *crowd) error {
	t, f, longest := r.task, r.task.Field(0), int64(0)
	if c.Board.HasFormula(c.Kind) {
		return nil
	}
	if err := f.From(t, c.Mover, t.Pieces[c.Pieces[0]].At); err != nil {
		return err
	}
	for first, end := range t.Rows(t.Rect) {
		for cell := first; cell < end; cell++ {
			if distance := f.At(cell); distance == grid.Never {
				r.bounds[cell] = grid.Never
			} else {
				longest = max(longest, distance)
			}
		}
	}
	if c.hopeless(longest, r.budget) {
		return errOverBudget
	}
	return nil
}

// startRound finds a good square for the root, makes room, and searches from as many teams as
// there is memory for. The first round also gives every square a bound.
func (r *Ranking) startRound(first bool) error {
	if r.poorRoot() {
		r.forgetAll()
	}
	root, err := r.descend()
	if err != nil {
		return err
	}
	r.rootCost, r.pricedBefore = r.bounds[r.task.Cell(root)], len(r.priced)
	r.findLeasts()
	kept := r.boxesToKeep()
	if r.forget(kept); r.bytes > r.memory*2/3 {
		r.memory = max(r.memory, min(2*r.memory, mostMemory*max(r.task.Cells, memoryCells)))
	}
	if r.bytes > r.memory*2/3 {
		r.forgetAll()
	}
	room := (r.memory*5/6 - r.bytes) / heightsBytes / max(len(kept), 1)
	// The crowds' first bounds add up. So if memory is short, each crowd can use all of it in turn.
	inTurn := first && room < 4*len(r.crowds)
	if !inTurn {
		room /= len(r.crowds)
	}
	for _, c := range r.crowds {
		err := r.routes.grow(r.task, c, root, 1)
		if err == nil {
			err = r.searchFromTeams(c, max(1, min(room, mostTeams)), kept)
		}
		if err == nil && first {
			err = r.addFirstBounds(c, kept)
		}
		if err != nil {
			return err
		}
		if inTurn {
			r.forgetAll()
		}
	}
	if inTurn {
		return r.startRound(false)
	}
	return nil
}

// poorRoot reports whether the root is so far from the best that the teams' bounds are loose.
func (r *Ranking) poorRoot() bool { return r.best.Cell != 0 && r.best.Cost < r.rootCost/10*9 }

// forget drops the views of all but some boxes, which are in order, and keeps their memory for others.
func (r *Ranking) forget(kept []*box) {
	for i := range r.boxes {
		b := &r.boxes[i]
		if len(kept) > 0 && kept[0] == b {
			kept = kept[1:]
			continue
		}
		for _, views := range b.views {
			for _, v := range views {
				r.spare, r.bytes = append(r.spare, v.heights), r.bytes-heightsBytes
			}
		}
		clear(b.views)
	}
}

func (r *Ranking) forgetAll() {
	r.forget(nil)
	for _, c := range r.crowds {
		c.clusterOf, r.bytes = nil, 0
	}
}

// descend looks for a good root. It starts at the best square so far, or else the middle, and moves to the
// median of the largest crowd's routes for as long as the cost falls. A sample of the routes is enough.
func (r *Ranking) descend() (grid.Point, error) {
	const sample, steps = 1024, 5
	t, best, at := r.task, rank.None, r.middle()
	if r.best.Cell != 0 {
		at = t.Point(r.best.Cell)
	}
	largest := slices.MaxFunc(r.crowds, func(a, b *crowd) int { return cmp.Compare(a.Squares, b.Squares) })
	for step := range steps {
		cell, before := t.Cell(at), best.Cost
		if !r.claimed[cell] {
			r.claimed[cell] = true
			if err := r.price(0, cell); err != nil {
				return at, err
			}
		}
		if step == 0 || r.bounds[cell] < before {
			best = rank.Priced{Cost: r.bounds[cell], Cell: cell}
		}
		if best.Cost >= before-before/500 {
			break
		}
		if err := r.routes.grow(t, largest, at, 1+len(largest.Starts)/sample); err != nil {
			return at, err
		}
		at = r.routes.median(func(at grid.Point) bool { return r.bounds[t.Cell(at)] != grid.Never })
	}
	return t.Point(best.Cell), nil
}

// middle returns a square near the crowds' centre of gravity, where they may meet.
func (r *Ranking) middle() (nearest grid.Point) {
	var x, y, total float64
	for _, c := range r.crowds {
		for i, s := range c.Starts {
			x, y, total = x+c.rate(i)*float64(s.At.X), y+c.rate(i)*float64(s.At.Y), total+c.rate(i)
		}
	}
	away := func(at grid.Point, plus float64) float64 {
		return math.Hypot(float64(at.X)+plus-x/total, float64(at.Y)+plus-y/total)
	}
	b := slices.MinFunc(r.boxes, func(a, b box) int { return cmp.Compare(away(a.Min, boxSide/2), away(b.Min, boxSide/2)) })
	least := math.Inf(1)
	for first, end := range r.task.Rows(b.Rect) {
		for cell := first; cell < end; cell++ {
			if at := r.task.Point(cell); (r.bounds[cell] != grid.Never || r.claimed[cell]) && away(at, 0) < least {
				nearest, least = at, away(at, 0)
			}
		}
	}
	return nearest
}

// searchFromTeams cuts a crowd into teams that share their roads to the root of its tree, and
// searches from each. Its pieces have head starts that bring them all to the root together.
func (r *Ranking) searchFromTeams(c *crowd, count int, kept []*box) error {
	t, starts := r.task, r.routes.starts(&r.task.Region, c)
	if c.clusterOf == nil {
		c.cluster(starts)
	}
	teams, _ := c.cut(starts, count)
	r.spent += float64(len(teams)) * searchTime(&c.Group)
	return t.Each(len(teams), func(worker, i int) error {
		sources, longest := make([]grid.Source, len(teams[i])), int64(0)
		for _, start := range teams[i] {
			longest = max(longest, r.routes.lengths[start])
		}
		for k, start := range teams[i] {
			sources[k] = grid.Source{At: c.Starts[start].At, Distance: longest - r.routes.lengths[start]}
		}
		found := search{crowd: c, field: t.Field(worker), sign: -1}
		if err := found.field.Fill(t, field.Query{Mover: c.Mover, Sources: sources, Bound: grid.Never}); err != nil {
			return err
		}
		found.zero = -found.height(longest) // which puts the root at 0
		found.measure(&r.scratch[worker].starts)
		r.keep(&found, kept)
		return nil
	})
}

func (r *Ranking) addFirstBounds(c *crowd, boxes []*box) error {
	const atOnce = 64
	return r.task.Each((len(boxes)+atOnce-1)/atOnce, func(worker, i int) error {
		s := &r.scratch[worker]
		for _, b := range boxes[i*atOnce : min(len(boxes), (i+1)*atOnce)] {
			s.sums = [boxSquares]float64{}
			c.addBound(s, b.views[c.index], r.place(b, r.centre(b)))
			r.apply(b, &s.sums, r.bounds)
		}
		return nil
	})
}

// centre returns an open cell of a box, in its middle if it can.
func (r *Ranking) centre(b *box) int {
	at := b.Min.Add(grid.Point{X: int32(b.Width() / 2), Y: int32(b.Height() / 2)})
	if cell := r.task.Cell(at); r.bounds[cell] != grid.Never || b.least == rank.None {
		return cell
	}
	return b.least.Cell
}
