package plane

// merge makes the node's loose pieces fewer without changing the cost of any
// square of its box. It is for crowds that never fold: those on one square, and
// those on one line that runs through the box.
func (n *node) merge() {
	type entry struct{ index, lead int32 }
	seen := map[int64]entry{}
	remembered := max(len(n.loose)/2, 1<<16) // forgetting bounds the memory, and only misses a merge
	var loose []piece
	var views []view
	folded := *n.folded
	for i, p := range n.loose {
		key, lead := p.likeness(n.views[i])
		if twin, ok := seen[key]; ok {
			loose[twin.index].count += p.count
			folded.constant += int64(p.count) * int64(twin.lead-lead)
			continue
		}
		if len(seen) == remembered {
			clear(seen)
		}
		seen[key] = entry{int32(len(loose)), lead}
		loose, views = append(loose, p), append(views, n.views[i])
	}
	n.folded, n.loose, n.views = &folded, loose, views
}

// likeness returns a key that two pieces share only if their costs in the box
// differ by a constant: the one with the greater lead is that many moves cheaper.
//
// That holds for pieces of one gait on one square. It also holds if they see the
// box in the same two sectors, and stand whole moves apart on the line between
// those; the key then says where they would stand with no lead.
func (p piece) likeness(v view) (key int64, lead int32) {
	a, b := p.at.X, p.at.Y
	if v != allRound && !v.single() {
		s, t := v.first(), v.last()
		perMove := func(s sector) int32 { return p.jumps(1) * strides[p.kind][s] }
		lead = floorDiv(s.height(p.at), perMove(s))
		a, b = s.height(p.at)-lead*perMove(s), t.height(p.at)-lead*perMove(t)
	}
	return int64(p.class)<<56 + int64(v)<<48 + int64(a)<<26 + int64(b), lead // 0 <= a < 2^22 and |b| < 2^25
}
