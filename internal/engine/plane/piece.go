package plane

import "example.com/muster/internal/grid"

const maxSpeed = 64

// A gait is a kind at a speed.
type gait struct {
	kind  kind
	speed int32
}

// period returns the height after which the rounding in a sector repeats: that
// of two moves, since two always restore a knight's colour.
func (g gait) period(s sector) int32 { return 2 * g.speed * strides[g.kind][s] }

// A piece stands for count pieces of one gait on one square.
type piece struct {
	at    grid.Point
	count int32
	kind  kind
	speed uint8
	class uint8 // the index of its gait among the problem's
}

func (p piece) gait() gait { return gait{p.kind, int32(p.speed)} }

// enlist returns the pieces in this package's terms, and the gaits among them.
func enlist(given []grid.Piece) (pieces []piece, gaits []gait) {
	var seen [kinds][maxSpeed + 1]uint8 // a class plus one
	pieces = make([]piece, len(given))
	for i, p := range given {
		k := kindOf(p.Kind)
		if seen[k][p.Speed] == 0 {
			gaits = append(gaits, gait{k, p.Speed})
			seen[k][p.Speed] = uint8(len(gaits))
		}
		pieces[i] = piece{at: p.At, count: 1, kind: k, speed: uint8(p.Speed), class: seen[k][p.Speed] - 1}
	}
	return pieces, gaits
}

// totalAt returns the moves that the pieces make to reach q.
func totalAt(board *grid.Board, pieces []piece, q grid.Point) (total int64) {
	named := [kinds]grid.Kind{knight: grid.Knight, king: grid.King, wazir: grid.Wazir}
	for _, p := range pieces {
		total += int64(p.count) * int64(grid.Moves(board.Distance(named[p.kind], p.at, q), int32(p.speed)))
	}
	return total
}
