// Package stress looks for faults in a contest program and in a set of tests.
//
// Its parts are packages below it: what each judge allows, the families of inputs,
// the known mistakes, building and running a program, and Kattis's problem packages.
package stress

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync"

	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
)

// A Series is an endless list of tests, fixed by its seed. It has a fixed opening, and then draws from
// some families in turn.
type Series struct {
	judge    *judge.Judge
	seed     uint64
	opening  func() []judge.Test
	families []*family.Family
}

// NewSeries returns a series that draws from the families. If none is given, it opens with the judge's
// extremes and traps, and then draws from all the judge's families. The judge must have at least one.
func NewSeries(j *judge.Judge, seed uint64, families ...*family.Family) *Series {
	s := &Series{j, seed, func() []judge.Test { return nil }, families}
	if len(families) == 0 {
		s.families = family.For(j)
		s.opening = sync.OnceValue(func() []judge.Test { return append(family.Extremes(j, s.random(-1)), mistake.Traps(j)...) })
	}
	return s
}

// random gives each test a stream of its own, so that any can be drawn without the others.
func (s *Series) random(i int) *rand.Rand { return rand.New(rand.NewPCG(s.seed, uint64(i))) }

func (s *Series) draw(i int) judge.Test {
	return s.families[i%len(s.families)].Draw(s.judge, s.random(i))
}

// Any returns one test, from the family that the seed picks.
func (s *Series) Any() judge.Test { return s.draw(int(s.seed % uint64(len(s.families)))) }

func (s *Series) At(i int) judge.Test {
	if i < len(s.opening()) {
		return s.opening()[i]
	}
	return s.draw(i)
}

// A Set is the first tests of a series, followed by any that were added to fail particular programs. The
// series' tests are drawn on demand, as there may be a million.
type Set struct {
	series *Series
	count  int
	kills  []judge.Test
}

// Set returns the first count tests. For 0, it has room for the opening and two tests from each family.
func (s *Series) Set(count int) *Set {
	return &Set{series: s, count: cmp.Or(count, max(30, len(s.opening())+2*len(s.families)))}
}

func (s *Set) Len() int { return s.count + len(s.kills) }

// Name returns a name such as "07-trap" for the test with that index, from 0.
func (s *Set) Name(i int) string {
	source := s.series.families[i%len(s.series.families)].Name
	if i >= s.count {
		source = "kill"
	} else if i < len(s.series.opening()) {
		source = s.series.At(i).Source
	}
	return fmt.Sprintf("%0*d-%s", max(len(strconv.Itoa(s.count)), 2), i+1, source)
}

func (s *Set) All(yield func(int, judge.Test) bool) {
	for i := range s.Len() {
		if i < s.count && !yield(i, s.series.At(i)) || i >= s.count && !yield(i, s.kills[i-s.count]) {
			return
		}
	}
}

// A Kill is the first test of a set that a program fails.
type Kill struct {
	Runner
	Trial
	Name  string // of the test
	Added bool   // the test was added, as the program passed all the others
}

// Kill finds the first test of the set that the search's program fails. If there is none, it runs the
// search and adds the counterexample to the set. It returns nil if the search finds none.
func (s *Set) Kill(ctx context.Context, search *Search) (*Kill, error) {
	search.status("running the tests")
	if failed, err := search.first(ctx, s.All, Trial.Failed); err != nil {
		return nil, err
	} else if failed != nil {
		return &Kill{search.Runner, *failed, s.Name(failed.Index), false}, nil
	}
	report, err := search.find(ctx)
	if err != nil || report.Failure == nil {
		return nil, err
	}
	s.kills = append(s.kills, report.Failure.Test)
	return &Kill{search.Runner, report.Failure.Trial, s.Name(s.Len() - 1), true}, nil
}
