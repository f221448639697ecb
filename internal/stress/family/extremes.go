package family

import (
	"example.com/muster"
	"example.com/muster/internal/stress/judge"
)

// Extremes returns inputs that between them reach both ends of each of the judge's
// limits: rows, columns, pieces, speed and cases.
func Extremes(j *judge.Judge, r *Random) []judge.Test {
	var tests []judge.Test
	g := &generator{Random: r, judge: j}
	add := func(speed int, squares ...muster.Square) {
		test, err := j.Test(g.problemAt(judge.Range{Min: speed, Max: speed}, squares))
		if err == nil {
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
	if j.MaxCases > 1 {
		tests = append(tests, (&Family{place: crowded}).drawCases(j, r, j.MaxCases))
	}
	return tests
}

// WorstCases returns the inputs that take a program longest, where a file has several
// cases: as many as allowed, each on the largest board with the most pieces. In one
// all are at top speed. In the other the speeds are mixed, so that no two cases are alike.
func WorstCases(j *judge.Judge, r *Random) (tests []judge.Test) {
	if j.MaxCases == 1 { // the extremes have it
		return nil
	}
	g := &generator{Random: r, judge: j}
	for _, slowest := range []int{j.MaxSpeed, 1} {
		cases := make([]muster.Problem, j.MaxCases)
		for i := range cases {
			cases[i] = g.problemAt(judge.Range{Min: slowest, Max: j.MaxSpeed}, g.fill(g.area(j.Columns.Max, j.Rows.Max)))
		}
		tests = append(tests, j.MustTest(cases...))
	}
	return tests
}
