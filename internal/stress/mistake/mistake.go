// Package mistake knows the ways in which programs for the judges' problems are
// often wrong. Each is one simple solver under a wrong rule.
package mistake

import (
	"slices"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/stress/judge"
)

// A Mistake is a wrong rule that a program may follow.
type Mistake struct {
	Name        string
	Explanation string

	forms []rules // the first is typical
	// varies says that forms is only a sample. All that can then be asked of a program
	// is that each of its answers is that of some form.
	varies bool
	// examples are small inputs that between them show its forms, in any judge's format.
	// A judge that allows none of them has no input that shows it.
	examples []string
}

// An Answer is what a mistaken program prints for a case: a cost, or one of these.
type Answer int64

const (
	Impossible Answer = judge.Impossible
	Junk       Answer = -2 // it finds no answer, and prints its infinity or fails
	Unknown    Answer = -3 // a piece is off its board, so anything may happen
	Overflowed Answer = -4 // some number that is negative or huge
)

// For returns the mistakes that some input of the judge can show.
func For(j *judge.Judge) []*Mistake {
	return slices.DeleteFunc(slices.Clone(table()), func(m *Mistake) bool { return len(m.legalExamples(j)) == 0 })
}

// Example returns a small test that catches m, which is one of For(j).
func (m *Mistake) Example(j *judge.Judge) judge.Test { return m.legalExamples(j)[0] }

func (m *Mistake) legalExamples(j *judge.Judge) []judge.Test { return legal(j, m.examples) }

// legal returns those of the inputs that the judge allows.
func legal(j *judge.Judge, inputs []string) (tests []judge.Test) {
	for _, text := range inputs {
		if test, err := j.Read([]byte(text), format.Auto); err == nil {
			tests = append(tests, test)
		}
	}
	return tests
}

// Answer returns what a typical program with the mistake finds for a judge's case.
func (m *Mistake) Answer(p muster.Problem) Answer { return m.forms[0].solve(p) }

// CaughtBy reports whether a typical program with the mistake fails the test.
func (m *Mistake) CaughtBy(test judge.Test) bool { return m.forms[0].fails(test) }

func (r rules) fails(test judge.Test) bool {
	for i, p := range test.Cases {
		if r.has(noLabel) || r.solve(p) != Answer(test.Costs[i]) {
			return true
		}
	}
	return false
}
