package mistake

import (
	"slices"

	"example.com/muster"
)

// rules says how a solver departs from the game. The zero value is the game itself.
type rules struct {
	window         int  // if not 0, the king boards only in fewer steps than this
	mustRide       bool // he never walks alone, unless there is no knight
	neverRides     bool
	nearestCarries bool // only the first of the knights nearest to him may carry him
	noDiagonals    bool // in his steps

	roundsDown bool
	straight   bool // the jumps of a move all go one way
	allJumps   bool // a move has exactly as many jumps as the speed

	openPlane      bool // knights may jump past the edge
	swapsSides     bool
	skipsStranded  bool
	occupiedOnly   bool
	printsSentinel bool
}

// unreachable is the cost of what cannot be done. A thousand of them fit in 32 bits.
const unreachable = 1 << 20

// solve tries every meeting square of a judge's problem.
func (r rules) solve(p muster.Problem) Answer {
	king := slices.IndexFunc(p.Pieces, func(piece muster.Piece) bool { return piece.Passenger })
	if king >= 0 {
		p.Pieces = byRank(p)
	}
	b := newBoard(p.Board.Width(), p.Board.Height(), r)
	knights := slices.DeleteFunc(slices.Clone(p.Pieces), func(piece muster.Piece) bool { return piece.Passenger })
	if slices.ContainsFunc(p.Pieces, func(piece muster.Piece) bool { return !b.contains(piece.At) }) {
		return Unknown
	}
	totals := make([]int, b.width*b.height)
	for _, knight := range knights {
		for meet, moves := range b.moves(knight) {
			if moves < unreachable || !r.skipsStranded {
				totals[meet] += moves
			}
		}
	}
	best := unreachable
	for _, meet := range b.meetingSquares(p.Pieces, totals) {
		cost := totals[meet]
		if king >= 0 && cost < best {
			cost += b.kingsCost(p.Pieces[king].At, knights, meet)
		}
		best = min(best, cost)
	}
	switch {
	case best < unreachable:
		return Answer(best)
	case king >= 0: // Camelot is never impossible, so programs for it do not expect this
		return Unknown
	case r.printsSentinel:
		return Junk
	}
	return Impossible
}

// byRank counts the pieces' rows from the bottom, as a program that reads Camelot's
// squares does. On a board of the wrong height that is no mere reflection.
func byRank(p muster.Problem) []muster.Piece {
	pieces := slices.Clone(p.Pieces)
	for i := range pieces {
		pieces[i].At.Y = p.Board.Height() - 1 - pieces[i].At.Y
	}
	return pieces
}

// meetingSquares returns them cheapest first, so that few need the king priced.
func (b *board) meetingSquares(pieces []muster.Piece, totals []int) []int {
	var squares []int
	if b.occupiedOnly {
		for _, piece := range pieces {
			squares = append(squares, b.index(piece.At))
		}
	} else {
		for square := range totals {
			squares = append(squares, square)
		}
	}
	slices.SortFunc(squares, func(s, t int) int { return totals[s] - totals[t] })
	return squares
}

// kingsCost returns what it adds to the knights' total to bring the king to meet.
func (b *board) kingsCost(king muster.Square, knights []muster.Piece, meet int) int {
	cost := b.walk(king, meet)
	if b.neverRides || len(knights) == 0 {
		return cost
	}
	if b.mustRide {
		cost = unreachable
	}
	if b.nearestCarries {
		knights = []muster.Piece{slices.MinFunc(knights, func(k, l muster.Piece) int {
			return b.moves(k)[b.index(king)] - b.moves(l)[b.index(king)]
		})}
	}
	toMeet := b.moves(muster.Piece{At: b.square(meet)})
	for _, knight := range knights {
		fromStart := b.moves(knight)
		for pickup := range fromStart {
			if fromStart[pickup] == unreachable || toMeet[pickup] == unreachable {
				continue
			}
			if steps := b.walk(king, pickup); b.window == 0 || steps < b.window {
				cost = min(cost, steps+fromStart[pickup]+toMeet[pickup]-fromStart[meet])
			}
		}
	}
	return cost
}
