package plane

import (
	"slices"

	"example.com/muster/internal/grid"
)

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

func (n *node) raise(bound fixed) { n.lowerBound = max(n.lowerBound, bound.ceil()) }

// fold adds to n.folded each piece that has the whole box within one of its sectors. It merges the other
// pieces if there are too many.
func (n *node) fold() {
	n.sectorSets = make([]sectorSet, len(n.unfolded))
	before, left := len(n.unfolded), 0
	for i, p := range n.unfolded {
		n.sectorSets[i] = p.sectorsOf(n.box)
		left += int(bit(!n.sectorSets[i].single()))
	}
	// A long list is copied only if that shortens it by a third, so the lists of all
	// a node's ancestors take at most three times the memory of the first.
	if left < before && left <= max(before*2/3, 1024) {
		n.folded = n.folded.fold(n.unfolded, func(i int) sectorSet { return n.sectorSets[i] })
		unfolded := make([]piece, 0, left)
		for i, v := range n.sectorSets {
			if !v.single() {
				unfolded = append(unfolded, n.unfolded[i])
			}
		}
		n.unfolded, n.sectorSets = unfolded, slices.DeleteFunc(n.sectorSets, sectorSet.single)
	}
	if left > max(n.expected, 32) {
		n.merge()
		n.expected = 2 * len(n.unfolded)
	}
}

// merge combines unfolded pieces of the node without changing the cost of any square of its box. It is for
// crowds that would never fold: pieces on one square, or on one line through the box.
func (n *node) merge() {
	type entry struct{ index, headStart int32 }
	seen := map[int64]entry{}
	remembered := max(len(n.unfolded)/2, 1<<16) // this bounds the memory; forgetting a key only misses a merge
	var unfolded []piece
	var sectorSets []sectorSet
	folded := *n.folded
	for i, p := range n.unfolded {
		key, headStart := p.mergeKey(n.sectorSets[i])
		if twin, ok := seen[key]; ok {
			unfolded[twin.index].count += p.count
			folded.constant += int64(p.count) * int64(twin.headStart-headStart)
			continue
		}
		if len(seen) == remembered {
			clear(seen)
		}
		seen[key] = entry{int32(len(unfolded)), headStart}
		unfolded, sectorSets = append(unfolded, p), append(sectorSets, n.sectorSets[i])
	}
	n.folded, n.unfolded, n.sectorSets = &folded, unfolded, sectorSets
}

// mergeKey returns a key that two pieces share only if their costs differ by a constant throughout the
// box. The constant is the difference of their head starts, in moves.
//
// That holds for pieces of one group on one square. It also holds if the box meets the same two sectors of
// each piece, and the pieces stand whole moves apart on the line between those sectors. The key is then
// where the piece would stand with no head start.
func (p piece) mergeKey(v sectorSet) (key int64, headStart int32) {
	a, b := p.at.X, p.at.Y
	if v != allSectors && !v.single() {
		s, t := v.first(), v.last()
		perMove := func(s sector) int32 { return p.jumps(1) * strides[p.kind][s] }
		headStart = floorDiv(s.project(p.at), perMove(s))
		a, b = s.project(p.at)-headStart*perMove(s), t.project(p.at)-headStart*perMove(t)
	}
	return int64(p.group)<<56 + int64(v)<<48 + int64(a)<<26 + int64(b), headStart // 0 <= a < 2^22 and |b| < 2^25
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
		parts = n.box.split(n.cut())
	}
	children := make([]node, 0, len(parts))
	for _, part := range parts {
		child := *n
		child.box, child.sectorSets, child.allowed = part, nil, nil
		child.expected = n.expected * 2 / 3 // half the side leaves about half of a scattered crowd unfolded
		for _, q := range n.allowed {
			if part.near(q, 0) {
				child.allowed = append(child.allowed, q)
			}
		}
		if child.allowed != nil {
			child.box = hull(child.allowed)
		} else if n.allowed != nil {
			continue
		}
		children = append(children, child)
	}
	return children
}

// cut returns where to split the box, so as to halve its width, its height or both. It keeps boxes roughly
// square, unless most unfolded pieces are wazirs whose columns or rows cross the box. Those fold only when a
// cut parallel to their lines separates them.
func (n *node) cut() grid.Point {
	b, columns, rows := n.box, 0, 0
	for _, p := range n.unfolded {
		if p.kind == wazir {
			columns += int(bit(b.min.X < p.at.X && p.at.X <= b.max.X))
			rows += int(bit(b.min.Y < p.at.Y && p.at.Y <= b.max.Y))
		}
	}
	width, height := 2*b.width() > b.height(), 2*b.height() > b.width()
	if most := len(n.unfolded) / 2; columns > most || rows > most {
		width, height = columns > most, rows > most
	}
	return grid.Point{X: b.max.X - bit(width)*(b.width()/2), Y: b.max.Y - bit(height)*(b.height()/2)}
}
