package plane

import "example.com/muster/internal/grid"

// A node is a box yet to be searched. On each of its squares the cost is that of
// the folded pieces plus that of the loose ones.
type node struct {
	box     box
	allowed []grid.Point // the only squares to try; nil allows the whole box
	folded  *ledger
	loose   []piece // shared with other nodes

	tangent  ramp
	floor    int64 // no square of the box costs less
	expected int   // more loose pieces than this are a sign that they will not fold
	share    int   // of the whole search, for progress
}

// fewPieces is as many as are not worth saving time or memory on.
const fewPieces = 32

// fold moves into the ledger the loose pieces that see the box in one sector,
// and merges the others if they are too many.
func (n *node) fold() {
	views := make([]view, len(n.loose))
	left := 0
	for i, p := range n.loose {
		views[i] = p.view(n.box)
		left += int(bit(!views[i].single()))
	}
	// A long list is copied only to halve it, so all those above a node fit in twice the first.
	if left < len(n.loose) && left <= max(len(n.loose)/2, 1024) {
		n.folded = n.folded.fold(n.loose, views)
		loose := make([]piece, 0, left)
		for i, p := range n.loose {
			if !views[i].single() {
				loose = append(loose, p)
			}
		}
		n.loose = loose
	}
	if left > max(n.expected, fewPieces) {
		folded := *n.folded
		var moves int64
		n.loose, moves = merge(n.box, n.loose)
		folded.constant += moves
		n.folded, n.expected = &folded, 2*len(n.loose)
	}
}

// sievable reports whether trying the squares is less work than splitting the box.
func (n *node) sievable() bool {
	if n.allowed != nil {
		return len(n.allowed) == 1
	}
	return n.box.side() <= maxSieveSide && n.box.area()*int64(len(n.loose)) <= 1024 || n.box.area() <= 4
}

// children returns smaller nodes that hold the best square of the box.
func (n *node) children() []node {
	var parts []box
	if n.allowed == nil && n.box.side() >= 64 && len(n.loose) <= 8*fewPieces {
		parts = rim(n.box, n.folded, n.loose)
	}
	if parts == nil {
		parts = n.box.split()
	}
	children := make([]node, 0, len(parts))
	for _, part := range parts {
		child := *n
		child.box = part
		if n.allowed != nil {
			if child.allowed = within(part, n.allowed); child.allowed == nil {
				continue
			}
			child.box = hull(child.allowed)
		}
		child.tangent = n.folded.tangent(child.box, n.loose)
		child.floor = max(n.floor, child.tangent.lowest().ceil())
		child.expected = n.expected * 2 / 3 // scattered pieces halve with the side
		children = append(children, child)
	}
	return children
}

func within(b box, squares []grid.Point) (inside []grid.Point) {
	for _, q := range squares {
		if b.near(q, 0) {
			inside = append(inside, q)
		}
	}
	return inside
}
