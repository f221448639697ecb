package landmark

import "example.com/muster/internal/grid"

// Each piece rounds its time up to a whole move, and a sum of heights leaves that out. Where it matters, a
// potential keeps a table for each cluster, of how much rounding adds at each height near the best
// square's. One bound reads a window of the table, and counts no rounding outside it, which is safe.
const tabled, window = 64, 32

type rounding [tabled]float32

// fastestRounded returns the greatest speed in a group if rounding up is a real part of its cost, or else 0.
func fastestRounded(g *grid.Group) (fastest int64) {
	least, _ := g.Board.JumpCosts()
	for _, s := range g.Starts {
		if g.Points == 0 && isTabled(s.Speed) && 8*s.Speed.Distance > least {
			fastest = max(fastest, s.Speed.Distance)
		}
	}
	return fastest
}

func (c *crowd) rounds() bool { return c.fastest > 0 }

func isTabled(s grid.Speed) bool { return s.Time == 1 && s.Distance > 1 }

// roundings works out each cluster's table, starting at the lowest height. The values are lowered a little
// to cover floating-point error.
func (s *search) roundings(lowest int64, slack float64) []rounding {
	// At a square one unit higher, each piece either has one more unit unused in its last move, or saves a
	// move.
	type sums struct {
		first, rate float64
		saved       [tabled]float64
	}
	c := s.crowd
	all, tables := make([]sums, len(c.rates)), make([]rounding, len(c.rates))
	for i, start := range c.Starts {
		if speed, sum := start.Speed.Distance, &all[c.clusterOf[i]]; isTabled(start.Speed) {
			spare := (lowest - s.height(s.starts[i])) % speed
			spare += speed & (spare >> 63)
			sum.first, sum.rate = sum.first+c.rate(i)*float64(spare), sum.rate+c.rate(i)
			for height := speed - spare; height < tabled; height += speed {
				sum.saved[height] += float64(start.Weight)
			}
		}
	}
	for cluster := range all {
		sum, saved := &all[cluster], 0.0
		for i := range tabled {
			saved += sum.saved[i]
			tables[cluster][i] = float32(((sum.first+float64(i)*sum.rate)*(1-slack) - saved) * (1 - 0x1p-23))
		}
	}
	return tables
}

// windowAt returns where in the tables a window round a height begins.
func (p *potential) windowAt(height float32) int64 {
	return min(max(int64(height)-p.lowest-window/2, 0), tabled-window)
}

// addTable adds to each square's sum the table's entry for its height, and then clears the table.
func (t *term) addTable(sums *[boxSquares]float64, p *potential, heights *heights) {
	first := p.lowest + p.windowAt(t.pivot)
	for i, height := range heights {
		if place := uint64(int64(height) - first); place < window {
			sums[i] += t.table[place]
		}
	}
	t.table = [window]float64{}
}
