package plane

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/muster/internal/grid"
)

const million = 1_000_000

func riders(w, h int, speed int32, squares ...grid.Point) *grid.Problem {
	p := &grid.Problem{Board: &grid.Board{W: w, H: h}}
	for _, at := range squares {
		p.Pieces = append(p.Pieces, grid.Piece{At: at, Speed: speed})
	}
	return p
}

// crowd returns n riders of speeds up to fastest, each where place says.
func crowd(r *rand.Rand, w, h, n int, fastest int32, place func(*grid.Board) grid.Point) *grid.Problem {
	p := riders(w, h, 1)
	for range n {
		p.Pieces = append(p.Pieces, grid.Piece{At: place(p.Board), Speed: 1 + r.Int32N(fastest)})
	}
	return p
}

func scattered(r *rand.Rand, w, h, n int, fastest int32) *grid.Problem {
	return crowd(r, w, h, n, fastest, func(b *grid.Board) grid.Point { return anywhere(r, b) })
}

// plainPass is the baseline: the knight's formula and a division for each piece.
func plainPass(pieces []grid.Piece, q grid.Point) (total int64) {
	for _, p := range pieces {
		dx, dy := max(p.At.X-q.X, q.X-p.At.X), max(p.At.Y-q.Y, q.Y-p.At.Y)
		long, short := max(dx, dy), min(dx, dy)
		jumps := max((long+1)/2, (long+short+2)/3)
		jumps += (jumps + long + short) & 1
		if long == 1 && short == 0 {
			jumps = 3
		} else if long == 2 && short == 2 {
			jumps = 4
		}
		total += int64((jumps + p.Speed - 1) / p.Speed)
	}
	return total
}

// passTime returns the time of the quickest of ten plain passes over a million riders.
func passTime(b *testing.B) time.Duration {
	r := seeded(1)
	p := scattered(r, million, million, million, 9)
	quickest := time.Hour
	for range 10 {
		q, start := anywhere(r, p.Board), time.Now()
		total := plainPass(p.Pieces, q)
		quickest = min(quickest, time.Since(start))
		if want := price(p, q); total != want {
			b.Fatalf("the plain pass gives %d on %v, want %d", total, q, want)
		}
	}
	return quickest
}

// reportSlowest solves each problem on two threads, checks the answers, and
// reports the longest solve in plain passes.
func reportSlowest(b *testing.B, pass time.Duration, problems ...*grid.Problem) {
	answers, spent := make([]grid.Answer, len(problems)), make([]time.Duration, len(problems))
	for b.Loop() {
		for i, p := range problems {
			start := time.Now()
			answers[i] = solve(b, p, 2)
			spent[i] += time.Since(start)
		}
	}
	var slowest time.Duration
	for i, p := range problems {
		checkLocally(b, p, answers[i])
		slowest = max(slowest, spent[i]/time.Duration(b.N))
	}
	b.ReportMetric(float64(slowest)/float64(pass), "passes")
	b.ReportMetric(slowest.Seconds()*1000, "ms")
}

// BenchmarkMillion is a board of a million by a million: a crowd on it, then its
// plateaus and valleys.
func BenchmarkMillion(b *testing.B) {
	const side, last = million, million - 1
	r := seeded(1)
	corner := func(size int32) *grid.Problem {
		return crowd(r, side, side, million, 9, func(*grid.Board) grid.Point { return pt(r.Int32N(size), r.Int32N(size)) })
	}
	line := func(n int) *grid.Problem {
		return crowd(r, side, side, n, 9, func(*grid.Board) grid.Point { return along(pt(0, 1234), pt(2, 1), r.Int32N(side/2)) })
	}
	var few []*grid.Problem
	for range 200 {
		few = append(few, scattered(r, side, side, 2+r.IntN(9), 9))
	}
	pass := passTime(b)
	run := func(name string, problems ...*grid.Problem) {
		b.Run(name, func(b *testing.B) { reportSlowest(b, pass, problems...) })
	}
	run("riders", scattered(r, side, side, million, 9))
	run("opposite-corners", riders(side, side, 1, pt(0, 0), pt(last, last)))
	run("one-row", riders(side, side, 1, pt(0, side/2), pt(last, side/2)))
	run("two-on-a-line", riders(side, side, 1, pt(0, 0), pt(last-1, last/2)))
	run("thousand-on-a-line", line(1000))
	run("million-on-a-line", line(million))
	run("corner-1", corner(1))
	run("corner-30", corner(30))
	run("corner-1000", corner(1000))
	run("worst-of-200", few...)
}

// BenchmarkOrdinary is boards that a search could take too.
func BenchmarkOrdinary(b *testing.B) {
	for _, side := range []int{10, 40, 100, 500, 2000} {
		for _, n := range []int{2, 10, 100, 10000} {
			b.Run(fmt.Sprintf("side=%d/pieces=%d", side, n), func(b *testing.B) {
				var problems [16]*grid.Problem
				for i := range problems {
					problems[i] = scattered(seeded(i), side, side, n, 9)
				}
				for i := 0; b.Loop(); i++ {
					solve(b, problems[i%len(problems)], 1)
				}
			})
		}
	}
}
