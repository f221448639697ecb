package route

import (
	"cmp"
	"slices"

	"example.com/muster/internal/engine/assign"
	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/grid"
)

// A spread gives each piece a place of its own round the meeting square. It finds the radius, prices each
// piece's places within that radius, solves the assignment, and then finds the routes.
//
// A square's height is its distance to the meeting square. On a route of length L to a place
// of height H, the length so far plus the height never passes L + H, by the triangle inequality.
// So a search from a piece need only cover the squares where that holds, which are called its corridor.
type spread struct {
	table   assign.Table
	weights []int64
	places  []assign.Option // of one mover, with their heights
	source  [1]grid.Source

	// ceiling is top minus each cell's height, for one mover. A height below exact is true on the whole board.
	ceiling []int64
	heights grid.Mover
	exact   int64
}

// top exceeds any route's length. A search starts at top minus its limit, so one ceiling serves every limit.
const top = grid.MaxRoute

func (p *Planner) height(at grid.Point) int64 { return top - p.ceiling[p.task.Cell(at)] }

func (p *Planner) spreadOut(goal Goal) error {
	t, table := p.task, &p.table
	n := len(t.Pieces)
	table.Rows, p.weights, p.heights = slices.Grow(table.Rows[:0], n)[:n], grid.Resize(p.weights, n), grid.Mover{}
	for i, piece := range t.Pieces {
		if p.weights[i] = int64(max(piece.Weight, 1)); t.Makespan && !goal.TieBreak {
			p.weights[i] = 1
		}
	}
	if err := p.offerNearest(goal); err != nil {
		return err
	}
	table.Number(t.Cells)
	radius := table.Bottleneck(t, nil, 0)
	if radius == grid.Never && t.Enclosed {
		return ErrNoRoom
	} else if radius == grid.Never {
		return ErrSmallRegion
	}
	if err := p.offerWithin(goal, radius); err != nil {
		return err
	}
	table.Number(t.Cells)
	// Under the makespan, the total is minimised second, so that no piece goes further than it must.
	limit := int64(grid.Never)
	if t.Makespan {
		limit = table.Bottleneck(t, nil, 0)
	}
	total := table.Total(t, p.weights, limit)
	if total >= grid.TooLarge {
		p.Cost = grid.TooLarge
		return nil
	}
	if goal.TieBreak && !t.Makespan {
		table.KeepCheapest(p.weights)
		table.Total(t, p.weights, table.Bottleneck(t, p.weights, total))
	}
	if err := t.Err(); err != nil { // then the pieces may have no places
		return err
	}
	return p.walkToPlaces(goal)
}

// eachPiece visits the pieces group by group, after finding the group's heights and places within a radius.
func (p *Planner) eachPiece(goal Goal, radius int64, visit func(i int32, piece *grid.Piece, m grid.Mover) error) error {
	t := p.task
	for _, g := range t.Groups {
		p.measureHeights(g.Mover, goal.Meet)
		// While the radius is unknown the nearest places are enough, if every piece can get to them.
		bar, few := min(radius, top-1)+1, radius == grid.Never && !hampered(g.Mover)
		p.places = p.places[:0]
		for y := t.Min.Y + (goal.Meet.Y-t.Min.Y)%goal.Apart; y < t.Max.Y; y += goal.Apart {
			for x := t.Min.X + (goal.Meet.X-t.Min.X)%goal.Apart; x < t.Max.X; x += goal.Apart {
				at := grid.Point{X: x, Y: y}
				if place := (assign.Option{Place: int32(t.Cell(at)), Cost: p.height(at)}); place.Cost < bar && few {
					p.places = assign.Offer(p.places, place, len(t.Pieces), &bar)
				} else if place.Cost < bar {
					p.places = append(p.places, place)
				}
			}
		}
		for _, i := range g.Pieces {
			if err := cmp.Or(visit(i, &t.Pieces[i], g.Mover), t.Err()); err != nil {
				return err
			}
		}
	}
	return nil
}

// hampered reports whether some jump is too dear for a mover's turn.
func hampered(m grid.Mover) bool {
	_, most := m.Board.JumpCosts()
	return m.Points > 0 && most > m.Points
}

func (p *Planner) measureHeights(m grid.Mover, meet grid.Point) {
	if m.Points = 0; m == p.heights {
		return
	}
	f := p.task.To(m, meet)
	p.heights, p.exact, p.ceiling = m, f.Beyond(), grid.Resize(p.ceiling, f.Cells)
	for first, end := range f.Rows(f.Rect) {
		for cell := first; cell < end; cell++ {
			p.ceiling[cell] = max(top-f.At(cell), 0)
		}
	}
}

// search finds a piece's routes on which the length plus the height stays below a limit, and
// returns the head start that the field's distances include.
func (p *Planner) search(from grid.Point, m grid.Mover, limit int64) (headStart int64, err error) {
	if limit > p.exact {
		return 0, ErrSmallRegion
	}
	q := field.Query{Mover: m, Sources: p.source[:], Bound: limit}
	if limit < top && !m.Unit() { // the kernels that count jumps are quicker without a ceiling
		headStart = top - limit - (top-limit)%max(m.Points, 1)
		q.Ceiling, q.Bound = p.ceiling, top
	}
	p.source[0] = grid.Source{At: from, Distance: headStart}
	return headStart, p.task.Field(0).Fill(p.task, q)
}

// offerNearest fills the table with the heights of the places that each piece can get to.
func (p *Planner) offerNearest(goal Goal) error {
	t, f := p.task, p.task.Field(0)
	return p.eachPiece(goal, grid.Never, func(i int32, piece *grid.Piece, m grid.Mover) (err error) {
		arrives := p.height(piece.At) < top
		if hampered(m) {
			_, err = p.search(piece.At, m, grid.Never)
			arrives = f.Distance(goal.Meet) != grid.Never
		}
		if err == nil && !arrives && p.exact != grid.Never {
			return ErrSmallRegion
		} else if err == nil && !arrives {
			return &UnreachableError{int(i)}
		}
		row, bar := p.table.Rows[i][:0], int64(grid.Never)
		for _, place := range p.places {
			if place.Cost < bar && (!hampered(m) || f.At(int(place.Place)) != grid.Never) {
				row = assign.Offer(row, place, len(t.Pieces), &bar)
			}
		}
		p.table.Rows[i] = row
		return err
	})
}

// offerWithin fills the table with each piece's times to its places. The corridor is widened
// until it is proved to hold a best route to every one.
func (p *Planner) offerWithin(goal Goal, radius int64) error {
	t, f, width := p.task, p.task.Field(0), grid.Times(radius+1, 2)
	return p.eachPiece(goal, radius, func(i int32, piece *grid.Piece, m grid.Mover) error {
		for ; ; width = grid.Add(width, width/4+1) {
			limit := grid.Add(p.height(piece.At), width)
			if hampered(m) {
				limit = grid.Never
			}
			headStart, err := p.search(piece.At, m, limit)
			row, bar, proved := p.table.Rows[i][:0], int64(grid.Never), true
			for _, place := range p.places {
				length := f.At(int(place.Place))
				if length != grid.Never {
					length -= headStart
				}
				proved = proved && (grid.Add(length, place.Cost) < limit || limit >= top)
				if place.Cost = grid.Time(length, t.Speed(piece)); place.Cost < bar {
					row = assign.Offer(row, place, len(t.Pieces), &bar)
				}
			}
			if p.table.Rows[i] = row; proved || err != nil {
				return err
			}
		}
	})
}

// walkToPlaces finds each route from its end, in the narrowest corridor that holds it.
func (p *Planner) walkToPlaces(goal Goal) error {
	t := p.task
	err := p.eachPiece(goal, -1, func(i int32, piece *grid.Piece, m grid.Mover) error {
		time, end := p.table.Chosen[i].Cost, t.Point(int(p.table.Chosen[i].Place))
		limit := grid.Add(t.Speed(piece).Reach(time), p.height(end)+1)
		if _, err := p.search(piece.At, m, min(limit, p.exact)); err != nil {
			return err
		}
		p.follow(t.Field(0), m, piece.At, true)
		leg := p.walk(piece, end)
		jumps := p.Jumps[leg.First:leg.End]
		for j := range jumps { // the route was walked backwards, so each jump holds its start
			jumps[j].To, end = end, jumps[j].To
		}
		slices.Reverse(jumps)
		leg.time = time
		p.Legs[i] = leg
		return nil
	})
	p.price()
	return cmp.Or(err, p.checkLength(0))
}
