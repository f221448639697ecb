package stress

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/program"
)

// A Set is the first tests of a series, followed by any that were added to fail particular programs. The
// series' tests are drawn on demand, as there may be a million.
type Set struct {
	series *Series
	count  int
	kills  []judge.Test
}

// Set returns the first count tests, or for 0 the default number.
func (s *Series) Set(count int) *Set { return &Set{series: s, count: cmp.Or(count, s.defaultCount())} }

func (s *Set) Len() int { return s.count + len(s.kills) }

// Name returns a name such as "07-trap" for the test with that index, from 0.
func (s *Set) Name(i int) string {
	source := s.series.families[i%len(s.series.families)].Name
	if i >= s.count {
		source = "kill"
	} else if i < len(s.series.opening) {
		source = s.series.opening[i].Source
	}
	return fmt.Sprintf("%0*d-%s", max(len(strconv.Itoa(s.count)), 2), i+1, source)
}

func (s *Set) All(yield func(int, judge.Test) bool) {
	for i := range s.count {
		if !yield(i, s.series.At(i)) {
			return
		}
	}
	for i, test := range s.kills {
		if !yield(s.count+i, test) {
			return
		}
	}
}

// A Kill is the first test of a set that a program fails.
type Kill struct {
	Trial
	Name  string // of the test
	Added bool   // the test was added, as the program passed all the others
}

// Kill finds the first test of the set that the search's program fails. If there is none, it runs the
// search and adds the counterexample to the set. It returns nil if the search finds none.
func (s *Set) Kill(ctx context.Context, search *Search) (*Kill, error) {
	search.status("running the tests")
	failed, err := search.first(ctx, s.All, func(t Trial) bool { return t.Verdict != program.Accepted })
	if failed != nil {
		return &Kill{Trial: *failed, Name: s.Name(failed.Index)}, nil
	} else if err != nil {
		return nil, err
	}
	report, err := search.find(ctx)
	if err != nil || report.Failure == nil {
		return nil, err
	}
	s.kills = append(s.kills, report.Failure.Test)
	return &Kill{report.Failure.Trial, s.Name(s.Len() - 1), true}, nil
}
