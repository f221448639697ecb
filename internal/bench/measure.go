package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/muster"
	"example.com/muster/internal/engine/simd"
)

var background = context.Background()

var (
	began = time.Now()
	clock = func() (seconds float64) { return time.Since(began).Seconds() }
)

// seconds returns the least time that do takes, which is the steadiest figure on a shared machine. It runs
// do at least three times and for a quarter of a second, but starts no run after a second and a half.
func seconds(do func()) float64 {
	least, spent := math.Inf(1), 0.0
	for runs := 0; (runs < 3 || spent < 0.25) && spent < 1.5; runs++ {
		start := clock()
		do()
		took := clock() - start
		least, spent = min(least, took), spent+took
	}
	return least
}

// solveSeconds times Solve, and stops the program if Solve ever gives another cost.
func solveSeconds(p muster.Problem, threads int, cost int64) float64 {
	return seconds(func() { expect(solve(p, threads), cost) })
}

// solve returns the cost, or -1 as the baseline does.
func solve(p muster.Problem, threads int) int64 {
	solution := must(muster.Solve(background, p, muster.WithThreads(threads)))
	if !solution.Feasible {
		return -1
	}
	return solution.Cost
}

func expect[T comparable](got, want T) {
	if got != want {
		log.Panicf("wrong answer: got %.200v, want %.200v", fmt.Sprint(got), fmt.Sprint(want))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// levels returns the families of kernels to time. The portable ones are those that
// -tags purego builds.
func levels() []simd.Level {
	return slices.DeleteFunc(simd.Levels(), func(l simd.Level) bool { return *family != "" && !strings.EqualFold(l.String(), *family) })
}

// kernels yields each of the levels, after making it the active one.
func kernels(yield func(simd.Level) bool) {
	defer func(level simd.Level) { simd.Active = level }(simd.Active)
	for _, simd.Active = range levels() {
		if !yield(simd.Active) {
			return
		}
	}
}

func header(titles ...string) {
	row(titles...)
	fmt.Println(strings.Repeat("|---", len(titles)) + "|")
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// figure prints about three digits.
func figure(x float64) string {
	if x <= 0 {
		return fmt.Sprint(x)
	}
	return fmt.Sprintf("%.*f", max(0, 2-int(math.Floor(math.Log10(x)))), x)
}

func times(ratio float64) string { return figure(ratio) + "×" }

func duration(seconds float64) string {
	if seconds < 0.001 {
		return figure(1e6*seconds) + " µs"
	}
	if seconds < 1 {
		return figure(1000*seconds) + " ms"
	}
	return figure(seconds) + " s"
}

// A ratioTable ends with the geometric mean of each of its columns of ratios.
type ratioTable struct {
	labels int
	rows   [][]float64
}

func (t *ratioTable) add(ratios []float64, labels ...string) {
	t.labels, t.rows = len(labels), append(t.rows, ratios)
	for _, ratio := range ratios {
		labels = append(labels, times(ratio))
	}
	row(labels...)
}

func (t *ratioTable) end() {
	means, labels := make([]float64, len(t.rows[0])), make([]string, t.labels)
	for column := range means {
		for _, ratios := range t.rows {
			means[column] += math.Log(ratios[column]) / float64(len(t.rows))
		}
		means[column] = math.Exp(means[column])
	}
	labels[0] = "**geometric mean**"
	t.add(means, labels...)
}
