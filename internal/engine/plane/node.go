package plane

import "example.com/muster/internal/grid"

// A node is a box yet to be searched. On each of its squares the cost is that of
// the folded pieces plus that of the loose ones.
type node struct {
	box     box
	allowed []grid.Point // the only squares to try; nil allows the whole box
	folded  *ledger
	loose   []piece // shared with other nodes

	tangent  ramp  // at the centre
	lowest   fixed // no square of the box costs less before rounding
	floor    int64 // no square of the box costs less
	expected int   // more loose pieces than this are a sign that they will not fold
	share    int   // of the whole search, for progress
}

func newNode(b box, gaits []gait, pieces []piece) node {
	return node{box: b, folded: newLedger(gaits), loose: pieces, expected: 2 * len(pieces), share: wholeShare}
}

func (n *node) raise(bound fixed) { n.floor = max(n.floor, bound.ceil()) }

// fewPieces is as many as are not worth saving time or memory on.
const fewPieces = 32

// fold moves into the ledger the loose pieces that see the box in one sector,
// and merges the others if they are too many. It reports whether fewer are left.
func (n *node) fold() bool {
	before := len(n.loose)
	views := make([]view, len(n.loose))
	left := 0
	for i, p := range n.loose {
		views[i] = p.view(n.box)
		left += int(bit(!views[i].single()))
	}
	// A long list is copied only to lose a third, so all those above a node fit in thrice the first.
	if left < len(n.loose) && left <= max(len(n.loose)*2/3, 1024) {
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
	return len(n.loose) < before
}

// sievable reports whether trying the squares is less work than splitting the box.
func (n *node) sievable() bool {
	if n.allowed != nil {
		return len(n.allowed) == 1
	}
	if n.box.side() > maxSieveSide {
		return false
	}
	lookUps := (2048 + 32*len(n.loose)) / int(n.box.area()) // a square, for the work that splitting would be
	return lookUps >= 3*len(n.loose) || lookUps > 0 && fewLines(n.box, n.loose, lookUps)
}

// children returns smaller nodes that hold the best square of the box.
func (n *node) children() []node {
	var parts []box
	if n.allowed == nil && n.box.side() >= 64 && len(n.loose) <= 8*fewPieces {
		parts = rim(n.box, n.folded, n.loose)
	}
	if parts == nil {
		parts = n.box.split(n.cuts())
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
		child.expected = n.expected * 2 / 3 // scattered pieces halve with the side
		children = append(children, child)
	}
	return children
}

// cuts says whether to halve the box's width and its height. A long box keeps its
// short side, unless most loose pieces are wazirs whose lines run the length of
// it: those fold no other way.
func (n *node) cuts() (width, height bool) {
	b := n.box
	width, height = 2*b.width() > b.height(), 2*b.height() > b.width()
	if width && height {
		return true, true
	}
	lengthwise := 0
	for _, p := range n.loose {
		beside, above := p.at.X <= b.min.X || p.at.X > b.max.X, p.at.Y <= b.min.Y || p.at.Y > b.max.Y
		lengthwise += int(bit(p.kind == wazir && (width && beside && !above || height && above && !beside)))
	}
	both := 2*lengthwise > len(n.loose)
	return width || both, height || both
}

func within(b box, squares []grid.Point) (inside []grid.Point) {
	for _, q := range squares {
		if b.near(q, 0) {
			inside = append(inside, q)
		}
	}
	return inside
}
