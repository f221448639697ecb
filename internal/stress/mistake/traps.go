package mistake

import (
	"cmp"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
)

// openingTraps are part of what a seed stands for, so they must never change.
var openingTraps = map[format.Format][]string{
	format.Rider:   {"1 4 1211", "3 2 .2 .. 2.", "3 3 ... 2.1 ...", "3 4 .... 2.2. ....", "3 4 .... ..21 ..1."},
	format.Camelot: {"2 4 A1 D2", "2 2 A1 B2", "8 8 G7 B2 A1", "3 4 A3 B1 B2", "6 8 B6 D1 F2", "3 3 B3 C1 A2 A1", "8 8 A1 E5 F8 D7"},
	format.IOI:     {"D3G5", "G7B2A1", "D1H5E8", "G6A7B1C6", "A1E5F8D7"},
}

// OpeningTraps returns the small tests with which every set opens.
func OpeningTraps(j *judge.Judge) []judge.Test { return legal(j, openingTraps[j.Format]) }

// FurtherTraps returns small tests that catch the forms of the known mistakes that
// the opening traps let through. Within a subtask's limits the examples may not
// fit, so there it also looks among random inputs, and may find none.
func FurtherTraps(j *judge.Judge) (traps []judge.Test) {
	var drawn []judge.Test
	if j.Whole != nil {
		drawn = smallInputs(j, 40, j.Pieces.Min+7)
	}
	opening := OpeningTraps(j)
	for _, m := range For(cmp.Or(j.Whole, j)) {
		passing := slices.Clone(m.forms)
		catches := func(test judge.Test) bool {
			before := len(passing)
			passing = slices.DeleteFunc(passing, func(r rules) bool { return r.fails(test) })
			return len(passing) < before
		}
		for _, test := range slices.Concat(opening, traps) {
			catches(test)
		}
		examples := m.turnedExamples(j)
		if m.varies && j.MaxCases > 1 && len(examples) > 0 { // more cases are free, and catch forms that are not listed
			examples = []judge.Test{joined(j, examples)}
		}
		for _, test := range examples {
			if catches(test) {
				traps = append(traps, test)
			}
		}
		if slices.Contains(passing, m.forms[0]) {
			if i := slices.IndexFunc(drawn, m.CaughtBy); i >= 0 {
				traps = append(traps, drawn[i])
			}
		}
	}
	return traps
}

func joined(j *judge.Judge, tests []judge.Test) judge.Test {
	var cases []muster.Problem
	for _, test := range tests {
		cases = append(cases, test.Cases...)
	}
	return j.MustTest(cases...)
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
			// Two reflections, taken in turn, lead through all eight positions.
			next := []func(muster.Problem) muster.Problem{judge.Mirror, judge.Transpose}[turn%2]
			examples[i].Cases = []muster.Problem{next(example.Cases[0])}
		}
	}
	return tests
}

// smallInputs draws from each family up to so many times, always alike, and returns
// the inputs that a slow program can answer. Each has one case.
func smallInputs(j *judge.Judge, rounds, mostPieces int) (tests []judge.Test) {
	mostSquares, workLeft := max(200, 4*j.Rows.Min*j.Columns.Min, 4*j.Pieces.Min), 3_000_000
	r, families := family.NewRandom(0, 0), slices.DeleteFunc(family.For(j), func(f *family.Family) bool { return f.Crowd })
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
