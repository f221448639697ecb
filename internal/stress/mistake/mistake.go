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

	rules rules
	// examples are small inputs on which it shows, in any judge's format. A judge
	// that allows none of them has no input that shows it.
	examples []string
}

// An Answer is what a mistaken program prints for a case: a cost, or one of these.
type Answer int64

const (
	Impossible Answer = judge.Impossible
	Junk       Answer = -2 // whatever the program uses for infinity
	Unknown    Answer = -3 // the wrong rule breaks down, as when a piece is off its board
)

// For returns the mistakes that some input of the judge can show.
func For(j *judge.Judge) []*Mistake {
	return slices.DeleteFunc(slices.Clone(table), func(m *Mistake) bool { return m.Example(j).Cases == nil })
}

// Example returns a small test that catches m, which is one of For(j).
func (m *Mistake) Example(j *judge.Judge) judge.Test {
	for _, text := range m.examples {
		if test, err := j.Read([]byte(text), format.Auto); err == nil {
			return test
		}
	}
	return judge.Test{}
}

// Answer returns what a program with the mistake prints for a judge's case.
func (m *Mistake) Answer(p muster.Problem) Answer { return m.rules.solve(p) }

// CaughtBy reports whether a program with the mistake fails the test.
func (m *Mistake) CaughtBy(test judge.Test) bool {
	for i, p := range test.Cases {
		if m.Answer(p) != Answer(test.Costs[i]) {
			return true
		}
	}
	return false
}

// Traps returns a few of the examples that between them catch all of For(j), and
// each with no more pieces than its own example has.
func Traps(j *judge.Judge) (traps []judge.Test) {
	for _, m := range slices.Backward(For(j)) { // a wide window's example catches the narrow ones
		example := m.Example(j)
		if !slices.ContainsFunc(traps, func(t judge.Test) bool { return t.Pieces() <= example.Pieces() && m.CaughtBy(t) }) {
			traps = append(traps, example)
		}
	}
	return traps
}
