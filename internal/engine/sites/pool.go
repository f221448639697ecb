package sites

import (
	"slices"

	"example.com/muster/internal/engine/sites/median"
	"example.com/muster/internal/grid"
	"example.com/muster/internal/slice"
)

// A pool is the table of the squares that have looked good so far. It holds a piece's costs only up to a
// ceiling, and the piece never pays more than that. So the table can only underestimate a cost, and a
// ceiling is raised when it starts to matter.
type pool struct {
	*solver
	table   median.Table
	horizon horizon
	kept    []*median.Column // those of the best sites
	paid    []int64          // by piece: its true cost under the table's choice
}

// begin fills a pool with the first sites and a sample of squares, or all if they are few.
func (p *pool) begin() {
	t, typical := &p.table, min(p.least/p.parts/p.weight, median.MaxTotal)
	*t = median.Table{Count: p.Count, Enough: p.enough, Spend: p.spend}
	for i, time := range p.toBest {
		// Many existing sites keep the columns short by themselves.
		ceiling := min(p.most(i), median.MaxTotal/4/int64(len(p.pieces)))
		if !p.Coverage && (len(p.Existing) < p.Count || p.before[i] == grid.Never) {
			ceiling = min(ceiling, p.cost(i, max(grid.Add(time, time/4+1), typical+typical/2+1)))
		}
		t.Ceilings, t.Prices = append(t.Ceilings, ceiling), append(t.Prices, min(ceiling, p.cost(i, time)))
	}
	p.raise(&p.horizon, t.Ceilings, nil)
	p.add(slice.Map(p.best, p.Cell))
	p.kept = slices.Clone(t.Columns)
	t.Choose(p.kept)
	cells := p.live
	if len(cells) > min(p.room(), 4*p.Searches) {
		cells = p.seeds(min(p.room(), 2*p.Batch))
	}
	p.add(p.outside(cells))
}

func (p *pool) add(cells []int) {
	p.table.Columns = append(p.table.Columns, p.columns(&p.horizon, cells)...)
}

// room returns about how many more columns fit. Each column counts as 256 entries more than it has, since
// branching keeps many copies of the list of columns.
func (p *pool) room() int {
	columns, held := len(p.table.Columns), entries(p.table.Columns)
	return max(fewSquares, (MaxEntries-held)/(held/columns+256))
}

// outside returns those of some cells that are not in the pool.
func (p *pool) outside(cells []int) []int {
	pooled := make([]bool, p.Cells)
	for _, c := range p.table.Columns {
		pooled[c.Cell] = true
	}
	return slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return pooled[cell] })
}

// adopt finds the true cost of the table's choice, and keeps the choice if it is the best so far.
func (p *pool) adopt() {
	before := p.least
	p.paid = p.try(slice.Map(p.table.Chosen, func(c *median.Column) grid.Point { return p.Point(c.Cell) }))
	if p.least < before {
		p.kept = p.table.Chosen
		p.prove(0)
	}
}

// prune drops the columns that are ruled out, and the weakest of those that have no share.
func (p *pool) prune() {
	t := &p.table
	gain := func(c *median.Column) int64 { return c.Gain(t.Prices) }
	_, weak := median.Greatest(2*p.Batch, slice.Map(t.Columns, gain))
	t.Columns = slices.DeleteFunc(t.Columns, func(c *median.Column) bool {
		_, live := slices.BinarySearch(p.live, c.Cell)
		return (!live || c.Share < 0.01 && gain(c) < weak) && !slices.Contains(p.kept, c)
	})
}

// raiseCeilings raises the ceiling of each piece whose cost or price has reached it. It reports false if they
// would add up to too much.
func (p *pool) raiseCeilings() bool {
	t := &p.table
	over, roomy := int64(0), median.Sum(t.Ceilings) < median.MaxTotal/4
	for i, ceiling := range t.Ceilings {
		if p.paid[i] > ceiling {
			over++
		}
	}
	t.Ceilings = slices.Clone(t.Ceilings)
	for i, ceiling := range t.Ceilings {
		if p.paid[i] > ceiling {
			t.Ceilings[i] = min(p.most(i), max(ceiling+ceiling/2+1, min(p.paid[i], p.least/over, MaxCost/over)))
		} else if roomy && t.Prices[i] >= ceiling-ceiling/256 {
			t.Ceilings[i] = min(p.most(i), ceiling+ceiling/2+1)
		}
	}
	if median.Sum(t.Ceilings) > median.MaxTotal {
		return false
	}
	p.raise(&p.horizon, t.Ceilings, t.Columns)
	t.Choose(p.kept)
	return true
}
