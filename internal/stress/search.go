package stress

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
	"example.com/muster/internal/stress/program"
)

// A Search looks for an input on which a program fails.
type Search struct {
	Series  *Series
	Program *program.Program
	Threads int // runs at once; at least 1

	// Limits, of which 0 is none. Runs that have begun are seen through.
	Count     int           // inputs to try
	For       time.Duration // to find a failure
	ShrinkFor time.Duration // to make it small

	Status func(string) // if not nil, told what is going on
}

// A Report is what a [Search] found.
type Report struct {
	Tried   []Tally  // in order of first use
	Failure *Failure // nil if every answer was right
}

// A Tally counts the inputs from one source.
type Tally struct {
	Source string
	Inputs int
}

// A Failure is a small input on which the program fails.
type Failure struct {
	Trial
	Original judge.Test // from which it was shrunk
	Source   string     // of Original
	Minimal  bool       // shrinking ran out of ideas, not out of time

	Mistake *mistake.Mistake // one that all the program's answers fit, or nil
	Probes  int              // how many answers those are
}

// Inputs returns how many inputs were tried, up to and with the first failure.
func (r Report) Inputs() (n int) {
	for _, tally := range r.Tried {
		n += tally.Inputs
	}
	return n
}

// Run looks for a failure, shrinks it and tries to name it.
func (s *Search) Run(ctx context.Context) (Report, error) {
	var report Report
	found, err := s.first(ctx, s.tests, func(t Trial) bool {
		report.count(s.Series.Source(t.index))
		s.status("tried %d inputs", t.index+1)
		return t.Verdict != Accepted
	})
	if found == nil {
		return report, err
	}
	f := &Failure{Trial: *found, Original: found.Test, Source: s.Series.Source(found.index)}
	if err := s.shrink(ctx, f); err != nil {
		return report, err
	}
	report.Failure = f
	return report, s.diagnose(ctx, f)
}

// tests yields the series up to the limits, and its first test in any case.
func (s *Search) tests(yield func(int, judge.Test) bool) {
	expired := timer(s.For)
	for i := 0; yield(i, s.Series.At(i)) && i+1 != s.Count && !expired(); i++ {
	}
}

// timer returns a test of whether limit has passed since now. 0 never does.
func timer(limit time.Duration) (expired func() bool) {
	start := time.Now()
	return func() bool { return limit > 0 && time.Since(start) >= limit }
}

func (r *Report) count(source string) {
	i := slices.IndexFunc(r.Tried, func(t Tally) bool { return t.Source == source })
	if i < 0 {
		i, r.Tried = len(r.Tried), append(r.Tried, Tally{Source: source})
	}
	r.Tried[i].Inputs++
}

func (s *Search) status(format string, args ...any) {
	if s.Status != nil {
		s.Status(fmt.Sprintf(format, args...))
	}
}
