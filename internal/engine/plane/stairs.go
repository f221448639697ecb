package plane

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
			ahead := floorDiv(edge, period)
			st.costs[0][colour] -= int64(p.count) * int64(ahead)
			for i := int(edge-ahead*period) + 1; i < len(st.costs); i += int(period) {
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
