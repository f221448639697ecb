package plane

// merge returns fewer pieces that, with so many moves added, cost the same
// throughout the box. It is for crowds that never fold: those on one square, and
// those on one line that runs through the box.
//
// Two pieces of a gait that see the box in the same two sectors, and stand whole
// moves apart on the line between those sectors, differ by just those moves.
func merge(b box, pieces []piece) (merged []piece, moves int64) {
	type key struct {
		class, view uint16
		u, v        int32
	}
	type entry struct{ index, lead int32 }
	const remembered = 1 << 16 // forgetting bounds the memory, and only misses a merge
	seen := map[key]entry{}
	for _, p := range pieces {
		v := p.view(b)
		k, lead := key{uint16(p.class), uint16(v), p.at.X, p.at.Y}, int32(0)
		if v != allRound && !v.single() {
			// Take the piece back along the line by as many moves as it leads the origin.
			s, t := v.first(), v.last()
			lead = floorDiv(s.height(p.at), p.gait().period(s)/2)
			k.u = s.height(p.at) - lead*p.gait().period(s)/2
			k.v = t.height(p.at) - lead*p.gait().period(t)/2
		}
		if twin, ok := seen[k]; ok {
			merged[twin.index].count += p.count
			moves += int64(p.count) * int64(twin.lead-lead)
			continue
		}
		if len(seen) == remembered {
			clear(seen)
		}
		seen[k] = entry{int32(len(merged)), lead}
		merged = append(merged, p)
	}
	return merged, moves
}
