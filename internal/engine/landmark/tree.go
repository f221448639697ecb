package landmark

import (
	"cmp"
	"math"
	"slices"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/grid"
)

// A node is a square in a tree of routes. The root is node 1, and 0 is none.
type node struct {
	at, towards    grid.Point // its square, and its parent's
	child, sibling int32
	start          int32 // 1 + the first start that stands here
}

// inTreeOrder returns starts in the depth-first order of their routes to the root, to which the field has
// searched. Branches are taken by their angles, so neighbours in the order have similar routes.
func inTreeOrder(f *field.Field, starts []grid.Start, root grid.Point) []int32 {
	nodes, order := growTree(f, starts, root), make([]int32, 0, len(starts))
	for stack := []int32{1}; len(stack) > 0; {
		n := len(stack) - 1
		fork := &nodes[stack[n]]
		for i := fork.start - 1; i >= 0 && int(i) < len(starts) && starts[i].At == fork.at; i++ {
			order = append(order, i)
		}
		stack = stack[:n]
		for child := fork.child; child != 0; child = nodes[child].sibling {
			stack = append(stack, child)
		}
		slices.SortFunc(stack[n:], func(a, b int32) int { return cmp.Compare(fork.turn(nodes[a].at), fork.turn(nodes[b].at)) })
	}
	return order
}

// growTree follows each start's route until it joins the tree. A start that has no route becomes a child of
// the root.
func growTree(f *field.Field, starts []grid.Start, root grid.Point) []node {
	nodes, nodeOf := []node{{}, {at: root}}, make([]int32, f.Cells)
	nodeOf[f.Cell(root)] = 1
	for i, s := range slices.Backward(starts) {
		at, child := s.At, int32(0)
		for nodeOf[f.Cell(at)] == 0 {
			next, leadsOn := f.Next(at)
			if !leadsOn {
				next = root
			}
			nodes = append(nodes, node{at: at, towards: next, child: child})
			child = int32(len(nodes) - 1)
			nodeOf[f.Cell(at)], at = child, next
		}
		if fork := &nodes[nodeOf[f.Cell(at)]]; child != 0 {
			nodes[child].sibling, fork.child = fork.child, child
		}
		nodes[nodeOf[f.Cell(s.At)]].start = int32(i + 1)
	}
	return nodes
}

// turn returns the angle at a node from the way to the root to the way to a child's square.
func (n *node) turn(to grid.Point) float64 {
	ax, ay, bx, by := float64(n.at.X-n.towards.X), float64(n.at.Y-n.towards.Y), float64(to.X-n.at.X), float64(to.Y-n.at.Y)
	return math.Atan2(ax*by-ay*bx, ax*bx+ay*by)
}
