package grid

import "slices"

// A Squad is all the pieces of a problem that are alike in square, kind and speed.
type Squad struct {
	Piece
	Count int32
}

// Squads merges the problem's equal pieces, on a board small enough to search.
// They come ordered by kind (as first met), then by cell, then by speed.
func (p *Problem) Squads() []Squad {
	const speedBits, cellBits = 7, 26
	var kinds []Kind
	ranks := map[Kind]uint64{}
	keys := make([]uint64, len(p.Pieces))
	for i, piece := range p.Pieces {
		rank, known := ranks[piece.Kind]
		if !known {
			rank = uint64(len(kinds))
			ranks[piece.Kind], kinds = rank, append(kinds, piece.Kind)
		}
		keys[i] = (rank<<cellBits|uint64(p.Board.Cell(piece.At)))<<speedBits | uint64(piece.Speed)
	}
	slices.Sort(keys)

	var squads []Squad
	for i, key := range keys {
		if i == 0 || key != keys[i-1] {
			at := p.Board.Point(int(key >> speedBits & (1<<cellBits - 1)))
			squads = append(squads, Squad{Piece: Piece{at, kinds[key>>(speedBits+cellBits)], int32(key & (1<<speedBits - 1))}})
		}
		squads[len(squads)-1].Count++
	}
	return squads
}

// ByKind cuts ordered squads into runs of one kind.
func ByKind(squads []Squad) [][]Squad {
	return runs(squads, func(a, b *Squad) bool { return a.Kind == b.Kind })
}

// ByStack cuts ordered squads into runs of one kind on one square, which one
// search serves.
func ByStack(squads []Squad) [][]Squad {
	return runs(squads, func(a, b *Squad) bool { return a.Kind == b.Kind && a.At == b.At })
}

// ByClass regroups ordered squads into runs of one kind and speed.
func ByClass(squads []Squad) [][]Squad {
	squads = slices.Clone(squads)
	for _, kindred := range ByKind(squads) {
		slices.SortStableFunc(kindred, func(a, b Squad) int { return int(a.Speed - b.Speed) })
	}
	return runs(squads, func(a, b *Squad) bool { return a.Kind == b.Kind && a.Speed == b.Speed })
}

// Squares returns where each of the squads stands.
func Squares(squads []Squad) []Point {
	points := make([]Point, len(squads))
	for i := range squads {
		points[i] = squads[i].At
	}
	return points
}

func runs(squads []Squad, alike func(a, b *Squad) bool) [][]Squad {
	var all [][]Squad
	for start, end := 0, 1; start < len(squads); end++ {
		if end == len(squads) || !alike(&squads[start], &squads[end]) {
			all, start = append(all, squads[start:end:end]), end
		}
	}
	return all
}
