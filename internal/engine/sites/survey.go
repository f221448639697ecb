package sites

import (
	"cmp"
	"slices"

	"example.com/muster/internal/grid"
	"example.com/muster/internal/slice"
)

// A survey finds upper bounds on the gains of squares at some prices, without building a table. It is
// valid until the next survey.
type survey struct {
	*solver
	prices  []int64
	horizon *horizon // no lower than the prices
	cells   []int    // those still in question, in order

	// If estimate is set, each cluster is searched from its centre alone. That gives no true bound, but
	// shows better where the greatest gains are.
	estimate bool
}

func (s *solver) newSurvey(prices []int64, h *horizon) *survey {
	for _, cell := range s.live {
		s.gains[cell] = grid.Never
	}
	return &survey{solver: s, prices: prices, horizon: h, cells: slices.Clone(s.live)}
}

// refine lowers the bounds of the cells in question. It takes about that many searches, or up to twice as
// many if that makes the bounds exact, and reports whether they are.
func (v *survey) refine(searches int) (exact bool) {
	// Once the cells are few, they are the anchors, and the pieces far from them drop out.
	p := pass{survey: v, toAnchors: v.toBest, aimed: len(v.cells) < v.Board.OpenCells()/4}
	if p.aimed {
		p.toAnchors = v.times(v.Task, slice.Map(v.cells, v.Point))
	}
	for i, price := range v.prices {
		if price > 0 && (!p.aimed || v.cost(i, p.toAnchors[i]) < price) {
			p.inPlay = append(p.inPlay, i)
		}
	}
	if len(v.cells) <= min(len(p.inPlay)/2, searches) {
		v.price(v.cells)
		return true
	}
	var centres []int
	if exact = len(p.inPlay) <= 2*searches; !exact {
		centres = v.sample(len(p.inPlay), searches, func(k int) (int, int64) { return p.inPlay[k], v.prices[p.inPlay[k]] })
	}
	p.run(centres)
	return exact
}

// price works out the gains of some cells, with a search to each.
func (v *survey) price(cells []int) {
	for some := range slices.Chunk(cells, max(fewSquares, MaxEntries/4/(len(v.pieces)+1))) {
		for _, c := range v.columns(v.horizon, some) {
			v.gains[c.Cell] = c.Gain(v.prices)
		}
	}
}

// peaks returns up to count of the cells, choosing those that have great gains and lie apart. It lays a
// grid of about 4 × count patches over them, and takes the best cell from each of the best patches.
func (v *survey) peaks(cells []int, count int) []int {
	side := 1
	for side*side*4*count < len(cells) {
		side++
	}
	across := v.Width()/side + 1
	best := make([]int, across*(v.Height()/side+1)) // cell 0 is in the margin
	for _, cell := range cells {
		at := v.Point(cell)
		if b := &best[int(at.Y)/side*across+int(at.X)/side]; *b == 0 || v.gains[cell] > v.gains[*b] {
			*b = cell
		}
	}
	best = slices.DeleteFunc(best, func(cell int) bool { return cell == 0 })
	v.sortByGain(best)
	return best[:min(count, len(best))]
}

func (v *survey) sortByGain(cells []int) {
	slices.SortFunc(cells, func(a, b int) int { return cmp.Or(cmp.Compare(v.gains[b], v.gains[a]), a-b) })
}
