package grid

import (
	"cmp"
	"math"
	"slices"
)

// A Start merges the pieces of a group that stand on the same square and have the same speed.
type Start struct {
	At     Point
	Speed  Speed
	Weight int64 // the sum of their weights
}

// A Group is all the pieces that move alike.
type Group struct {
	Mover
	Starts  []Start // in reading order, and on one square from the slowest
	Squares int     // how many distinct squares they stand on; each needs a search
	Pieces  []int32 // their indices in the problem, in order
}

// SameSquare yields the runs of starts that share a square, and so a search.
func (g *Group) SameSquare(yield func([]Start) bool) {
	for first, end := 0, 1; first < len(g.Starts); end++ {
		if end == len(g.Starts) || g.Starts[end].At != g.Starts[first].At {
			if !yield(g.Starts[first:end:end]) {
				return
			}
			first = end
		}
	}
}

// Groups sorts pieces into groups. It keeps its buffers from problem to problem.
type Groups struct {
	List   []Group // in the order of their first pieces
	Bounds Rect    // round all the pieces, the passenger too

	merged      bool // Merge has run since the last Sort
	ranks       map[moverKey]int
	keys, spare []key
}

type moverKey struct {
	kind  Kind
	class uint8
	speed int32 // 0 except under the rule of turns
}

// Sort fills in Bounds and List. The groups have no Starts until Merge is called.
func (gs *Groups) Sort(p *Problem) {
	if gs.ranks == nil {
		gs.ranks = map[moverKey]int{}
	}
	clear(gs.ranks)
	gs.List, gs.merged = gs.List[:0], false
	last, g, low, high := moverKey{speed: -1}, (*Group)(nil), Point{math.MaxInt32, math.MaxInt32}, Point{}
	for i := range p.Pieces {
		piece := &p.Pieces[i]
		if key := (moverKey{piece.Kind, piece.Class, piece.Speed * int32(min(p.Points, 1))}); key != last {
			rank, known := gs.ranks[key]
			if !known { // a new group takes over the buffers of the one that last had its rank
				rank = len(gs.List)
				gs.ranks[key], gs.List = rank, slices.Grow(gs.List, 1)[:rank+1]
				gs.List[rank] = Group{Mover: p.Mover(piece), Starts: gs.List[rank].Starts[:0], Pieces: gs.List[rank].Pieces[:0]}
			}
			last, g = key, &gs.List[rank]
		}
		g.Pieces = append(g.Pieces, int32(i))
		low, high = Point{min(low.X, piece.At.X), min(low.Y, piece.At.Y)}, Point{max(high.X, piece.At.X), max(high.Y, piece.At.Y)}
	}
	if gs.Bounds = (Rect{low, RectOf(high).Max}); p.Passenger != nil {
		gs.Bounds = gs.Bounds.Union(RectOf(p.Passenger.At))
	}
}

// A key is a piece packed for sorting. Its square is numbered within Bounds.
type key struct {
	square        uint32
	speed, weight int32
}

const speedBits, squareBits = 30, 26

func (k key) order() uint64 { return uint64(k.square)<<speedBits | uint64(k.speed) }

// Merge fills in the groups' starts, once after each Sort. Bounds must be small enough to search.
func (gs *Groups) Merge(p *Problem) {
	if gs.merged {
		return
	}
	gs.merged = true
	corner, width := gs.Bounds.Min, gs.Bounds.Width()
	for rank := range gs.List {
		g := &gs.List[rank]
		gs.keys, g.Starts = Resize(gs.keys, len(g.Pieces)), slices.Grow(g.Starts, len(g.Pieces))
		for i, index := range g.Pieces {
			piece := &p.Pieces[index]
			square := int(piece.At.Y-corner.Y)*width + int(piece.At.X-corner.X)
			gs.keys[i] = key{uint32(square), piece.Speed, max(piece.Weight, 1)}
		}
		gs.sortKeys()
		last := key{square: math.MaxUint32}
		for _, k := range gs.keys {
			if k.square != last.square {
				g.Squares++
			}
			if k.square != last.square || k.speed != last.speed {
				at := corner.Add(Point{int32(k.square % uint32(width)), int32(k.square / uint32(width))})
				g.Starts = append(g.Starts, Start{At: at, Speed: p.speed(int64(k.speed))})
			}
			g.Starts[len(g.Starts)-1].Weight += int64(k.weight)
			last = k
		}
	}
}

// sortKeys orders the keys by square and then speed. It uses radix sort when there are many.
func (gs *Groups) sortKeys() {
	const digitBits = 10
	if len(gs.keys) < 2<<digitBits {
		slices.SortFunc(gs.keys, func(a, b key) int { return cmp.Compare(a.order(), b.order()) })
		return
	}
	gs.spare = Resize(gs.spare, len(gs.keys))
	differing := uint64(0)
	for _, k := range gs.keys {
		differing |= k.order() ^ gs.keys[0].order()
	}
	for shift := 0; shift < speedBits+squareBits; shift += digitBits {
		if differing>>shift%(1<<digitBits) == 0 {
			continue
		}
		var places [1<<digitBits + 1]int32
		for _, k := range gs.keys {
			places[k.order()>>shift%(1<<digitBits)+1]++
		}
		for digit := range 1 << digitBits {
			places[digit+1] += places[digit]
		}
		for _, k := range gs.keys {
			place := &places[k.order()>>shift%(1<<digitBits)]
			gs.spare[*place] = k
			*place++
		}
		gs.keys, gs.spare = gs.spare, gs.keys
	}
}

// Resize returns a buffer of length n. It reuses the old buffer if that has room, and does not clear it.
func Resize[T any](buffer []T, n int) []T {
	if n > cap(buffer) {
		buffer = make([]T, n)
		adviseHugePages(buffer)
	}
	return buffer[:n]
}
