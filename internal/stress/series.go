// Package stress looks for faults in a contest program and in a set of tests.
//
// Its parts are packages below it: what each judge allows, the families of inputs,
// the known mistakes, building and running a program, and Kattis's problem packages.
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
	mixed    bool // no family was asked for
}

type sourcedTest struct {
	judge.Test
	source string // "extreme", "trap", "worst-case", "kill", or a family's name
}

func sourced(source string, tests []judge.Test) (list []sourcedTest) {
	for _, test := range tests {
		list = append(list, sourcedTest{test, source})
	}
	return list
}

// NewSeries draws from the families in turn. Given none, it opens with the judge's
// extremes and traps, shortest first, and goes on with all the judge's families,
// of which there must be one.
func NewSeries(j *judge.Judge, seed uint64, families ...*family.Family) *Series {
	s := &Series{judge: j, seed: seed, families: families}
	if len(families) > 0 {
		return s
	}
	s.families, s.mixed = family.For(j), true
	s.opening = append(sourced("extreme", family.Extremes(j, family.NewRandom(seed, -1))), sourced("trap", mistake.OpeningTraps(j))...)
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

// Source returns where the test with that index comes from.
func (s *Series) Source(i int) string {
	if i < len(s.opening) {
		return s.opening[i].source
	}
	return s.familyAt(i).Name
}

func (s *Series) familyAt(i int) *family.Family {
	return s.families[(i-len(s.opening))%len(s.families)]
}

// A searchOrder is a series as a search takes it: a mixed one opens with the whole of
// its default set, small inputs first.
type searchOrder struct {
	series  *Series
	opening []sourcedTest
	shift   int // from a later test's index to its index in the series
}

func (s *Series) smallFirst() searchOrder {
	o := searchOrder{series: s}
	if s.mixed {
		set := s.DefaultSet()
		for i, test := range set.All {
			o.opening = append(o.opening, sourcedTest{test, set.source(i)})
		}
		slices.SortStableFunc(o.opening, func(a, b sourcedTest) int { return a.Work() - b.Work() })
		o.shift = -len(set.added)
	}
	return o
}

func (o searchOrder) at(i int) judge.Test {
	if i < len(o.opening) {
		return o.opening[i].Test
	}
	return o.series.At(i + o.shift)
}

func (o searchOrder) source(i int) string {
	if i < len(o.opening) {
		return o.opening[i].source
	}
	return o.series.Source(i + o.shift)
}
