package landmark

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/engine/survey"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// A bound that is too high spoils an answer only now and then, so the oracle alone
// could miss it. Here every bound meets the exact total of every candidate.
func TestNoBoundPassesTheTotal(t *testing.T) {
	for seed := range uint64(12) {
		n := newCrowd(t, rand.New(rand.NewPCG(seed, 7)))
		c := n.crowds[0]
		totals := make([]int64, len(n.at))
		for i := range totals {
			priced, err := n.price(0, i)
			if totals[i] = priced.Cost; err != nil {
				t.Fatal(err)
			}
			if i%40 == 0 {
				c.remember(priced.marks[0], false)
			}
		}
		for pivot := range n.at {
			own := proof{landmarks: c.landmarks}
			own.begin(c, pivot)
			own.takeUpTo(3)
			own.takeUpTo(mostLandmarks)
			bound, shared := total(c.weights, own.jumps), make([]int64, len(n.at))
			c.estimate(nil, pivot, &n.scratch[0]).addTo(shared, 0)
			if shared[pivot] != bound || pivot%40 == 0 && bound != totals[pivot] {
				t.Fatalf("seed %d, %v: its own bound is %d, the shared one %d, the total %d", seed, n.at[pivot], bound, shared[pivot], totals[pivot])
			}
			for i := range shared {
				if shared[i] > totals[i] {
					t.Fatalf("seed %d: %v costs %d, but is bounded by %d", seed, n.at[i], totals[i], shared[i])
				}
			}
		}
	}
}

// newCrowd returns a narrower for kings of several speeds among a few walls.
func newCrowd(t *testing.T, random *rand.Rand) *narrower {
	p := &grid.Problem{Board: &grid.Board{W: 10 + random.IntN(20), H: 10 + random.IntN(10)}}
	for cell := range p.Board.Cells() {
		if random.IntN(8) == 0 {
			p.Board.AddWall(cell)
			continue
		}
		for random.IntN(3) == 0 {
			p.Pieces = append(p.Pieces, grid.Piece{At: p.Board.Point(cell), Kind: grid.King, Speed: []int32{1, 1, 2, 3, 7, 64}[random.IntN(6)]})
		}
	}
	surveyor, c := survey.New(workers.New(t.Context(), 1, nil), p, survey.Fastest)
	n := &narrower{Task: Task{Problem: p, Surveyor: surveyor, Crowds: grid.ByKind(p.Squads()), Costs: p.Allowed()}, crew: c, scratch: make([]scratch, 1)}
	n.list(p.Board, n.Costs)
	if n.gather() != nil || n.spreadLandmarks(5) != nil || len(n.at) == 0 {
		t.Fatal("the kings cannot meet")
	}
	return n
}

func TestLiftEitherSideOfEveryVector(t *testing.T) {
	defer func(level simd.Level) { simd.Active = level }(simd.Active)
	random := rand.New(rand.NewPCG(3, 3))
	draw := func() uint16 { return []uint16{0, 65535, 32768, uint16(random.Uint32())}[random.IntN(4)] }
	for _, simd.Active = range simd.Levels() {
		for length := range 100 {
			bounds, toSquad, toSquare := make([]uint16, length+1), make([]uint16, length+1), draw()
			for i := range bounds {
				bounds[i], toSquad[i] = draw(), draw()
			}
			want := slices.Clone(bounds)
			for i, distance := range toSquad[:length] {
				want[i] = max(want[i], max(distance, toSquare)-min(distance, toSquare))
			}
			if lift(bounds[:length], toSquad, toSquare); !slices.Equal(bounds, want) {
				t.Fatalf("%v gives %v, want %v", simd.Active, bounds, want)
			}
		}
	}
}
