package median

import "example.com/muster/internal/grid"

// A node is the columns still allowed in one branch of the search. Some belong to numbered
// sets, and one column of each set must be chosen. The others are free, and in set 0.
type node struct {
	options []option
	sets    int
	prices  []int64 // the best prices found
}

type option struct {
	*Column
	set   int
	share float64
	gain  int64 // at the prices last tried

	mass, next float64 // see moveShares
}

// columnWork is what a column costs to handle, beside reading its entries.
const columnWork = 32

// root returns the node of the whole table, whose prices it shares. The columns that gain most
// begin with a tenth of the sites between them, if they had less.
func (t *Table) root() *node {
	n, gains, best := &node{prices: t.Prices}, make([]int64, len(t.Columns)), min(8*t.Count+32, len(t.Columns))
	for i, c := range t.Columns {
		gains[i] = c.Gain(t.Prices)
		n.options = append(n.options, option{Column: c, share: max(c.Share, 1e-9), gain: gains[i]})
	}
	_, least := Greatest(best, gains)
	for i := range n.options {
		if o := &n.options[i]; o.gain >= least {
			o.share = max(o.share, float64(t.Count)/float64(10*best))
		}
	}
	return n
}

// measure works out a node's gains and its bound at some prices. It also returns the gain that the bound
// uses for each set. For set 0, that is the least of the gains used for the free sites.
func (t *Table) measure(n *node, prices []int64) (bound int64, counted []int64) {
	counted = make([]int64, n.sets+1)
	others, work := make([]int64, len(n.options)), 0
	for i := range n.options {
		o := &n.options[i]
		o.gain, work = o.Gain(prices), work+len(o.Pieces)+columnWork
		if others[i] = o.gain; o.set > 0 && o.gain > counted[o.set] {
			counted[o.set], others[i] = o.gain, counted[o.set]
		}
	}
	t.Spend(work)
	gains, least := Greatest(t.Count-n.sets, others)
	gains, counted[0] = grid.Add(gains, Sum(counted)), least
	return Sum(prices) - gains, counted
}

// columns returns those of a node that have at least some share.
func (n *node) columns(share float64) (columns []*Column) {
	for _, o := range n.options {
		if o.share >= share {
			columns = append(columns, o.Column)
		}
	}
	return columns
}

// Bound returns the bound at the table's prices, and the least of the gains that it counts.
func (t *Table) Bound() (bound, least int64) {
	bound, counted := t.measure(t.root(), t.Prices)
	return bound, counted[0]
}
