package plane

import (
	"math/rand/v2"
	"testing"

	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// mirrored returns pairs of fast pieces, each the other's image through one centre or
// across one column. They stand in two camps, or near them.
func mirrored(r *rand.Rand, w, h, pairs int) *grid.Problem {
	p := &grid.Problem{Board: &grid.Board{W: w, H: h}}
	kinds, acrossColumn := pick(r, allKinds, allKinds[:1], allKinds[1:2], allKinds[2:]), r.IntN(4) == 0
	last := pt(int32(w-1-r.IntN(w/4)), int32(h-1-r.IntN(h/2)))
	field := box{max: last}
	camp := field.around(pt(r.Int32N(last.X/4+1), r.Int32N(last.Y+1)), pick[int32](r, 0, 0, 3, 40, last.X))
	for range pairs {
		piece := grid.Piece{At: camp.min.Add(pt(r.Int32N(camp.width()), r.Int32N(camp.height()))), Kind: pick(r, kinds...), Speed: 2 + r.Int32N(maxSpeed-1)}
		image := piece
		if image.At.X = last.X - piece.At.X; !acrossColumn {
			image.At.Y = last.Y - piece.At.Y
		}
		p.Pieces = append(p.Pieces, piece, image)
	}
	return p
}

func TestPlateausAgainstBruteForce(t *testing.T) {
	for _, size := range []struct{ w, h, cases int }{{150, 150, 120}, {9000, 12, 60}, {2600, 700, 4}} {
		for seed := range size.cases * *rounds {
			r := seeded(seed)
			p := mirrored(r, size.w/2+r.IntN(size.w/2), size.h/2+r.IntN(size.h/2), 3+r.IntN(14))
			if got, want := solve(t, p, 1+seed%2), bruteForce(p); got != want {
				t.Fatalf("%v, seed %d: got %v, want %v", size, seed, got, want)
			}
		}
	}
}

// Boxes anywhere on a huge board, bounded in any order and against any incumbent.
func TestAPlateauIsALowerBound(t *testing.T) {
	tight := 0
	for seed := range 100 * *rounds {
		r := seeded(seed)
		p := mirrored(r, 1_000_000, pick(r, 40, 1_000_000), pick(r, 3, 8, 32))
		pieces, groups := convert(p.Pieces)
		s := newSearch(workers.New(t.Context(), 1, nil), p.Board, groups, pieces)
		if s.findMirrorPlateau(); s.plateau.Load() == nil {
			continue
		}
		for range 5 {
			corner := pick(r, anywhere(r, p.Board), box{p.Pieces[0].At, p.Pieces[0].At}.including(p.Pieces[1].At).centre())
			b := wholeBoard(p.Board).around(corner, 2).including(pt(r.Int32N(3000)+max(0, corner.X-3000), corner.Y))
			want := bestIn(p, b).Cost
			got := s.plateau.Load().bound(b, grid.Answer{Cost: want + r.Int64N(9) - 6}).ceil()
			if got > want {
				t.Fatalf("seed %d: %v is bounded by %d, but has a square that costs %d", seed, b, got, want)
			}
			tight += int(bit(got == want))
		}
	}
	if tight < 20 {
		t.Errorf("only %d bounds were tight", tight)
	}
}

// Neither camp can be bettered, and the plateau proves it for the whole board at once.
func TestTwoCampsNeedNoSearch(t *testing.T) {
	for _, kind := range allKinds {
		p := &grid.Problem{Board: &grid.Board{W: maxSide, H: maxSide}}
		for speed := int32(33); speed <= maxSpeed; speed++ {
			p.Pieces = append(p.Pieces, grid.Piece{At: pt(maxSide-1, maxSide/2), Kind: kind, Speed: speed}, grid.Piece{Kind: kind, Speed: speed})
		}
		pieces, groups := convert(p.Pieces)
		s := newSearch(workers.New(t.Context(), 1, nil), p.Board, groups, pieces)
		s.findMirrorPlateau()
		want := grid.Answer{Cost: price(p, pt(0, 0))}
		if bound := s.plateau.Load().bound(wholeBoard(p.Board), s.best()).ceil(); s.best() != want || bound != want.Cost {
			t.Errorf("%v: the best is %v, and the bound %d; want %v", kind, s.best(), bound, want)
		}
	}
}
