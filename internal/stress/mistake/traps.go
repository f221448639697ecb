package mistake

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
)

// Traps returns small tests that together catch every form of the known mistakes. The examples may not fit
// a subtask's limits, so for a subtask it also tries random inputs, and some mistakes may go uncaught.
func Traps(j *judge.Judge) (traps []judge.Test) {
	var drawn []judge.Test
	if j.Whole != nil {
		drawn = smallInputs(j, 40, j.Pieces.Min+7)
	}
	for _, m := range For(cmp.Or(j.Whole, j)) {
		uncaught := m.forms
		for _, test := range traps {
			uncaught = passing(test, uncaught...)
		}
		examples := m.turnedExamples(j)
		if m.varies && j.MaxCases > 1 && len(examples) > 0 { // extra cases need no extra run, and may catch unlisted forms
			var cases []muster.Problem
			for _, test := range examples {
				cases = append(cases, test.Cases...)
			}
			examples = []judge.Test{j.MustTest(cases...)}
		}
		for i, test := range append(examples, drawn...) {
			if i >= len(examples) && (!slices.Contains(uncaught, m.forms[0]) || len(CaughtBy(test, m)) == 0) {
				continue // a random input is taken only for the typical form
			}
			if left := passing(test, uncaught...); len(left) < len(uncaught) {
				test.Source = "trap"
				traps, uncaught = append(traps, test), left
			}
		}
	}
	return traps
}

// turnedExamples returns m's examples in all the rotations and reflections that
// the judge allows, the plain ones first.
func (m *Mistake) turnedExamples(j *judge.Judge) (tests []judge.Test) {
	examples := m.legalExamples(cmp.Or(j.Whole, j))
	for turn := range 8 {
		for i, example := range examples {
			if test, err := j.Test(example.Cases...); err == nil {
				tests = judge.AppendNew(tests, test)
			}
			// Alternating these two reflections goes through all eight symmetries.
			next := []func(muster.Problem) muster.Problem{judge.Mirror, judge.Transpose}[turn%2]
			examples[i].Cases = []muster.Problem{next(example.Cases[0])}
		}
	}
	return tests
}

// smallInputs draws from each family up to that many times, with a fixed seed, and returns the inputs that
// even a slow program can answer. Each has one case.
func smallInputs(j *judge.Judge, rounds, mostPieces int) (tests []judge.Test) {
	mostSquares, workLeft := max(200, 4*j.Rows.Min*j.Columns.Min, 4*j.Pieces.Min), 3_000_000
	r, families := rand.New(rand.NewPCG(0, 0)), slices.DeleteFunc(family.For(j), func(f *family.Family) bool { return f.Crowd })
	for ; rounds > 0 && workLeft > 0; rounds-- {
		for _, f := range families {
			test := f.DrawCase(j, r)
			if b := test.Cases[0].Board; test.Pieces() <= mostPieces && b.Width()*b.Height() <= mostSquares {
				tests, workLeft = judge.AppendNew(tests, test), workLeft-test.Work()
			}
		}
	}
	return tests
}
