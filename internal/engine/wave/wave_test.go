package wave

import (
	"testing"

	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/grid"
)

func layoutOf(b *grid.Board) *Layout {
	l := new(Layout)
	l.Reset(b.Rect(), func(x, y int) uint32 { return uint32(b.OpenRun(grid.Point{X: int32(x), Y: int32(y)}, 0)) })
	return l
}

// On an open board distance is a formula. The values have from 1 to 40 digits.
func TestJoinedWavesEitherSideOfEveryPanel(t *testing.T) {
	defer func(level simd.Level) { simd.Active = level }(simd.Active)
	var s Search
	var joined Numbers
	value := func(jumps int32) int64 { return int64(jumps) << (jumps % 34) }
	for _, simd.Active = range simd.Levels() {
		for i := range 5 * 5 * 2 {
			b, greatest := &grid.Board{W: []int{5, 31, 32, 33, 65}[i%5], H: []int{5, 15, 16, 17, 33}[i/5%5]}, i >= 25
			origins := map[grid.Kind]grid.Point{grid.Knight: {}, grid.King: {X: int32(b.W - 1)}, grid.Wazir: {X: 3, Y: int32(b.H - 1)}}
			l := layoutOf(b)
			joined.ResetToZeros(l)
			for kind, at := range origins {
				if err := s.From(t.Context(), l, &grid.Mover{Board: b, Kind: kind}, []grid.Source{{At: at}}, grid.Never, true, value); err != nil {
					t.Fatal(err)
				}
				joined.Join(&s.Numbers, greatest)
			}
			for cell := range b.Cells() {
				at, want := b.Point(cell), int64(0)
				for kind, origin := range origins {
					want = (&grid.Problem{Makespan: greatest}).Combine(want, value(b.Distance(kind, origin, at)))
				}
				if got := joined.Eight(int(at.X)&^7, int(at.Y))[at.X%8]; got != want {
					t.Fatalf("%v on %d×%d: %v has %d, want %d", simd.Active, b.W, b.H, at, got, want)
				}
			}
		}
	}
}

func TestAWaveInACorridorGivesUpUnlessToldToPersist(t *testing.T) {
	b := &grid.Board{W: 500, H: 20}
	b.SetWalls(func(_, y int32) bool { return y != 9 })
	var s Search
	search := func(bound int64, persist bool) error {
		return s.From(t.Context(), layoutOf(b), &grid.Mover{Board: b, Kind: grid.Wazir}, []grid.Source{{At: grid.Point{Y: 9}, Distance: 2}}, bound, persist, func(jumps int32) int64 { return int64(jumps) })
	}
	if err := search(grid.Never, false); err != ErrThin {
		t.Errorf("got %v", err)
	}
	if err, want := search(404, true), [8]int64{402, 403, 404, -1, -1, -1, -1, -1}; err != nil || s.Eight(400, 9) != want {
		t.Errorf("got %v, %v; want %v", s.Eight(400, 9), err, want)
	}
}
