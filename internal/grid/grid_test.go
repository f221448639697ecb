package grid

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// boardOf returns a board of one class, given its costs by row.
func boardOf(t *testing.T, terrain Terrain, rows ...[]float64) *Board {
	t.Helper()
	b := &Board{W: len(rows[0]), H: len(rows)}
	terrain.Classes, terrain.Scale, terrain.Diagonal = 1, cmp.Or(terrain.Scale, 1), cmp.Or(terrain.Diagonal, 1)
	if fault := b.SetTerrain(terrain, func(at Point, costs []float64) { costs[0] = rows[at.Y][at.X] }); fault != nil {
		t.Fatal(fault)
	}
	return b
}

func TestUnitsOfOneSquare(t *testing.T) {
	const choose = -1
	for name, c := range map[string]struct {
		cost     float64
		terrain  Terrain
		decimals int
		want     [Lengths]int64
	}{
		"whole":                 {7, Terrain{Diagonal: 2, Decimals: choose}, 0, [...]int64{7, 7, 14}},
		"a tie goes up":         {1.005, Terrain{Decimals: 2}, 2, [...]int64{101, 101, 101}},
		"half of each end":      {3, Terrain{Mean: true, Diagonal: math.Sqrt2, Decimals: choose}, 3, [...]int64{1500, 1500, 2121}},
		"oblong":                {2, Terrain{Sizes: []Size{{3, 4}}, Diagonal: math.Sqrt2, Decimals: choose}, 0, [...]int64{6, 8, 10}},
		"the short side counts": {1, Terrain{Sizes: []Size{{2000, 9}}, Diagonal: math.Sqrt2, Decimals: choose}, 3, [...]int64{2e6, 9000, 2_000_020}},
		"minutes a metre":       {0.0005, Terrain{Sizes: []Size{{880, 922}}, Diagonal: math.Sqrt2, Decimals: choose}, 4, [...]int64{4400, 4610, 6373}},
		"just within 31 bits":   {1<<31 - 2, Terrain{}, 0, [...]int64{1<<31 - 2, 1<<31 - 2, 1<<31 - 2}},
		"past 31 bits":          {1<<31 - 1, Terrain{Diagonal: 1.5}, 0, [...]int64{1<<31 - 1, 1<<31 - 1, 3_221_225_471}},
	} {
		b := boardOf(t, c.terrain, []float64{c.cost})
		for l, want := range c.want {
			var short [1]int32
			b.ReadUnits(Point{}, 0, Length(l), short[:])
			if got := b.Units(Point{}, 0, Length(l)); got != want || int64(short[0]) != min(want, math.MaxInt32) || b.Terrain.Decimals != c.decimals {
				t.Errorf("%s: length %d has %d units, read as %d, at %d decimals; want %d at %d", name, l, got, short[0], b.Terrain.Decimals, want, c.decimals)
			}
		}
	}
}

func TestEachEndOfAStepHasItsOwnRowsLength(t *testing.T) {
	b := boardOf(t, Terrain{Sizes: []Size{{6, 8}, {10, 24}}, Diagonal: math.Sqrt2, Mean: true}, []float64{1, 1}, []float64{1, 1})
	changed, fault := b.Change([]Point{{1, 1}}, func(_ Point, costs []float64) { costs[0] = 2 })
	if fault != nil {
		t.Fatal(fault)
	}
	for board, want := range map[*Board]map[Point]int64{b: {{1, 0}: 6, {0, 1}: 4 + 12, {1, 1}: 5 + 13}, &changed: {{1, 0}: 6, {0, 1}: 4 + 12, {1, 1}: 5 + 26}} {
		m := Mover{Board: board, Kind: King}
		for _, s := range m.AppendSteps(nil, Point{}) {
			if m.Open(s.Point) && m.Cost(Point{}, s.Point, s) != want[s.Point] {
				t.Errorf("the step %v costs %d, want %d", s.Point, m.Cost(Point{}, s.Point, s), want[s.Point])
			}
		}
	}
}

func TestALargeBoardTakesCheaperJumps(t *testing.T) {
	for cost, want := range map[float64]bool{1 << 45: true, 1<<45 + 1: false} {
		b := &Board{W: 256, H: 256}
		fault := b.SetTerrain(Terrain{Classes: 1, Diagonal: 1, Scale: 1}, func(_ Point, costs []float64) { costs[0] = cost })
		if (fault == nil) != want {
			t.Errorf("a cost of %v gave %v", cost, fault)
		}
	}
}

func TestTimeAndReach(t *testing.T) {
	for _, c := range []struct {
		speed                 Speed
		distance, time, reach int64
	}{
		{Speed{1, 1}, 7, 7, 7},
		{Speed{3, 1}, 7, 3, 9},
		{Speed{310, 1000}, 100, 323, 100},
		{Speed{999_999_999, 1000}, 1 << 61, 2_305_843_011_520, 2_305_843_009_214_156_988},
		{Speed{3, 1}, Never, Never, Never},
	} {
		if time := Time(c.distance, c.speed); time != c.time || c.speed.Reach(time) != c.reach {
			t.Errorf("%d at %v takes %d, which reaches %d; want %d and %d", c.distance, c.speed, time, c.speed.Reach(time), c.time, c.reach)
		}
	}
	if got := Time(1<<61, Speed{1, 1000}); got != TooLarge {
		t.Errorf("a time past 64 bits is %d", got)
	}
}

func TestMergeEitherSideOfTheRadixSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, count := range []int{1, 2047, 2048, 9000} {
		p := Problem{Board: boardOf(t, Terrain{}, []float64{1})} // only so that speeds count thousandths
		want, squares := map[Start]int64{}, map[Point]bool{}
		for range count {
			piece := Piece{At: Point{random.Int32N(20) * 400, random.Int32N(20) * 400}, Speed: []int32{1, 1000, 2500, 1e9}[random.IntN(4)], Weight: 1 + random.Int32N(1e9)}
			p.Pieces, squares[piece.At] = append(p.Pieces, piece), true
			want[Start{At: piece.At, Speed: p.Speed(&piece)}] += int64(piece.Weight)
		}
		var groups Groups
		groups.Sort(&p)
		groups.Merge(&p)
		g := groups.List[0]
		inOrder := slices.IsSortedFunc(g.Starts, func(a, b Start) int {
			return cmp.Or(cmp.Compare(a.At.Y, b.At.Y), cmp.Compare(a.At.X, b.At.X), cmp.Compare(a.Speed.Float(), b.Speed.Float()))
		})
		wrong := slices.ContainsFunc(g.Starts, func(s Start) bool { return want[Start{At: s.At, Speed: s.Speed}] != s.Weight })
		if !inOrder || wrong || len(g.Starts) != len(want) || g.Squares != len(squares) {
			t.Errorf("%d pieces: in order %v, a wrong weight %v, %d starts on %d squares; want %d on %d", count, inOrder, wrong, len(g.Starts), g.Squares, len(want), len(squares))
		}
	}
}

func TestAMoverNeedsExactlyItsRules(t *testing.T) {
	plain, priced := &Board{W: 2, H: 1}, boardOf(t, Terrain{}, []float64{1, 2})
	for needs, m := range map[Rules]Mover{
		Leaps:                  {Board: plain},
		Slides | Corners:       {Board: plain, Kind: KindOf(Shape{1, 1, true}), NoCornerCutting: true},
		Leaps | Slides:         {Board: plain, Kind: KindOf(Shape{1, 1, true}, Shape{1, 2, false})},
		Leaps | Hexes:          {Board: &Board{W: 2, H: 1, Layout: OddR}, Kind: Wazir},
		Leaps | Prices | Turns: {Board: priced, Points: 2},
	} {
		for known := range 2 * Turns {
			if want := needs&^known == 0; m.NeedsOnly(known) != want {
				t.Errorf("a mover that needs %06b, given %06b: got %v", needs, known, !want)
			}
		}
	}
}
