package family

import (
	"math/rand/v2"

	"example.com/muster"
	"example.com/muster/internal/stress/judge"
)

// Extremes returns inputs that together reach both ends of each of the judge's limits: rows, columns,
// pieces, speed and cases. The inputs that take a program longest come last.
func Extremes(j *judge.Judge, r *rand.Rand) (tests []judge.Test) {
	g := &generator{random: r, judge: j}
	add := func(speed int, squares ...muster.Square) {
		test, err := j.Test(g.problemAt(judge.Range{Min: speed, Max: speed}, squares))
		if test.Source = "extreme"; err == nil {
			tests = judge.AppendNew(tests, test)
		}
	}
	smallest := g.area(j.Columns.Min, j.Rows.Min)
	add(1, smallest[0])
	add(1, g.fill(smallest)...)
	for _, size := range [][2]int{{j.Columns.Max, j.Rows.Min}, {j.Columns.Min, j.Rows.Max}, {j.Columns.Max, j.Rows.Max}} {
		squares := g.area(size[0], size[1])
		add(1, squares[0], squares[len(squares)-1])
	}
	largest := g.area(j.Columns.Max, j.Rows.Max)
	add(j.MaxSpeed, largest[len(largest)-1])
	everywhere := g.fill(largest)
	add(1, everywhere...)
	add(j.MaxSpeed, everywhere...)
	if j.MaxCases == 1 {
		return tests
	}
	// The worst cases are as many full boards as a file may hold: one file at top speed, and one at mixed
	// speeds, in which no two cases are alike.
	for _, slowest := range []int{j.MaxSpeed, 1} {
		cases := make([]muster.Problem, j.MaxCases)
		for i := range cases {
			cases[i] = g.problemAt(judge.Range{Min: slowest, Max: j.MaxSpeed}, everywhere)
		}
		worst := j.MustTest(cases...)
		worst.Source = "worst-case"
		tests = append(tests, worst)
	}
	return tests
}
