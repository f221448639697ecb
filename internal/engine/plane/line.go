package plane

import "example.com/muster/internal/grid"

// A line names the loose pieces of one kind whose two sectors meet on the same
// line through a box, or that see it in the same one sector. On either side of
// the line their joint cost depends only on a square's colour and height.
type line struct {
	kind   kind
	view   view
	offset int32
}

// lineOf is for a piece whose view is not allRound.
func lineOf(p piece, v view) line {
	s, t := v.first(), v.last()
	return line{p.kind, v, s.height(p.at)*strides[p.kind][t] - t.height(p.at)*strides[p.kind][s]}
}

// fewLines reports whether a priceList of the pieces takes at most so many look-ups a square.
func fewLines(b box, pieces []piece, most int) bool {
	const formula = 3 // what it costs, in look-ups
	seen := map[line]bool{}
	for _, p := range pieces {
		if v := p.view(b); v == allRound {
			most -= formula
		} else {
			seen[lineOf(p, v)] = true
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

func newPriceList(board *grid.Board, b box, pieces []piece) *priceList {
	list := &priceList{board: board}
	if b.area() <= 8 || len(pieces) <= 2 {
		list.singles = pieces
		return list
	}
	index := map[line]int{}
	for _, p := range pieces {
		v := p.view(b)
		if v == allRound {
			list.singles = append(list.singles, p)
			continue
		}
		i, ok := index[lineOf(p, v)]
		if !ok {
			i, index[lineOf(p, v)] = len(list.lines), len(list.lines)
			list.lines = append(list.lines, lineCosts{p, [2]stairs{newStairs(b, v.first()), newStairs(b, v.last())}})
		}
		list.lines[i].sides[0].add(p)
		if !v.single() {
			list.lines[i].sides[1].add(p)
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

// A stairs is the cost of some pieces in one sector, by height and then colour,
// over the heights of a box. Until climb it holds only the steps between heights.
type stairs struct {
	sector sector
	low    int32
	costs  [][2]int64
}

func newStairs(b box, s sector) stairs {
	low, high := b.heights(s)
	return stairs{s, low, make([][2]int64, high-low+1)}
}

// add counts a piece's two staircases, as ripple.plus describes them.
func (st *stairs) add(p piece) {
	period := p.gait().period(st.sector)
	for colour := range int32(2) {
		for moves := range int32(2) {
			edge := st.sector.height(p.at) + p.kind.reach(st.sector, moves*int32(p.speed), colour^colourOf(p.at)) - st.low
			st.costs[0][colour] -= int64(p.count) * int64(floorDiv(edge, period))
			for i := int(mod(edge, period)) + 1; i < len(st.costs); i += int(period) {
				st.costs[i][colour] += int64(p.count)
			}
		}
	}
}

func (st *stairs) climb() {
	for i := 1; i < len(st.costs); i++ {
		st.costs[i][0] += st.costs[i-1][0]
		st.costs[i][1] += st.costs[i-1][1]
	}
}
