// Package mistake models the common mistakes in programs for the judges' problems. One simple solver plays
// all of them, each as a change to its rules.
package mistake

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
)

// A Mistake is a wrong rule that a program may follow.
type Mistake struct {
	Name        string
	Explanation string

	forms []rules // the first is typical
	// varies means that forms is only a sample of the forms that occur. A program then matches if each of
	// its answers is the answer of some form.
	varies bool
	// examples are small inputs, in any judge's format, that together show its forms. If a judge allows
	// none of them, the mistake does not apply to that judge.
	examples []string
}

// An Answer is what a mistaken program prints for a case: a cost, or one of these.
type Answer int64

const (
	Impossible Answer = judge.Impossible
	Junk       Answer = -2 // it finds no answer, and prints its infinity or fails
	Unknown    Answer = -3 // a piece is off its board, so anything may happen
	Overflowed Answer = -4 // some number that is negative or huge
	NoNumber   Answer = -5 // it crashes, or prints no answer
	AnyNumber  Answer = -6 // some number, which is right only by luck
)

// For returns the mistakes that some input of the judge can show.
func For(j *judge.Judge) []*Mistake {
	return slices.DeleteFunc(slices.Clone(table()), func(m *Mistake) bool { return len(m.legalExamples(j)) == 0 })
}

// Example returns a small test that catches m, which is one of For(j).
func (m *Mistake) Example(j *judge.Judge) judge.Test { return m.legalExamples(j)[0] }

// legalExamples returns those of m's examples that the judge allows.
func (m *Mistake) legalExamples(j *judge.Judge) (tests []judge.Test) {
	for _, text := range m.examples {
		if test, err := j.Read([]byte(text), format.Auto); err == nil {
			tests = append(tests, test)
		}
	}
	return tests
}

// Answer returns what a typical program with the mistake finds for a judge's case.
func (m *Mistake) Answer(p muster.Problem) Answer { return m.forms[0].solve(p) }

// CaughtBy returns those of the mistakes with which a typical program fails the test.
func CaughtBy(test judge.Test, mistakes ...*Mistake) []*Mistake {
	var typical []rules
	for _, m := range mistakes {
		typical = append(typical, m.forms[0])
	}
	typical = passing(test, typical...)
	return slices.DeleteFunc(slices.Clone(mistakes), func(m *Mistake) bool { return slices.Contains(typical, m.forms[0]) })
}

// passing returns the forms that get the test right. The forms share the searches of each case.
func passing(test judge.Test, forms ...rules) []rules {
	forms = slices.Clone(forms)
	for i, p := range test.Cases {
		s := newSolver(p)
		forms = slices.DeleteFunc(forms, func(r rules) bool { return r.has(noLabel) || s.solve(r) != Answer(test.Costs[i]) })
	}
	return forms
}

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
