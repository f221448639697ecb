package stress

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
)

// A Search looks for an input on which a program fails.
type Search struct {
	Runner
	Series *Series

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
	TimeOut *Failure // the one that was passed over for Failure, or nil
}

// A Tally counts the inputs from one source.
type Tally struct {
	Source string
	Inputs int
}

// A Failure is an input on which the program fails. It is small, unless it is a time-out.
type Failure struct {
	Trial
	Original judge.Test // from which it was shrunk
	Number   int        // of Original in the search, from 1
	Source   string     // of Original
	Minimal  bool       // shrinking ran out of ideas, not out of time

	Diagnosis *mistake.Diagnosis // nil if no known mistake accounts for it
}

// Inputs returns how many inputs were tried, up to and with the last failure.
func (r Report) Inputs() (n int) {
	for _, tally := range r.Tried {
		n += tally.Inputs
	}
	return n
}

// Run looks for a failure, shrinks it and tries to name it.
func (s *Search) Run(ctx context.Context) (Report, error) {
	report, err := s.find(ctx)
	if f := report.Failure; f != nil && err == nil {
		f.Diagnosis, err = s.diagnose(ctx, f.Trial)
	}
	return report, err
}

// find goes on after a time-out, as any other failure teaches more, and shrinks that.
func (s *Search) find(ctx context.Context) (report Report, err error) {
	order, slow := s.Series.smallFirst(), new(timeOuts)
	last, err := s.first(ctx, s.tests(order, slow), func(t Trial) bool {
		report.count(order.source(t.index))
		s.status("tried %d inputs", t.index+1)
		return slow.note(t) == mostTimeOuts || t.Verdict != Accepted && t.Verdict != TimeOut
	})
	failure := func(t Trial) *Failure {
		return &Failure{Trial: t, Original: t.Test, Number: t.index + 1, Source: order.source(t.index), Minimal: true}
	}
	switch {
	case err != nil:
	case last != nil && last.Verdict != TimeOut:
		if len(slow.trials) > 0 {
			report.TimeOut = failure(slow.trials[0])
		}
		report.Failure = failure(*last)
		err = s.shrink(ctx, report.Failure)
	case len(slow.trials) > 0:
		var kept Trial
		kept, err = s.clearestTimeOut(ctx, order, slow)
		report.Failure = failure(kept)
	}
	return report, err
}

// tests yields the inputs up to the limits, and the first in any case. It leaves out
// those that are sure to time out. The first time-out earns the search its time again.
func (s *Search) tests(order searchOrder, slow *timeOuts) iter.Seq2[int, judge.Test] {
	const mostSkipped = 100 // in a row
	return func(yield func(int, judge.Test) bool) {
		expired, extended := timer(s.For), false
		for i, skipped := 0, 0; skipped < mostSkipped; i++ {
			if test := order.at(i); slow.hopeless(test.Work()) {
				skipped++
			} else if skipped = 0; !yield(i, test) {
				return
			}
			if !extended && slow.count() > 0 {
				expired, extended = timer(s.For), true
			}
			if i+1 == s.Count || expired() {
				return
			}
		}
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
