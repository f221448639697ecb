package plane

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
