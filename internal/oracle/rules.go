package oracle

import (
	"fmt"
	"strings"

	"example.com/muster"
)

// A rule is a step, taken with all signs and both orders, once or until a wall.
type rule struct {
	a, b   int
	slides bool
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

func open(b *muster.Board, s muster.Square) bool { return b.Contains(s) && !b.IsWall(s) }

// landings returns the squares one jump away, some of them more than once.
func landings(p muster.Problem, rules []rule, from muster.Square) []muster.Square {
	squares := make([]muster.Square, 0, 16)
	for _, r := range rules {
		for _, step := range [8][2]int{{r.a, r.b}, {r.a, -r.b}, {-r.a, r.b}, {-r.a, -r.b}, {r.b, r.a}, {r.b, -r.a}, {-r.b, r.a}, {-r.b, -r.a}} {
			for at := from; ; {
				to := muster.Square{X: at.X + step[0], Y: at.Y + step[1]}
				cutsCorner := r.a == 1 && r.b == 1 &&
					!(open(p.Board, muster.Square{X: to.X, Y: at.Y}) && open(p.Board, muster.Square{X: at.X, Y: to.Y}))
				if !open(p.Board, to) || p.NoCornerCutting && cutsCorner {
					break
				}
				if squares, at = append(squares, to), to; !r.slides {
					break
				}
			}
		}
	}
	return squares
}
