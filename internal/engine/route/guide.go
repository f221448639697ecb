package route

import (
	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// A guide finds routes to one goal for the pieces of one mover, by always stepping to a square that is
// nearer the goal. Among the best routes it prefers long straight runs, as a person would draw them.
type guide struct {
	mover  grid.Mover
	goal   grid.Point
	field  *field.Field // nil if distance is a formula
	beyond int64        // a distance above this may be shorter outside the region
	steps  [2][]grid.Step

	// backward means that the field is of routes from the goal, so they are walked from their ends.
	backward bool

	// For each cell and line through it, the best cell to slide to, or 0 if not known.
	// It is the same for all cells of the line, so each line is scanned once.
	landings [][4]int32
}

// follow turns the guide to a field, or to the formula if that is nil.
func (g *guide) follow(f *field.Field, m grid.Mover, goal grid.Point, backward bool) {
	g.mover, g.goal, g.field, g.beyond, g.backward = m, goal, f, grid.Never, backward
	for parity := range int32(2) {
		g.steps[parity] = m.AppendSteps(g.steps[parity][:0], grid.Point{X: parity, Y: parity})
	}
	if _, slides := m.Kind.Reach(); slides && f != nil {
		g.landings = grid.Resize(g.landings, f.Cells)
		clear(g.landings)
	}
}

// aim turns the guide to a goal, with a search unless there is a formula.
func (g *guide) aim(t *task.Task, m grid.Mover, goal grid.Point) {
	if t.Board.HasFormula(m.Kind) {
		g.follow(nil, m, goal, false)
		return
	}
	g.follow(t.To(m, goal), m, goal, false)
	g.beyond = g.field.Beyond()
}

// distance returns how far a square is from the goal, or Never.
func (g *guide) distance(from grid.Point) int64 {
	switch board := g.mover.Board; {
	case g.field != nil:
		return g.field.Distance(from)
	case board.Contains(from):
		return int64(board.Distance(g.mover.Kind, from, g.goal))
	}
	return grid.Never
}

// via returns the distance from one square by way of a jump to another.
func (g *guide) via(from, to grid.Point, s grid.Step) int64 {
	rest := g.distance(to)
	if rest == grid.Never {
		return rest
	}
	return g.mover.Extend(rest, g.cost(from, to, s))
}

func (g *guide) cost(from, to grid.Point, s grid.Step) int64 {
	if g.backward {
		from, to = to, from
	}
	return g.mover.Cost(from, to, s)
}

// straightLine returns the square of the straight distance to the goal.
func (g *guide) straightLine(p grid.Point) int64 {
	dx, dy := int64(p.X-g.goal.X), int64(p.Y-g.goal.Y)
	return dx*dx + dy*dy
}

func (g *guide) step(from grid.Point, way int) grid.Step {
	return g.steps[g.mover.Board.Parity(from)][way]
}

// appendRun appends the longest run of equal leaps that begins a best route from a
// square, or else one slide. Of equals it takes the one that ends nearest the goal.
func (g *guide) appendRun(jumps []Jump, from grid.Point) []Jump {
	best, longest, end := 0, 0, from
	for try := 0; longest == 0; try++ {
		lines := 0
		for way, s := range g.steps[0] {
			length, to := 0, from
			if !s.Slide {
				length, to = g.run(from, way)
			} else if way%4 < 2 { // a shape's other two steps are these reversed
				length, to = g.slide(from, s, lines, try > 0)
				lines++
			}
			if length > longest || length == longest && g.straightLine(to) < g.straightLine(end) {
				best, longest, end = way, length, to
			}
		}
	}
	for range longest {
		s, to := g.step(from, best), end
		if !s.Slide {
			to = from.Add(s.Point)
		}
		jumps, from = append(jumps, Jump{to, g.cost(from, to, s)}), to
	}
	return jumps
}

// run counts the leaps in one direction that stay on a best route. It stops short
// of passing the goal's row or column, which a king could do at no cost.
func (g *guide) run(from grid.Point, way int) (length int, end grid.Point) {
	for distance := g.distance(from); ; length++ {
		s := g.step(from, way)
		to := from.Add(s.Point)
		passes := from.X == g.goal.X && s.X != 0 || from.Y == g.goal.Y && s.Y != 0
		if passes && length > 0 || g.distance(to) >= distance || g.via(from, to, s) != distance {
			return length, from
		}
		if _, blocked := g.mover.Blocked(from, s); blocked {
			return length, from
		}
		from, distance = to, g.distance(to)
	}
}

// slide returns 1 and the landing square if a best route begins with a slide along a line. Under the rule
// of turns the best landing can depend on the start, so afresh makes it ignore the cached one.
func (g *guide) slide(from grid.Point, s grid.Step, line int, afresh bool) (length int, end grid.Point) {
	f := g.field
	if g.landings[f.Cell(from)][line] == 0 || afresh {
		best, least := from, g.via(from, from, s)
		g.alongLine(from, s, func(to grid.Point) {
			if distance := g.via(from, to, s); distance < least || distance == least && g.straightLine(to) < g.straightLine(best) {
				best, least = to, distance
			}
		})
		g.landings[f.Cell(from)][line] = int32(f.Cell(best))
		g.alongLine(from, s, func(to grid.Point) { g.landings[f.Cell(to)][line] = int32(f.Cell(best)) })
	}
	if to := f.Point(int(g.landings[f.Cell(from)][line])); g.via(from, to, s) == g.distance(from) {
		return 1, to
	}
	return 0, from
}

// alongLine visits the squares that a slide reaches, either way.
func (g *guide) alongLine(from grid.Point, s grid.Step, visit func(grid.Point)) {
	for range 2 {
		for at := from; ; visit(at) {
			if _, blocked := g.mover.Blocked(at, s); blocked {
				break
			}
			at = at.Add(s.Point)
		}
		s.X, s.Y = -s.X, -s.Y
	}
}
