package mistake

import (
	"image"
	"slices"

	"example.com/muster"
)

// unreachable is the cost of what cannot be done. A thousand of them fit in 32 bits.
const unreachable = 1 << 20

// A solver answers one of a judge's cases under any rules. It keeps the knights'
// searches, which most rules share.
type solver struct {
	muster.Problem
	searches map[rules]map[muster.Piece][]int // keyed by just the rules that affect a search
}

func newSolver(p muster.Problem) solver { return solver{p, map[rules]map[muster.Piece][]int{}} }

func (r rules) solve(p muster.Problem) Answer { return newSolver(p).solve(r) }

// solve tries every meeting square.
func (s solver) solve(r rules) Answer {
	p := s.Problem
	pieces, knights := p.Pieces, p.Pieces
	hasKing := pieces[0].Passenger
	if hasKing {
		pieces = byRank(p)
		knights = pieces[1:]
	}
	key := rules{flags: r.flags & knightFlags, order: r.order}
	if s.searches[key] == nil {
		s.searches[key] = map[muster.Piece][]int{}
	}
	b := newBoard(p.Board.Width(), p.Board.Height(), r, s.searches[key])
	switch {
	case slices.ContainsFunc(pieces, func(piece muster.Piece) bool { return !b.contains(piece.At) }):
		return Unknown
	case len(knights) == 0 && r.has(needsKnight):
		return NoNumber
	case len(knights) == 0 && r.has(miscountsAlone):
		return AnyNumber
	}
	totals, limit := b.totals(knights), unreachable
	if r.infinity != 0 {
		limit = int(r.infinity)
	}
	best := limit
	for _, meet := range b.meetingSquares(pieces, totals) {
		cost := totals[meet]
		if hasKing && cost < best {
			cost += b.kingsCost(pieces[0].At, knights, meet)
		}
		best = min(best, cost)
	}
	switch {
	case best == limit && (hasKing || r.has(printsSentinel)): // no program expects Camelot to be impossible
		return Junk
	case best == limit:
		return Impossible
	case best < 0 || best >= unreachable:
		return Overflowed
	}
	return Answer(best)
}

// byRank counts the pieces' rows from the bottom, as a program that reads Camelot's squares does. That
// changes the answer if the program also gets the board's height wrong.
func byRank(p muster.Problem) []muster.Piece {
	pieces := slices.Clone(p.Pieces)
	for i := range pieces {
		pieces[i].At.Y = p.Board.Height() - 1 - pieces[i].At.Y
	}
	return pieces
}

// totals returns the knights' moves to each square.
func (b *board) totals(knights []muster.Piece) []int {
	totals := make([]int, b.width*b.height)
	for _, knight := range knights {
		for meet, moves := range b.moves(knight) {
			switch {
			case moves == unreachable && b.has(skipsStranded):
			case moves == unreachable && b.infinity != 0:
				totals[meet] = int(int32(totals[meet]) + b.infinity)
			default:
				totals[meet] = int(int32(totals[meet]) + int32(moves))
			}
		}
	}
	return totals
}

// meetingSquares returns them cheapest first, so that few need the king priced.
func (b *board) meetingSquares(pieces []muster.Piece, totals []int) (squares []int) {
	centre := b.centroid(pieces)
	for square := range totals {
		switch {
		case b.has(nearCentroid) && b.walk(centre, square, false) > b.radius:
		case b.has(occupiedOnly) && !slices.ContainsFunc(pieces, func(p muster.Piece) bool { return b.index(p.At) == square }):
		default:
			squares = append(squares, square)
		}
	}
	slices.SortFunc(squares, func(s, t int) int { return totals[s] - totals[t] })
	return squares
}

func (b *board) centroid(pieces []muster.Piece) (centre muster.Square) {
	if b.has(centroidOfKnights) && pieces[0].Passenger && len(pieces) > 1 {
		pieces = pieces[1:]
	}
	n := len(pieces)
	if b.has(centroidRounded) {
		centre = muster.Square{X: n / 2, Y: n / 2}
	}
	for _, p := range pieces {
		centre.X, centre.Y = centre.X+p.At.X, centre.Y+p.At.Y
	}
	return muster.Square{X: centre.X / n, Y: centre.Y / n}
}

// kingsCost returns how much it adds to the knights' total to bring the king to meet.
func (b *board) kingsCost(king muster.Square, knights []muster.Piece, meet int) int {
	cost := b.walk(king, meet, b.has(straightAlone))
	if b.has(neverRides) || len(knights) == 0 {
		return cost
	}
	if b.has(mustRide) {
		cost = unreachable
	}
	if b.has(nearestCarries) {
		knights = []muster.Piece{slices.MinFunc(knights, func(k, l muster.Piece) int {
			return b.moves(k)[b.index(king)] - b.moves(l)[b.index(king)]
		})}
	}
	for _, knight := range knights {
		if carrying := b.carry(king, knight, meet); carrying < unreachable {
			cost = min(cost, carrying-b.moves(knight)[meet])
		}
	}
	return cost
}

// carry returns the moves of the king and a knight together, if that knight carries the king to meet.
func (b *board) carry(king muster.Square, knight muster.Piece, meet int) int {
	if b.has(relaxesOnce) {
		return b.carryInOnePass(king, knight)[meet]
	}
	fromStart, toMeet, cost := b.moves(knight), b.moves(muster.Piece{At: b.square(meet)}), unreachable
	for pickup := range fromStart {
		if moves := fromStart[pickup] + toMeet[pickup]; moves < cost {
			cost = min(cost, moves+b.walkToRide(king, pickup))
		}
	}
	return cost
}

// carryInOnePass returns carry for every square, as a mistaken program finds it: by relaxing each square
// just once, in the order of the knight's own search.
func (b *board) carryInOnePass(king muster.Square, knight muster.Piece) []int {
	if costs, ok := b.carrying[knight]; ok {
		return costs
	}
	jumps, order := b.search(knight.At, 1)
	costs, found := make([]int, len(jumps)), make([]bool, len(jumps))
	for square := range costs {
		costs[square] = jumps[square] + b.walkToRide(king, square)
	}
	for _, from := range order {
		for to := range b.neighbours(from, 1) {
			if !(b.has(outwardOnly) && jumps[to] < jumps[from] || b.has(firstFindsIt) && found[to]) {
				costs[to], found[to] = min(costs[to], costs[from]+1), true
			}
		}
	}
	b.carrying[knight] = costs
	return costs
}

// walkToRide returns the king's steps to a square on which he is to board.
func (b *board) walkToRide(king muster.Square, pickup int) int {
	if s := b.square(pickup); !b.window.Empty() && !image.Pt(s.X-king.X, s.Y-king.Y).In(b.window) {
		return unreachable
	}
	return b.walk(king, pickup, b.has(straightToRide))
}

func (b *board) walk(king muster.Square, to int, noDiagonals bool) int {
	across, down := b.offsets(king, to)
	if noDiagonals {
		return across + down
	}
	return max(across, down)
}
