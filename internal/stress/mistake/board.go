package mistake

import (
	"cmp"
	"iter"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/grid"
)

// A board measures distances under a mistaken program's rules. It numbers squares in reading order.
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

// neighbours yields the squares that lie from 1 to so many jumps away in a straight line.
func (b *board) neighbours(from, jumps int) iter.Seq[int] {
	return func(yield func(int) bool) {
		s := b.square(from)
		for _, jump := range b.order {
			for n := 1; n <= jumps; n++ {
				if to := (muster.Square{X: s.X + n*jump.X, Y: s.Y + n*jump.Y}); b.contains(to) && !yield(b.index(to)) {
					return
				}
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
	if b.has(straightJumps | blockedBySeen) {
		b.known[knight], _ = b.search(knight.At, speed)
		return b.known[knight]
	}
	moves, _ := b.search(knight.At, 1)
	for square, jumps := range moves {
		if b.has(openPlane) {
			across, down := b.offsets(knight.At, square)
			jumps = int(grid.PlaneDistance(grid.Knight, int32(across), int32(down)))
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
	b.known[knight] = moves
	return moves
}

// search is a breadth-first search that counts moves of up to speed jumps. It also returns the squares in
// the order found. Above speed 1 it is wrong on purpose: a move either goes in a straight line, or passes
// only through squares not yet seen.
func (b *board) search(start muster.Square, speed int) (moves, queue []int) {
	moves, queue = slices.Repeat([]int{unreachable}, b.width*b.height), []int{b.index(start)}
	moves[b.index(start)] = 0
	straight := 1
	if b.has(straightJumps) {
		straight, speed = speed, 1
	}
	var extend func(froms []int, jumpsLeft, cost int)
	extend = func(froms []int, jumpsLeft, cost int) {
		seen := len(queue)
		for _, from := range froms {
			for to := range b.neighbours(from, straight) {
				if moves[to] == unreachable {
					moves[to], queue = cost, append(queue, to)
					if jumpsLeft > 1 && b.has(depthFirst) {
						extend(queue[len(queue)-1:], jumpsLeft-1, cost)
					}
				}
			}
		}
		if jumpsLeft > 1 && !b.has(depthFirst) {
			extend(queue[seen:], jumpsLeft-1, cost)
		}
	}
	for i := 0; i < len(queue); i++ {
		extend(queue[i:i+1], speed, moves[queue[i]]+1)
	}
	return moves, queue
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
