// Package stress looks for faults in a contest program and in a set of tests.
//
// Its parts are packages below it: what each judge allows, the families of inputs,
// the known mistakes, building and running a program, and Kattis's problem packages.
package stress

import (
	"math/rand/v2"
	"slices"

	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
)

// A Series is an endless list of tests, fixed by its seed. It has a fixed opening, and then draws from
// some families in turn.
type Series struct {
	judge    *judge.Judge
	seed     uint64
	opening  []judge.Test
	families []*family.Family
}

// NewSeries returns a series that draws from the families. If none is given, it opens with the judge's
// extremes and traps, and then draws from all the judge's families. The judge must have at least one.
func NewSeries(j *judge.Judge, seed uint64, families ...*family.Family) *Series {
	s := &Series{judge: j, seed: seed, families: families}
	if len(families) == 0 {
		s.families = family.For(j)
		s.opening = append(family.Extremes(j, s.random(-1)), mistake.Traps(j)...)
	}
	return s
}

// random gives each test a stream of its own, so that any can be drawn without the others.
func (s *Series) random(i int) *rand.Rand { return rand.New(rand.NewPCG(s.seed, uint64(i))) }

func (s *Series) At(i int) judge.Test {
	if i < len(s.opening) {
		return s.opening[i]
	}
	return s.families[i%len(s.families)].Draw(s.judge, s.random(i))
}

// defaultCount has room for the opening, and for two tests from each family.
func (s *Series) defaultCount() int { return max(30, len(s.opening)+2*len(s.families)) }

// smallFirst returns the series in the order for a search: the tests of the default set from the smallest
// up, and then the rest. A series with no opening keeps its order.
func (s Series) smallFirst() *Series {
	if s.opening != nil {
		var set []judge.Test
		for _, test := range s.Set(0).All {
			set = append(set, test)
		}
		slices.SortStableFunc(set, func(a, b judge.Test) int { return a.Work() - b.Work() })
		s.opening = set
	}
	return &s
}
