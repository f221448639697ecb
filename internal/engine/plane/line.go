package plane

import "example.com/muster/internal/grid"

// A line names the loose pieces of one kind whose two sectors meet on the same
// line through a box, or that see it in the same one sector. On either side of
// the line their joint cost depends only on a square's colour and height.
type line int64

// lineOf is for a piece whose view is not allRound.
func lineOf(p piece, v view) line {
	s, t := v.first(), v.last()
	offset := s.height(p.at)*strides[p.kind][t] - t.height(p.at)*strides[p.kind][s]
	return line(offset)<<16 | line(p.kind)<<8 | line(v)
}

// formulaLookUps is the work of pricing one piece by the formula, in look-ups.
const formulaLookUps = 3

// fewLookUps reports whether a priceList of the loose pieces takes at most so
// many look-ups a square.
func (n *node) fewLookUps(most int) bool {
	if most >= formulaLookUps*len(n.loose) {
		return true
	}
	seen := map[line]bool{}
	for i, p := range n.loose {
		if n.views[i] == allRound {
			most -= formulaLookUps
		} else {
			seen[lineOf(p, n.views[i])] = true
		}
		if len(seen) > most {
			return false
		}
	}
	return true
}

// A priceList gives the exact cost of some loose pieces on any square of a small
// box, for one look-up a line however many pieces stand on it.
type priceList struct {
	board   *grid.Board
	lines   []lineCosts
	singles []piece // priced one by one
}

type lineCosts struct {
	witness piece // any on the line, to tell its sides apart
	sides   [2]stairs
}

func (n *node) priceList(board *grid.Board) *priceList {
	list := &priceList{board: board}
	if n.box.area() <= 8 || len(n.loose) <= 2 {
		list.singles = n.loose
		return list
	}
	index := map[line]int{}
	for i, p := range n.loose {
		v := n.views[i]
		if v == allRound {
			list.singles = append(list.singles, p)
			continue
		}
		at, ok := index[lineOf(p, v)]
		if !ok {
			at, index[lineOf(p, v)] = len(list.lines), len(list.lines)
			list.lines = append(list.lines, lineCosts{p, [2]stairs{newStairs(n.box, v.first()), newStairs(n.box, v.last())}})
		}
		list.lines[at].sides[0].add(p)
		if !v.single() {
			list.lines[at].sides[1].add(p)
		}
	}
	for i := range list.lines {
		list.lines[i].sides[0].climb()
		list.lines[i].sides[1].climb()
	}
	return list
}

func (list *priceList) at(q grid.Point) int64 {
	total := totalAt(list.board, list.singles, q)
	for i := range list.lines {
		l := &list.lines[i]
		s := l.witness.kind.sector(q.X-l.witness.at.X, q.Y-l.witness.at.Y)
		side := &l.sides[bit(s != l.sides[0].sector)]
		total += side.costs[s.height(q)-side.low][colourOf(q)]
	}
	return total
}
