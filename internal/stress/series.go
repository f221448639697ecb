// Package stress looks for faults in a contest program and in a set of tests.
//
// Its parts are packages below it: what each judge allows, the families of inputs,
// the known mistakes, and running a program.
package stress

import (
	"slices"

	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
)

// A Series is an endless list of tests, fixed by its seed.
type Series struct {
	judge    *judge.Judge
	seed     uint64
	opening  []sourcedTest
	families []*family.Family
}

type sourcedTest struct {
	judge.Test
	source string
}

// NewSeries draws from the families in turn. Given none, it opens with the judge's
// extremes and with traps that catch every known mistake, smallest first, and
// goes on with all the judge's families.
func NewSeries(j *judge.Judge, seed uint64, families ...*family.Family) *Series {
	s := &Series{judge: j, seed: seed, families: families}
	if len(families) > 0 {
		return s
	}
	s.families = family.For(j)
	for _, test := range family.Extremes(j, family.NewRandom(seed, -1)) {
		s.opening = append(s.opening, sourcedTest{test, "extreme"})
	}
	for _, test := range mistake.Traps(j) {
		s.opening = append(s.opening, sourcedTest{test, "trap"})
	}
	slices.SortStableFunc(s.opening, func(a, b sourcedTest) int { return len(a.Input) - len(b.Input) })
	return s
}

// At returns the test with that index, from 0.
func (s *Series) At(i int) judge.Test {
	if i < len(s.opening) {
		return s.opening[i].Test
	}
	return s.familyAt(i).Draw(s.judge, family.NewRandom(s.seed, i))
}

// Source returns "extreme", "trap", or the name of the test's family.
func (s *Series) Source(i int) string {
	if i < len(s.opening) {
		return s.opening[i].source
	}
	return s.familyAt(i).Name
}

func (s *Series) familyAt(i int) *family.Family {
	return s.families[(i-len(s.opening))%len(s.families)]
}
