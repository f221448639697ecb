package plane

import "example.com/muster/internal/grid"

const maxSpeed = 64

// A gait is a kind at a speed.
type gait struct {
	kind  kind
	speed uint8
}

func gaitOf(p grid.Piece) gait { return gait{kindOf(p.Kind), uint8(p.Speed)} }

// jumps returns the most jumps in so many moves.
func (g gait) jumps(moves int32) int32 { return moves * int32(g.speed) }

// period returns the height after which the rounding in a sector repeats: that
// of two moves, since two always restore a knight's colour.
func (g gait) period(s sector) int32 { return g.jumps(2) * strides[g.kind][s] }

// A piece stands for count pieces of one gait on one square. With a fifth field the
// compiler would no longer keep it in registers.
type piece struct {
	at    grid.Point
	count int32
	gait
	class uint8 // the index of its gait among the problem's
}

// sectorOf returns a sector of the piece that holds q, edges included.
func (p piece) sectorOf(q grid.Point) sector { return p.kind.sector(q.X-p.at.X, q.Y-p.at.Y) }

// enlist returns the pieces in this package's terms, and the gaits among them.
func enlist(given []grid.Piece) (pieces []piece, gaits []gait) {
	var seen [kinds][maxSpeed + 1]uint8 // a class plus one
	pieces = make([]piece, len(given))
	for i, p := range given {
		g := gaitOf(p)
		class := &seen[g.kind][g.speed]
		if *class == 0 {
			gaits = append(gaits, g)
			*class = uint8(len(gaits))
		}
		pieces[i] = piece{at: p.At, count: 1, gait: g, class: *class - 1}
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
