package landmark

import (
	"cmp"
	"math"
	"slices"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// A tree holds the routes of a crowd to one square, its root.
type tree struct {
	nodes   []node  // the root is 1, and 0 is none
	nodeOf  []int32 // by cell
	lengths []int64 // by start: the length of its route, or 0 if it has none
	order   []int32 // the nodes, depth first, and by their angles at every fork
}

type node struct {
	at                     grid.Point
	parent, child, sibling int32
	rate                   float32 // of the starts whose routes pass here
}

// grow builds the tree from the routes of every nth start. A start that has no route becomes a child of
// the root. It ignores the rule of turns, which changes routes little.
func (t *tree) grow(job *task.Task, c *crowd, root grid.Point, every int) error {
	f, m := job.Field(0), c.Mover
	m.Points = 0
	if err := f.To(job, m, root); err != nil {
		return err
	}
	for i := 1; i < len(t.nodes); i++ {
		t.nodeOf[f.Cell(t.nodes[i].at)] = 0
	}
	t.nodes, t.nodeOf = append(t.nodes[:0], node{}, node{at: root}), grid.Resize(t.nodeOf, f.Cells)
	t.nodeOf[f.Cell(root)], t.lengths = 1, grid.Resize(t.lengths, len(c.Starts))
	for i := 0; i < len(c.Starts); i += every {
		at := c.Starts[i].At
		if t.lengths[i] = f.Distance(at); t.lengths[i] == grid.Never {
			t.lengths[i] = 0
		}
		t.attach(f, at).rate += float32(c.rate(i))
	}
	t.sort()
	return nil
}

// attach adds the route from a square, as far as it is new, and returns the square's node.
func (t *tree) attach(f *field.Field, from grid.Point) *node {
	for at, child, known := from, int32(0), false; !known; {
		index := &t.nodeOf[f.Cell(at)]
		if known = *index != 0; !known {
			*index, t.nodes = int32(len(t.nodes)), append(t.nodes, node{at: at})
			var leadsOn bool
			if at, leadsOn = f.Next(at); !leadsOn {
				at = t.nodes[1].at
			}
		}
		if child != 0 {
			t.nodes[child].parent, t.nodes[child].sibling, t.nodes[*index].child = *index, t.nodes[*index].child, child
		}
		child = *index
	}
	return &t.nodes[t.nodeOf[f.Cell(from)]]
}

// sort fills order, and adds each node's rate to those of its ancestors.
func (t *tree) sort() {
	t.order = t.order[:0]
	for stack := []int32{1}; len(stack) > 0; {
		n := len(stack) - 1
		fork := &t.nodes[stack[n]]
		t.order, stack = append(t.order, stack[n]), stack[:n]
		for child := fork.child; child != 0; child = t.nodes[child].sibling {
			stack = append(stack, child)
		}
		slices.SortFunc(stack[n:], func(a, b int32) int { return cmp.Compare(t.turn(fork, a), t.turn(fork, b)) })
	}
	for _, i := range slices.Backward(t.order) {
		t.nodes[t.nodes[i].parent].rate += t.nodes[i].rate
	}
}

// turn returns the angle at a fork from the way to the root to the way to a child.
func (t *tree) turn(fork *node, child int32) float64 {
	from, to := t.nodes[fork.parent].at, t.nodes[child].at
	ax, ay, bx, by := float64(fork.at.X-from.X), float64(fork.at.Y-from.Y), float64(to.X-fork.at.X), float64(to.Y-fork.at.Y)
	return math.Atan2(ax*by-ay*bx, ax*bx+ay*by)
}

// median returns the farthest acceptable square that the routes of more than half of the crowd pass
// through. The crowd pays less there than at the root.
func (t *tree) median(willDo func(grid.Point) bool) grid.Point {
	for _, i := range slices.Backward(t.order) {
		if n := &t.nodes[i]; 2*n.rate > t.nodes[1].rate && willDo(n.at) {
			return n.at
		}
	}
	return t.nodes[1].at
}

// starts returns a crowd's starts in the tree's order, in which neighbours have similar routes.
func (t *tree) starts(region *field.Region, c *crowd) []int32 {
	first, starts := make([]int32, len(t.nodes)), make([]int32, 0, len(c.Starts))
	for i, s := range slices.Backward(c.Starts) {
		first[t.nodeOf[region.Cell(s.At)]] = int32(i + 1)
	}
	for _, n := range t.order {
		for i := first[n] - 1; i >= 0 && int(i) < len(c.Starts) && c.Starts[i].At == t.nodes[n].at; i++ {
			starts = append(starts, i)
		}
	}
	return starts
}
