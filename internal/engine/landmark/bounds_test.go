package landmark

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/rank"
	"example.com/muster/internal/engine/simd"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// newTask returns two crowds of several speeds and weights, too many to be a cluster each.
// The seed picks the ground: plain, small costs, turns, or distances past 32 bits.
func newTask(t *testing.T, seed uint64) *task.Task {
	random := rand.New(rand.NewPCG(seed, 7))
	p := grid.Problem{Board: &grid.Board{W: 40 + random.IntN(12), H: 36 + random.IntN(12)}, Weighted: true}
	if ground := seed % 4; ground == 0 {
		p.Board.SetWalls(func(_, _ int32) bool { return seed%8 == 0 && random.IntN(30) == 0 })
	} else {
		scale := []float64{1, 1, 1, 2e12}[ground]
		fault := p.Board.SetTerrain(grid.Terrain{Classes: 1, Diagonal: 1.5, Scale: scale, Mean: seed%3 == 0}, func(_ grid.Point, costs []float64) {
			if costs[0] = float64(2 + random.IntN(4)); seed >= 8 && random.IntN(40) == 0 {
				costs[0] = math.Inf(1)
			}
		})
		if fault != nil {
			t.Fatal(fault)
		}
		p.Points = []int64{0, 0, 1, 0}[ground]
	}
	speeds := [][]int32{{1}, {1, 2, 3, 7, 64}}[seed/4%2]
	if p.Points > 0 {
		speeds = []int32{9}
	}
	for cell := range p.Board.Cells() {
		if at := p.Board.Point(cell); !p.Board.Wall(at) && random.IntN(5) > 0 {
			kind := []grid.Kind{grid.King, grid.King, grid.King, grid.Knight}[random.IntN(4)]
			p.Pieces = append(p.Pieces, grid.Piece{At: at, Kind: kind, Speed: speeds[random.IntN(len(speeds))] * []int32{1, 1000}[min(seed%4, 1)], Weight: 1 + random.Int32N(9)})
		}
	}
	var groups grid.Groups
	groups.Sort(&p)
	groups.Merge(&p)
	job := &task.Task{Pool: workers.New(t.Context(), 2, nil), Problem: p, Region: field.NewRegion(p.Board.Rect(), 2), Groups: groups.List, Enclosed: true, Scratch: new(task.Scratch)}
	job.Prepare(0)
	return job
}

// A bound that is too high spoils an answer only now and then, so the oracle alone could
// miss it. Here bounds from many pivots meet the exact total of every square.
func TestNoBoundPassesTheTotal(t *testing.T) {
	for seed := range uint64(16) {
		job := newTask(t, seed)
		totals := job.Allowed(&job.Problem, nil)
		if _, err := job.Sweep(job.Groups, totals); err != nil {
			t.Fatal(err)
		}
		r := New(job, job.Groups, job.Allowed(&job.Problem, nil), rank.Goal{Count: 9, Apart: 99}, math.MaxInt32, nil)
		if seed >= 8 {
			r.memory = 24 * job.Cells // so that views are coarse, and old ones are dropped
		}
		got, err := r.Cheapest(nil, grid.Never)
		if want := rank.Least(totals, nil, grid.Never); err != nil || got != want || len(r.priced) > int(job.Area())/[]int{4, 2}[seed/8] {
			t.Fatalf("seed %d: got %v, %v, from %d prices; want %v", seed, got, err, len(r.priced), want)
		}
		for i := range r.boxes {
			b, s := &r.boxes[i], &r.scratch[0]
			for first, end := range job.Rows(b.Rect) {
				s.views = b.views
				r.raise(s, b, first+first*7%(end-first))
			}
		}
		for cell, bound := range r.bounds {
			if bound > totals[cell] || seed < 8 && totals[cell] != grid.Never && bound < totals[cell]/2 {
				t.Fatalf("seed %d: %v costs %d, but is bounded by %d", seed, job.Point(cell), totals[cell], bound)
			}
		}
	}
}

func TestKernelsOnEveryLength(t *testing.T) {
	defer func(level simd.Level) { simd.Active = level }(simd.Active)
	random := rand.New(rand.NewPCG(3, 3))
	for _, simd.Active = range simd.Levels() {
		for length := 0; length <= 64; length += 8 {
			best, keys, terms, offset := make([]int64, length+1), make([]int64, length), make([]float32, length), random.Int64N(1<<61)-1<<60
			want, sums, wantSums := slices.Clone(best), slices.Repeat([]float64{1}, length+1), slices.Repeat([]float64{1}, length+1)
			for i := range length {
				best[i], keys[i], terms[i] = random.Int64N(1<<60), random.Int64N(1<<61)-1<<60, float32(random.IntN(1<<24))
				want[i], wantSums[i] = max(best[i], keys[i]+offset), 1-float64(terms[i])/4
			}
			lift(best[:length], keys, offset)
			if addScaled(sums[:length], terms, -0.25); !slices.Equal(best, want) || !slices.Equal(sums, wantSums) {
				t.Fatalf("%v gives %v and %v, want %v and %v", simd.Active, best, sums, want, wantSums)
			}
		}
	}
}

func TestAHeightIsNeverRoundedDown(t *testing.T) {
	for bit := range 63 {
		for _, off := range []int64{-3, -1, 0, 1, 3} {
			for _, height := range []int64{1<<bit + off, -1<<bit + off} {
				if got := int64(roundUp(height)); got < height || bit < 23 && got != height {
					t.Errorf("%d becomes %d", height, got)
				}
			}
		}
	}
}
