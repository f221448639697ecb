package field

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/grid"
)

// plainSearch relaxes every jump that the mover has until nothing changes.
func plainSearch(region grid.Rect, q Query) map[grid.Point]int64 {
	m, found := &q.Mover, map[grid.Point]int64{}
	var queue []grid.Point
	offer := func(at grid.Point, distance int64) {
		if old, ok := found[at]; distance <= q.Bound && distance != grid.Never && (!ok || distance < old) {
			found[at], queue = distance, append(queue, at)
		}
	}
	for _, s := range q.Sources {
		offer(s.At, s.Distance)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, s := range m.AppendSteps(nil, from) {
			for at, more := from, true; more && region.Contains(at.Add(s.Point)); more = s.Slide {
				if _, blocked := m.Blocked(at, s); blocked {
					break
				}
				if at = at.Add(s.Point); q.Inward {
					offer(at, m.Extend(found[from], m.Cost(at, from, s)))
				} else {
					offer(at, m.Extend(found[from], m.Cost(from, at, s)))
				}
			}
		}
	}
	return found
}

func pick[T any](random *rand.Rand, list ...T) T { return list[random.IntN(len(list))] }

// randomMover returns one that a kernel must support. The costs lie either side of what is
// dear, of half the window and of 31 bits.
func randomMover(t *testing.T, random *rand.Rand, kernel Kernels) grid.Mover {
	b := &grid.Board{W: pick(random, 1, 7, 8, 9, 15, 16, 33, 70), H: pick(random, 1, 8, 9, 14, 17, 30)}
	queen, camel := grid.KindOf(grid.Shape{B: 1, Slide: true}, grid.Shape{A: 1, B: 1, Slide: true}), grid.KindOf(grid.Shape{A: 1, B: 3})
	m := grid.Mover{Board: b, Kind: pick(random, grid.King, grid.King, grid.Wazir), NoCornerCutting: random.IntN(2) == 0}
	if kernel == Slides {
		m.Kind = queen
	} else if kernel != Blocks {
		m.Kind = pick(random, m.Kind, grid.Knight, camel)
	}
	walls := pick(random, 0, 5, 25)
	if kernel < Blocks {
		b.SetWalls(func(_, _ int32) bool { return random.IntN(100) < walls })
		return m
	}
	terrain := grid.Terrain{Classes: 1, Scale: 1, Diagonal: pick(random, 1, math.Sqrt2), Mean: random.IntN(2) == 0}
	if m.Kind == grid.Wazir && random.IntN(2) == 0 {
		b.Layout, terrain.Diagonal = pick(random, grid.OddR, grid.EvenR, grid.OddQ, grid.EvenQ), 1
	} else if random.IntN(3) == 0 {
		for y := range b.H {
			terrain.Sizes = append(terrain.Sizes, grid.Size{Width: 1 + float64(y)/32, Height: 1.25})
		}
	}
	costs := pick(random, []float64{2, 3, 9}, []float64{1, 1e3, 1e7, 6e7}, []float64{1e8, 1.8e8}, []float64{1, dearUnits - 1}, []float64{2, 2, 2, dearUnits}, []float64{5, 1 << 31, 1e12})
	if fault := b.SetTerrain(terrain, func(_ grid.Point, cost []float64) {
		if cost[0] = pick(random, costs...); random.IntN(100) < walls {
			cost[0] = math.Inf(1)
		}
	}); fault != nil {
		t.Fatal(fault)
	}
	if kernel == Buckets && b.Layout == grid.Squares {
		m.Kind, m.Points = pick(random, m.Kind, queen), pick(random, 0, 0, 2*int64(costs[1]))
	}
	return m
}

func randomQuery(random *rand.Rand, m grid.Mover, region grid.Rect) Query {
	_, most := m.Board.JumpCosts()
	q := Query{Mover: m, Inward: random.IntN(2) == 0, Bound: pick(random, grid.Never, grid.Never, random.Int64N(12*most+1))}
	for range pick(random, 1, 1, 3, 20) {
		at := region.Min.Add(grid.Point{X: random.Int32N(int32(region.Width())), Y: random.Int32N(int32(region.Height()))})
		if m.Open(at) {
			q.Sources = append(q.Sources, grid.Source{At: at, Distance: pick(random, 0, random.Int64N(9*most+1))})
		}
	}
	return q
}

// One field serves every search, so stale buffers would show.
func TestEveryKernelAgreesWithAPlainSearch(t *testing.T) {
	defer func(level simd.Level) { simd.Active = level }(simd.Active)
	var f Field
	var m grid.Mover
	random := rand.New(rand.NewPCG(2, 2))
	for round := range 1600 {
		if round%2 == 0 {
			f.Forced = pick(random, Wave, Slides, Queue, Blocks, Blocks, Blocks, Buckets)
			m = randomMover(t, random, f.Forced)
			rect := m.Board.Rect()
			rect.Min = pick(random, rect.Min, grid.Point{X: rect.Max.X / 3, Y: rect.Max.Y / 3})
			f.SetRegion(NewRegion(rect, 3))
		} else {
			m.NoCornerCutting = !m.NoCornerCutting
		}
		q := randomQuery(random, m, f.Rect)
		want := plainSearch(f.Rect, q)
		for _, simd.Active = range simd.Levels() {
			f.Ran = 0
			if err := f.Fill(t.Context(), q); err != nil || len(q.Sources) > 0 && f.Ran != f.Forced {
				t.Fatalf("round %d: the kernels %05b ran for %05b, with %v", round, f.Ran, f.Forced, err)
			}
			for first, end := range f.Rows(f.Rect) {
				for cell := first; cell < end; cell++ {
					at := f.Point(cell)
					if distance, ok := want[at]; ok != (f.At(cell) != grid.Never) || ok && (distance != f.At(cell) || !f.Reached().Contains(at)) {
						t.Fatalf("round %d, kernel %05b, %v: %v is at %d, within %v; want %d, %v", round, f.Forced, simd.Active, at, f.At(cell), f.Reached(), distance, ok)
					}
				}
			}
		}
	}
}

// The ceiling is another search's distances, as it is for the squares nearest to one site.
func TestASearchStopsAtItsCeiling(t *testing.T) {
	defer func(level simd.Level) { simd.Active = level }(simd.Active)
	random, spared := rand.New(rand.NewPCG(3, 3)), map[Kernels]int{}
	for round := range 400 {
		var f Field
		m := randomMover(t, random, pick(random, Queue, Blocks, Blocks, Buckets))
		f.SetRegion(NewRegion(m.Board.Rect(), 3))
		q, rival := randomQuery(random, m, f.Rect), randomQuery(random, m, f.Rect)
		rival.Inward, rival.Bound, q.Ceiling = q.Inward, grid.Never, slices.Repeat([]int64{grid.Never}, f.Cells)
		for at, distance := range plainSearch(f.Rect, rival) {
			q.Ceiling[f.Cell(at)] = distance
		}
		for _, simd.Active = range simd.Levels() {
			f.Ran = 0
			if err := f.Fill(t.Context(), q); err != nil {
				t.Fatal(err)
			}
			for at, want := range plainSearch(f.Rect, q) {
				if got := f.Distance(at); got < want || got > want && want < q.Ceiling[f.Cell(at)] {
					t.Fatalf("round %d, kernel %05b, %v: %v is at %d; want %d", round, f.Ran, simd.Active, at, got, want)
				} else if got == grid.Never {
					spared[f.Ran]++
				}
			}
		}
	}
	if spared[Blocks] == 0 || spared[Buckets] == 0 {
		t.Errorf("the squares spared, by kernel, are %v", spared)
	}
}

// stopAfter is a context that ends once it has been asked that many times.
type stopAfter struct {
	context.Context
	looks int
}

func (s *stopAfter) Err() error {
	if s.looks--; s.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestAFieldIsSoundAfterItIsStopped(t *testing.T) {
	for kernel := Wave; kernel <= Buckets; kernel *= 2 {
		f, m := Field{Forced: kernel}, grid.Mover{Board: &grid.Board{W: 500, H: 400}, Kind: grid.King}
		want := int64(499)
		if kernel == Slides {
			m.Kind, want = grid.KindOf(grid.Shape{B: 1, Slide: true}), 2
		}
		f.SetRegion(NewRegion(m.Board.Rect(), 1))
		stopped := f.From(&stopAfter{t.Context(), 1}, m, grid.Point{X: 250, Y: 200})
		if err := f.From(t.Context(), m, grid.Point{}); stopped == nil || err != nil || f.Distance(grid.Point{X: 499, Y: 399}) != want {
			t.Errorf("kernel %05b: %v, and then %d, %v", kernel, stopped, f.Distance(grid.Point{X: 499, Y: 399}), err)
		}
	}
}

func TestBucketsComeInOrderOnEveryLevel(t *testing.T) {
	var b buckets
	random := rand.New(rand.NewPCG(3, 3))
	b.reset(1)
	pushed, taken := []int64{0}, []int64{}
	b.push(item{})
	for items := b.take(); items != nil; items = b.take() {
		for _, it := range items {
			taken = append(taken, it.distance)
			for i := 0; i < 2 && len(pushed) < 5000; i++ {
				pushed = append(pushed, it.distance+random.Int64N(1<<random.IntN(63)))
				b.push(item{distance: pushed[len(pushed)-1]})
			}
		}
	}
	if slices.Sort(pushed); !slices.Equal(taken, pushed) {
		t.Errorf("%d were pushed, and %d taken, in order: %v", len(pushed), len(taken), slices.IsSorted(taken))
	}
}

// The costs put the distances on both sides of 31 bits, and the weights on both sides of 28.
func TestLanesAgreeWithASearchFromEach(t *testing.T) {
	if simd.Active == simd.Portable {
		t.Skip("lanes need vector instructions")
	}
	defer func(level simd.Level) { simd.Active = level }(simd.Active)
	var f, single Field
	random, inLanes, levels := rand.New(rand.NewPCG(4, 4)), map[bool]int{}, simd.Levels()
	for round := range 800 {
		simd.Active = levels[round/2%(len(levels)-1)]
		m := randomMover(t, random, Blocks)
		p, region := grid.Problem{Board: m.Board, Weighted: true, Makespan: round%3 == 0}, NewRegion(m.Board.Rect(), 1)
		f.SetRegion(region)
		single.SetRegion(region)
		var got, want Totals
		got.Reset(region.Allowed(&p, nil), true)
		want.Reset(region.Allowed(&p, nil), true)
		for range 3 {
			var starts []grid.Start
			speed := grid.Speed{Distance: pick[int64](random, 1, 1, 7), Time: 1}
			for range pick(random, 1, 5, laneCount*vectorsPerCell()-7, laneCount*vectorsPerCell()) {
				if at := m.Board.Point(random.IntN(m.Board.Cells())); m.Open(at) {
					starts = append(starts, grid.Start{At: at, Speed: speed, Weight: pick[int64](random, 1, 9, 9, 9, 9, 1<<28-1, 1<<(28+round%2*12))})
					if err := single.Add(t.Context(), &p, m, starts[len(starts)-1:], &want); err != nil {
						t.Fatal(err)
					}
				}
			}
			if len(starts) == 0 {
				continue
			}
			if err := f.AddBatch(t.Context(), &p, m, starts, &got); err != nil || !slices.Equal(got.Costs, want.Costs) {
				t.Fatalf("round %d: %v; got %v, want %v", round, err, got.Costs, want.Costs)
			}
			inLanes[f.top == laneTop]++
		}
	}
	if inLanes[true] < 300 || inLanes[false] < 300 {
		t.Errorf("the batches that ran in lanes, and those that did not, are %v", inLanes)
	}
}
