package stress

import (
	"context"
	"fmt"
	"strconv"

	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
)

// A Set is the start of a series, and then some added tests. The start is drawn
// when it is asked for, as it may be a million tests long.
type Set struct {
	series *Series
	count  int
	added  []sourcedTest
}

// Set returns just the first count tests.
func (s *Series) Set(count int) *Set { return &Set{series: s, count: count} }

// DefaultSet returns the first thirty tests. Unless families were asked for, it adds
// traps for the mistakes that those may let through, and the worst cases for time.
func (s *Series) DefaultSet() *Set {
	set := s.Set(30) // room for any judge's opening and for each of its families
	if s.mixed {
		worst := family.WorstCases(s.judge, family.NewRandom(s.seed, -2))
		set.added = append(sourced("trap", mistake.FurtherTraps(s.judge)), sourced("worst-case", worst)...)
	}
	return set
}

// Len returns the number of tests.
func (s *Set) Len() int { return s.count + len(s.added) }

// Name returns a name such as "07-trap" for the test with that index, from 0.
func (s *Set) Name(i int) string {
	return fmt.Sprintf("%0*d-%s", max(len(strconv.Itoa(s.count)), 2), i+1, s.source(i))
}

func (s *Set) source(i int) string {
	if i < s.count {
		return s.series.Source(i)
	}
	return s.added[i-s.count].source
}

// All yields the tests with their indexes.
func (s *Set) All(yield func(int, judge.Test) bool) {
	for i := range s.count {
		if !yield(i, s.series.At(i)) {
			return
		}
	}
	for i, test := range s.added {
		if !yield(s.count+i, test.Test) {
			return
		}
	}
}

// A Kill is the first test of a set that a program fails.
type Kill struct {
	Trial
	Name  string // of the test
	Added bool   // the set had let the program through
}

// Kill makes the set fail the search's program. If no test does, it runs the search
// and adds the counterexample. It returns nil if the search finds none.
func (s *Set) Kill(ctx context.Context, search *Search) (*Kill, error) {
	search.status("running the tests")
	failed, err := search.first(ctx, s.All, func(t Trial) bool { return t.Verdict != Accepted })
	if failed != nil {
		return &Kill{Trial: *failed, Name: s.Name(failed.index)}, nil
	} else if err != nil {
		return nil, err
	}
	report, err := search.find(ctx)
	if err != nil || report.Failure == nil {
		return nil, err
	}
	s.added = append(s.added, sourcedTest{report.Failure.Test, "kill"})
	return &Kill{report.Failure.Trial, s.Name(s.Len() - 1), true}, nil
}
