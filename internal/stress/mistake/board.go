package mistake

import (
	"cmp"
	"iter"
	"slices"

	"example.com/muster"
)

// A board measures distances by its rules. It numbers squares in reading order.
type board struct {
	rules
	width, height int
	known         map[muster.Piece][]int // the results of moves
	carrying      map[muster.Piece][]int // the results of carryInOnePass
}

func newBoard(width, height int, r rules, known map[muster.Piece][]int) *board {
	if r.has(swapsSides) {
		width, height = height, width
	}
	r.order = cmp.Or(r.order, &clockwise)
	return &board{r, width, height, known, map[muster.Piece][]int{}}
}

func (b *board) index(s muster.Square) int  { return s.Y*b.width + s.X }
func (b *board) square(i int) muster.Square { return muster.Square{X: i % b.width, Y: i / b.width} }

func (b *board) contains(s muster.Square) bool {
	return s.X >= 0 && s.X < b.width && s.Y >= 0 && s.Y < b.height
}

// offsets returns how many columns and rows lie between two squares.
func (b *board) offsets(from muster.Square, to int) (across, down int) {
	s := b.square(to)
	return max(s.X-from.X, from.X-s.X), max(s.Y-from.Y, from.Y-s.Y)
}

// neighbours yields the squares that are one jump away.
func (b *board) neighbours(from int) iter.Seq[int] {
	return func(yield func(int) bool) {
		s := b.square(from)
		for _, jump := range b.order {
			if to := (muster.Square{X: s.X + jump.X, Y: s.Y + jump.Y}); b.contains(to) && !yield(b.index(to)) {
				return
			}
		}
	}
}

// moves returns a knight's moves to every square.
func (b *board) moves(knight muster.Piece) []int {
	if moves, ok := b.known[knight]; ok {
		return moves
	}
	speed := max(knight.Speed, 1)
	var moves []int
	switch {
	case b.has(straightJumps):
		moves, _ = b.search(knight.At, speed)
	case b.has(blockedBySeen):
		moves = b.searchUnseen(knight.At, speed)
	default:
		moves, _ = b.search(knight.At, 1)
		for square, jumps := range moves {
			if b.has(openPlane) {
				jumps = onOpenPlane(b.offsets(knight.At, square))
			}
			switch {
			case jumps == unreachable:
			case b.has(allJumps):
				moves[square] = wholeMoves(jumps, speed)
			case b.has(roundsDown):
				moves[square] = jumps / speed
			default:
				moves[square] = (jumps + speed - 1) / speed
			}
		}
	}
	b.known[knight] = moves
	return moves
}

// begin returns the moves and the queue with which a breadth-first search starts.
func (b *board) begin(start muster.Square) (moves, queue []int) {
	moves = slices.Repeat([]int{unreachable}, b.width*b.height)
	moves[b.index(start)] = 0
	return moves, append(make([]int, 0, len(moves)), b.index(start))
}

// search counts moves that each repeat one knight's jump up to reach times. It
// also returns the squares in the order in which it found them.
func (b *board) search(start muster.Square, reach int) (moves, queue []int) {
	moves, queue = b.begin(start)
	for i := 0; i < len(queue); i++ {
		from := b.square(queue[i])
		for _, jump := range b.order {
			for n := 1; n <= reach; n++ {
				if to := (muster.Square{X: from.X + n*jump.X, Y: from.Y + n*jump.Y}); b.contains(to) && moves[b.index(to)] == unreachable {
					moves[b.index(to)] = moves[queue[i]] + 1
					queue = append(queue, b.index(to))
				}
			}
		}
	}
	return moves, queue
}

// searchUnseen counts moves of up to speed jumps that land only on squares not yet seen.
func (b *board) searchUnseen(start muster.Square, speed int) []int {
	moves, queue := b.begin(start)
	var extend func(froms []int, jumpsLeft, cost int)
	extend = func(froms []int, jumpsLeft, cost int) {
		if jumpsLeft == 0 {
			return
		}
		seen := len(queue)
		for _, from := range froms {
			for to := range b.neighbours(from) {
				if moves[to] == unreachable {
					moves[to], queue = cost, append(queue, to)
					if b.has(depthFirst) {
						extend(queue[len(queue)-1:], jumpsLeft-1, cost)
					}
				}
			}
		}
		if !b.has(depthFirst) {
			extend(queue[seen:], jumpsLeft-1, cost)
		}
	}
	for i := 0; i < len(queue); i++ {
		extend(queue[i:i+1], speed, moves[queue[i]]+1)
	}
	return moves
}

// wholeMoves returns the fewest moves of exactly speed jumps to a square that many
// jumps away. Jumps can be wasted only in pairs, there and back.
func wholeMoves(jumps, speed int) int {
	least := (jumps + speed - 1) / speed
	for moves := least; moves <= least+1; moves++ {
		if (moves*speed-jumps)%2 == 0 {
			return moves
		}
	}
	return unreachable
}

// onOpenPlane returns a knight's jumps over those offsets on a board without edges.
func onOpenPlane(across, down int) int {
	long, short := max(across, down), min(across, down)
	switch {
	case long == 1 && short == 0:
		return 3
	case long == 2 && short == 2:
		return 4
	}
	jumps := max((long+1)/2, (long+short+2)/3)
	return jumps + (jumps+long+short)%2
}
