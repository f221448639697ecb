package family

import (
	"bytes"
	"slices"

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
		if err == nil && !slices.ContainsFunc(tests, func(t judge.Test) bool { return bytes.Equal(t.Input, test.Input) }) {
			tests = append(tests, test)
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
