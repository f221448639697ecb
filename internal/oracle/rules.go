package oracle

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/muster"
)

// A mover is all that decides which jumps there are, and what they cost.
type mover struct {
	kind            muster.Kind
	class           muster.Class
	noCornerCutting bool
}

// A rule is a step of a squares along either axis and b along the other, in any direction. A slide repeats
// it until a wall.
type rule struct {
	a, b   int
	slides bool
}

// length returns which of a square's lengths a jump by the rule pays for.
func (r rule) length(from, to muster.Square) length {
	switch {
	case r == rule{1, 1, false}:
		return diagonal
	case r == rule{0, 1, false} && from.X == to.X:
		return height
	}
	return width
}

func rulesOf(kind muster.Kind) (rules []rule) {
	named := map[string][]rule{
		"knight": {{1, 2, false}}, "king": {{0, 1, false}, {1, 1, false}}, "wazir": {{0, 1, false}},
		"ferz": {{1, 1, false}}, "dabbaba": {{0, 2, false}}, "alfil": {{2, 2, false}},
		"camel": {{1, 3, false}}, "zebra": {{2, 3, false}}, "giraffe": {{1, 4, false}},
		"rook": {{0, 1, true}}, "bishop": {{1, 1, true}}, "queen": {{0, 1, true}, {1, 1, true}},
	}
	for name := range strings.SplitSeq(kind.String(), "+") {
		var leap rule
		if _, err := fmt.Sscanf(name, "leaper-%d-%d", &leap.a, &leap.b); err == nil {
			rules = append(rules, leap)
		}
		rules = append(rules, named[name]...)
	}
	return rules
}

// graph lists every jump on the board. A pair of squares may be joined more than once.
func (t *terrain) graph(m mover) graph {
	g, rules := make(graph, t.Width*t.Height), rulesOf(m.kind)
	for cell := range g {
		from := muster.Square{X: cell % t.Width, Y: cell / t.Width}
		add := func(landings []muster.Square, r rule) {
			for _, to := range landings {
				g[cell] = append(g[cell], jump{to.Y*t.Width + to.X, t.price(from, to, m.class, r.length(from, to))})
			}
		}
		switch {
		case !t.open(from, m.class):
		case t.Layout != muster.SquareLayout:
			add(t.hexNeighbours(from, m.class), rule{})
		default:
			for _, r := range rules {
				add(t.landings(from, r, m), r)
			}
		}
	}
	return g
}

func (t *terrain) landings(from muster.Square, r rule, m mover) (squares []muster.Square) {
	steps := [][2]int{{r.a, r.b}, {r.a, -r.b}, {-r.a, r.b}, {-r.a, -r.b}, {r.b, r.a}, {r.b, -r.a}, {-r.b, r.a}, {-r.b, -r.a}}
	for i, step := range steps {
		for at := from; !slices.Contains(steps[:i], step); {
			to := muster.Square{X: at.X + step[0], Y: at.Y + step[1]}
			cutsCorner := r.a == 1 && r.b == 1 &&
				!(t.open(muster.Square{X: to.X, Y: at.Y}, m.class) && t.open(muster.Square{X: at.X, Y: to.Y}, m.class))
			if !t.open(to, m.class) || m.noCornerCutting && cutsCorner {
				break
			}
			if squares, at = append(squares, to), to; !r.slides {
				break
			}
		}
	}
	return squares
}

// hexNeighbours works from the geometry: two hexes touch if their centres are one apart in the same row,
// or half of one apart in neighbouring rows. Columns work likewise.
func (t *terrain) hexNeighbours(from muster.Square, class muster.Class) (squares []muster.Square) {
	centre := func(s muster.Square) (line int, along float64) {
		line, along = s.Y, float64(s.X)
		if t.Layout == muster.OddQ || t.Layout == muster.EvenQ {
			line, along = s.X, float64(s.Y)
		}
		if odd := t.Layout == muster.OddR || t.Layout == muster.OddQ; odd == (line%2 != 0) {
			along += 0.5
		}
		return line, along
	}
	line, along := centre(from)
	for i := range 9 {
		to := muster.Square{X: from.X + i%3 - 1, Y: from.Y + i/3 - 1}
		itsLine, itsAlong := centre(to)
		if gap := math.Abs(itsAlong - along); t.open(to, class) && (itsLine == line && gap == 1 || itsLine != line && gap == 0.5) {
			squares = append(squares, to)
		}
	}
	return squares
}
