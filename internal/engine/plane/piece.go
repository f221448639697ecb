package plane

import "example.com/muster/internal/grid"

const maxSpeed = 64

// Pieces with the same kindSpeed have the same formula, and are called a group.
type kindSpeed struct {
	kind  kind
	speed uint8
}

func kindSpeedOf(p grid.Piece) kindSpeed { return kindSpeed{kindOf(p.Kind), uint8(p.Speed)} }

// jumps returns the most jumps in so many moves.
func (g kindSpeed) jumps(moves int32) int32 { return moves * int32(g.speed) }

// period returns the distance along a sector's normal after which the rounding repeats.
// That is two moves, since two always bring a knight back to its colour.
func (g kindSpeed) period(s sector) int32 { return g.jumps(2) * strides[g.kind][s] }

// A piece stands for count pieces of one kind and speed on one square. It must have at most four fields,
// or the compiler will not keep it in registers.
type piece struct {
	at    grid.Point
	count int32
	kindSpeed
	group uint8 // an index of the problem's groups
}

// sectorOf returns a sector of the piece that holds q, edges included.
func (p piece) sectorOf(q grid.Point) sector { return p.kind.sector(q.X-p.at.X, q.Y-p.at.Y) }

// convert returns the pieces in this package's terms, and the groups among them.
func convert(given []grid.Piece) (pieces []piece, groups []kindSpeed) {
	var seen [kinds][maxSpeed + 1]uint8 // an index plus one
	pieces = make([]piece, len(given))
	for i, p := range given {
		g := kindSpeedOf(p)
		group := &seen[g.kind][g.speed]
		if *group == 0 {
			groups = append(groups, g)
			*group = uint8(len(groups))
		}
		pieces[i] = piece{at: p.At, count: 1, kindSpeed: g, group: *group - 1}
	}
	return pieces, groups
}

// totalAt returns the moves that the pieces make to reach q.
func totalAt(board *grid.Board, pieces []piece, q grid.Point) (total int64) {
	for _, p := range pieces {
		total += int64(p.count) * int64(grid.Moves(board.Distance(gridKinds[p.kind], p.at, q), int32(p.speed)))
	}
	return total
}
