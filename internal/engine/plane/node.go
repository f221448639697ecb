package plane

import "example.com/muster/internal/grid"

// A node is a box yet to be searched. On each of its squares the cost is that of
// the folded pieces plus that of the unfolded ones.
type node struct {
	box        box
	allowed    []grid.Point // the only squares to try; nil allows the whole box
	folded     *foldedCost
	unfolded   []piece     // shared with other nodes
	sectorSets []sectorSet // of the unfolded pieces, once the node is visited

	middle     int64 // roughly the cost at the centre
	lowerBound int64 // no square of the box costs less
	expected   int   // more unfolded pieces than this suggest that merging will pay
	share      int   // this node's part of wholeShare, for progress reports
}

func newNode(b box, groups []kindSpeed, pieces []piece) *node {
	return &node{box: b, folded: newFoldedCost(groups), unfolded: pieces, expected: 2 * len(pieces), share: wholeShare}
}

func (n *node) raise(bound fixed) { n.lowerBound = max(n.lowerBound, bound.ceil()) }

// fold adds to n.folded each piece that has the whole box within one of its sectors. It merges the other
// pieces if there are too many.
func (n *node) fold() {
	n.sectorSets = sectorSetsOf(n.box, n.unfolded)
	before, left := len(n.unfolded), 0
	for _, v := range n.sectorSets {
		left += int(bit(!v.single()))
	}
	// A long list is copied only if that shortens it by a third, so the lists of all
	// a node's ancestors take at most three times the memory of the first.
	if left < before && left <= max(before*2/3, 1024) {
		n.folded = n.folded.fold(n.unfolded, n.sectorSets)
		unfolded, sectorSets := make([]piece, 0, left), make([]sectorSet, 0, left)
		for i, v := range n.sectorSets {
			if !v.single() {
				unfolded, sectorSets = append(unfolded, n.unfolded[i]), append(sectorSets, v)
			}
		}
		n.unfolded, n.sectorSets = unfolded, sectorSets
	}
	if left > max(n.expected, 32) {
		n.merge()
		n.expected = 2 * len(n.unfolded)
	}
}

// scannable reports whether trying the squares is less work than splitting the box.
func (n *node) scannable() bool {
	if n.allowed != nil {
		return len(n.allowed) == 1
	}
	return n.box.side() <= smallSide && (n.box.area() <= 64 || n.box.area()*int64(len(n.unfolded)) <= 4096)
}

// children splits the node into smaller ones, one of which holds the best square of the box.
func (n *node) children() []node {
	var parts []box
	if n.allowed == nil && n.box.side() >= 64 && len(n.unfolded) <= 256 { // else looking for a border is unlikely to pay
		parts = n.border()
	}
	if parts == nil {
		parts = n.box.split(n.cuts())
	}
	children := make([]node, 0, len(parts))
	for _, part := range parts {
		child := *n
		child.box, child.sectorSets = part, nil
		if n.allowed != nil {
			if child.allowed = within(part, n.allowed); child.allowed == nil {
				continue
			}
			child.box = hull(child.allowed)
		}
		child.expected = n.expected * 2 / 3 // half the side leaves about half of a scattered crowd unfolded
		children = append(children, child)
	}
	return children
}

// cuts says whether to halve the box's width and its height. It keeps boxes roughly square, unless most
// unfolded pieces are wazirs whose columns or rows cross the box. Those fold only when a cut parallel to
// their lines separates them.
func (n *node) cuts() (width, height bool) {
	b, columns, rows := n.box, 0, 0
	for _, p := range n.unfolded {
		if p.kind == wazir {
			columns += int(bit(b.min.X < p.at.X && p.at.X <= b.max.X))
			rows += int(bit(b.min.Y < p.at.Y && p.at.Y <= b.max.Y))
		}
	}
	if most := len(n.unfolded) / 2; columns > most || rows > most {
		return columns > most, rows > most
	}
	return 2*b.width() > b.height(), 2*b.height() > b.width()
}

func within(b box, squares []grid.Point) (inside []grid.Point) {
	for _, q := range squares {
		if b.near(q, 0) {
			inside = append(inside, q)
		}
	}
	return inside
}
