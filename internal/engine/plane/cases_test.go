package plane

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

const maxSide = 1 << 22

var allKinds = []grid.Kind{grid.Knight, grid.King, grid.Wazir}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 7)) }

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func pt(x, y int32) grid.Point { return grid.Point{X: x, Y: y} }

func anywhere(r *rand.Rand, b *grid.Board) grid.Point {
	return pt(r.Int32N(int32(b.W)), r.Int32N(int32(b.H)))
}

func along(from, step grid.Point, times int32) grid.Point {
	return from.Add(pt(step.X*times, step.Y*times))
}

func solve(t testing.TB, p *grid.Problem, threads int) grid.Answer {
	t.Helper()
	answer, err := Solve(workers.New(context.Background(), threads, nil), p)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// price is the cost of one square, straight from the formula.
func price(p *grid.Problem, q grid.Point) (cost int64) {
	for _, piece := range p.Pieces {
		cost = p.Combine(cost, int64(grid.Moves(p.Board.Distance(piece.Kind, piece.At, q), piece.Speed)))
	}
	return cost
}

// bestIn prices every square of a box.
func bestIn(p *grid.Problem, b box) grid.Answer {
	best := grid.Impossible
	for y := b.min.Y; y <= b.max.Y; y++ {
		for x := b.min.X; x <= b.max.X; x++ {
			if cost := price(p, pt(x, y)); cost < best.Cost {
				best = grid.Answer{Cost: cost, At: pt(x, y)}
			}
		}
	}
	return best
}

func bruteForce(p *grid.Problem) grid.Answer {
	if len(p.MeetAt) == 0 {
		return bestIn(p, wholeBoard(p.Board))
	}
	best := grid.Impossible
	for _, q := range p.MeetAt {
		if cost := price(p, q); cost < best.Cost {
			best = grid.Answer{Cost: cost, At: q}
		}
	}
	return best
}

// layouts place a piece, given a square and a step that are fixed for a problem.
// A square off the board is drawn again.
var layouts = []func(r *rand.Rand, b *grid.Board, anchor, step grid.Point) grid.Point{
	func(r *rand.Rand, b *grid.Board, _, _ grid.Point) grid.Point { return anywhere(r, b) },
	onLine,
	func(r *rand.Rand, b *grid.Board, anchor, step grid.Point) grid.Point { // beside a line
		return onLine(r, b, anchor, step).Add(pt(r.Int32N(3), r.Int32N(3)))
	},
	func(r *rand.Rand, b *grid.Board, _, _ grid.Point) grid.Point { // in a camp at a corner or mid-edge
		camp := func(side int32) int32 { return r.Int32N(3)*(side-side/50-1)/2 + r.Int32N(side/50+1) }
		return pt(camp(int32(b.W)), camp(int32(b.H)))
	},
	func(r *rand.Rand, _ *grid.Board, anchor, _ grid.Point) grid.Point { // in a huddle
		return anchor.Add(pt(r.Int32N(5)-2, r.Int32N(5)-2))
	},
	func(r *rand.Rand, b *grid.Board, _, _ grid.Point) grid.Point { // in or beside the corners
		return pt(pick(r, 0, 0, 1, int32(b.W-2), int32(b.W-1)), pick(r, 0, 0, 1, int32(b.H-2), int32(b.H-1)))
	},
}

func onLine(r *rand.Rand, b *grid.Board, anchor, step grid.Point) grid.Point {
	side := int32(max(b.W, b.H))
	steps := r.Int32N(2*side) - side
	for !b.Contains(along(anchor, step, steps)) {
		steps /= 2
	}
	return along(anchor, step, steps)
}

// awkward returns a problem for the total of about n pieces, laid out to make
// plateaus, valleys and detours likely.
func awkward(r *rand.Rand, w, h, n int) *grid.Problem {
	p := &grid.Problem{Board: &grid.Board{W: w, H: h}}
	kinds := pick(r, allKinds, allKinds, allKinds[:1], allKinds[:1], allKinds[:1], allKinds[1:2], allKinds[2:])
	fastest, sameSpeed, mirrored := pick[int32](r, 1, 2, 3, 4, 9, 64), r.IntN(4) == 0, r.IntN(3) == 0
	anchor, step := pick(r, anywhere(r, p.Board), anywhere(r, p.Board), pt(0, 0)), pick(r, directions[:]...)
	usual, rare := pick(r, layouts...), pick(r, layouts...)
	for len(p.Pieces) < n {
		piece := grid.Piece{At: pick(r, usual, usual, usual, usual, rare)(r, p.Board, anchor, step), Kind: pick(r, kinds...), Speed: fastest}
		if !p.Board.Contains(piece.At) {
			continue
		}
		if !sameSpeed {
			piece.Speed = 1 + r.Int32N(fastest)
		}
		p.Pieces = append(p.Pieces, piece)
		if mirrored {
			piece.At = pt(int32(w-1)-piece.At.X, int32(h-1)-piece.At.Y)
			p.Pieces = append(p.Pieces, piece)
		}
	}
	return p
}

// someSquares returns up to n distinct squares in reading order.
func someSquares(r *rand.Rand, b *grid.Board, n int) []grid.Point {
	squares := make([]grid.Point, n)
	for i := range squares {
		squares[i] = anywhere(r, b)
	}
	slices.SortFunc(squares, func(p, q grid.Point) int { return b.Cell(p) - b.Cell(q) })
	return slices.Compact(squares)
}
