package grid

// A Mover knows the jumps of one sort of piece on a board: where they lead, what
// stops them and what they cost. Pieces whose movers are == share their searches.
type Mover struct {
	Board           *Board
	Kind            Kind
	Class           uint8
	NoCornerCutting bool

	// Points is how many units a move may spend under the rule of turns, or else 0.
	Points int64
}

// Rules is a set of rules of movement. Each search kernel lists the rules that it supports, so no kernel
// is used for a new rule by accident.
type Rules uint8

const (
	Leaps Rules = 1 << iota
	Slides
	Corners // diagonal steps may not cut the corners of walls
	Prices  // some jump costs more than one unit
	Hexes
	Turns
)

// NeedsOnly reports whether all of the mover's rules are among the known ones.
func (m *Mover) NeedsOnly(known Rules) bool {
	var needs Rules
	for shape := range m.Kind.Shapes {
		if shape.Slide {
			needs |= Slides
		} else {
			needs |= Leaps
		}
	}
	for i, has := range [...]bool{m.NoCornerCutting, !m.Unit(), m.Board.Layout != Squares, m.Points > 0} {
		if has {
			needs |= Corners << i
		}
	}
	return needs&^known == 0
}

// A Step is one direction of a kind's jumps.
type Step struct {
	Point
	Slide   bool   // the step may be repeated within one jump
	Length  Length // which length of a square the step pays for
	Guarded bool   // the step needs both squares beside it to be open
}

// AppendSteps appends the steps that lead from a square. The reverse of each step is in the list too. Only
// on hexes does the list depend on the square, through its Parity, and even there each index always means
// the same direction.
func (m *Mover) AppendSteps(steps []Step, from Point) []Step {
	if layout := m.Board.Layout; layout != Squares {
		// The neighbours of a hex in a shifted row or column lie half a hex farther on.
		shift := int32(0)
		if (m.Board.Parity(from) == 1) == (layout == OddR || layout == OddQ) {
			shift = 1
		}
		for _, by := range [...]Point{{1, 0}, {shift, 1}, {shift - 1, 1}, {-1, 0}, {shift - 1, -1}, {shift, -1}} {
			if layout >= OddQ {
				by = Point{by.Y, by.X}
			}
			steps = append(steps, Step{Point: by})
		}
		return steps
	}
	for shape := range m.Kind.Shapes {
		oblique := shape.A == 1 && shape.B == 1
		for by := range shape.Steps {
			s := Step{Point: by, Slide: shape.Slide, Guarded: oblique && m.NoCornerCutting}
			if shape.B == 1 && !shape.Slide && by.Y != 0 {
				s.Length = [...]Length{Height, Diagonal}[shape.A]
			}
			steps = append(steps, s)
		}
	}
	return steps
}

// Parity returns 1 for a hex in an odd row, or in an odd column if columns are shifted. Otherwise it
// returns 0.
func (b *Board) Parity(p Point) int32 {
	switch b.Layout {
	case OddR, EvenR:
		return p.Y & 1
	case OddQ, EvenQ:
		return p.X & 1
	}
	return 0
}

func (m *Mover) Open(p Point) bool {
	return m.Board.Contains(p) && m.Board.Cost(p, m.Class) != wallCost
}

// Blocked reports whether a step from p is blocked, and by which square: the one where it would land, or a
// corner that it would cut.
func (m *Mover) Blocked(p Point, s Step) (by Point, blocked bool) {
	switch to := p.Add(s.Point); {
	case !m.Open(to):
		return to, true
	case s.Guarded && !m.Open(Point{to.X, p.Y}):
		return Point{to.X, p.Y}, true
	case s.Guarded && !m.Open(Point{p.X, to.Y}):
		return Point{p.X, to.Y}, true
	}
	return Point{}, false
}

// Cost returns the units of a jump along s that nothing blocks.
func (m *Mover) Cost(from, to Point, s Step) int64 {
	cost := m.Board.Units(to, m.Class, s.Length)
	if t := m.Board.Terrain; t != nil && t.Mean {
		cost += m.Board.Units(from, m.Class, s.Length)
	}
	return cost
}

// Extend returns the length of a route after one more jump, or Never if the jump cannot be made. Under the
// rule of turns, a jump that does not fit in the current move starts the next one, and the length includes
// the points left unused. A route takes the same number of moves from either end.
func (m *Mover) Extend(length, cost int64) int64 {
	if m.Points == 0 {
		return length + cost
	}
	if cost > m.Points {
		return Never
	}
	if left := m.Points - length%m.Points; cost > left {
		return length + left + cost
	}
	return length + cost
}

// Stuck reports whether the piece has no jump from a square.
func (m *Mover) Stuck(from Point) bool {
	var room [8]Step
	for _, s := range m.AppendSteps(room[:0], from) {
		for at, more := from, true; more; at, more = at.Add(s.Point), s.Slide {
			if _, blocked := m.Blocked(at, s); blocked {
				break
			}
			if m.Extend(0, m.Cost(from, at.Add(s.Point), s)) != Never {
				return false
			}
		}
	}
	return true
}

// Unit reports whether every jump costs one unit, so that a distance counts jumps.
func (m *Mover) Unit() bool {
	_, most := m.Board.JumpCosts()
	return most == 1
}

// Symmetric reports whether the way there and the way back always take the same number of moves.
func (m *Mover) Symmetric() bool {
	t := m.Board.Terrain
	return t == nil || t.Mean || t.Least == t.Most
}

// Reversible reports whether there is always a way back. Under the rule of turns there may not be, as a
// piece can leave a square that costs more to enter than a whole move allows.
func (m *Mover) Reversible() bool {
	_, most := m.Board.JumpCosts()
	return m.Points == 0 || most <= m.Points || m.Symmetric()
}

// A Source is a square from which a search starts, and the distance that it starts with.
type Source struct {
	At       Point
	Distance int64
}
