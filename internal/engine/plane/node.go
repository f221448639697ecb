package plane

import "example.com/muster/internal/grid"

// A node is a box yet to be searched. On each of its squares the cost is that of
// the folded pieces plus that of the loose ones.
type node struct {
	box     box
	allowed []grid.Point // the only squares to try; nil allows the whole box
	folded  *ledger
	loose   []piece // shared with other nodes
	views   []view  // of the loose pieces, once the node is visited

	middle   int64 // about what the centre costs
	floor    int64 // no square of the box costs less
	expected int   // more loose pieces than this are a sign that they will not fold
	share    int   // of the whole search, for progress
}

func newNode(b box, gaits []gait, pieces []piece) *node {
	return &node{box: b, folded: newLedger(gaits), loose: pieces, expected: 2 * len(pieces), share: wholeShare}
}

func (n *node) raise(bound fixed) { n.floor = max(n.floor, bound.ceil()) }

// fold moves into the ledger the loose pieces that see the box in one sector,
// and merges the others if they are too many.
func (n *node) fold() {
	n.views = viewsOf(n.box, n.loose)
	before, left := len(n.loose), 0
	for _, v := range n.views {
		left += int(bit(!v.single()))
	}
	// A long list is copied only to lose a third, so all those above a node fit in thrice the first.
	if left < before && left <= max(before*2/3, 1024) {
		n.folded = n.folded.fold(n.loose, n.views)
		loose, views := make([]piece, 0, left), make([]view, 0, left)
		for i, v := range n.views {
			if !v.single() {
				loose, views = append(loose, n.loose[i]), append(views, v)
			}
		}
		n.loose, n.views = loose, views
	}
	if left > max(n.expected, 32) {
		n.merge()
		n.expected = 2 * len(n.loose)
	}
}

// siftable reports whether trying the squares is less work than splitting the box.
func (n *node) siftable() bool {
	if n.allowed != nil {
		return len(n.allowed) == 1
	}
	return n.box.side() <= smallSide && (n.box.area() <= 64 || n.box.area()*int64(len(n.loose)) <= 4096)
}

// children returns smaller nodes that hold the best square of the box.
func (n *node) children() []node {
	var parts []box
	if n.allowed == nil && n.box.side() >= 64 && len(n.loose) <= 256 { // else a rim costs more than it is likely to save
		parts = n.rim()
	}
	if parts == nil {
		parts = n.box.split(n.cuts())
	}
	children := make([]node, 0, len(parts))
	for _, part := range parts {
		child := *n
		child.box, child.views = part, nil
		if n.allowed != nil {
			if child.allowed = within(part, n.allowed); child.allowed == nil {
				continue
			}
			child.box = hull(child.allowed)
		}
		child.expected = n.expected * 2 / 3 // scattered pieces halve with the side
		children = append(children, child)
	}
	return children
}

// cuts says whether to halve the box's width and its height. It keeps boxes about
// square, unless most loose pieces are wazirs whose columns, or whose rows, run
// through it: those fold only if it is cut between them.
func (n *node) cuts() (width, height bool) {
	b, columns, rows := n.box, 0, 0
	for _, p := range n.loose {
		if p.kind == wazir {
			columns += int(bit(b.min.X < p.at.X && p.at.X <= b.max.X))
			rows += int(bit(b.min.Y < p.at.Y && p.at.Y <= b.max.Y))
		}
	}
	if most := len(n.loose) / 2; columns > most || rows > most {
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
