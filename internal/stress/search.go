package stress

import (
	"context"
	"fmt"
	"iter"
	"time"

	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
	"example.com/muster/internal/stress/program"
)

// A Search looks for an input on which a program fails.
type Search struct {
	Runner
	Series *Series

	// These limits are off when 0. A run that has begun is always finished.
	Count     int           // inputs to try
	For       time.Duration // to find a failure
	ShrinkFor time.Duration // to make it small

	Status func(string) // if not nil, told what is going on
}

type Report struct {
	Inputs  int            // how many were tried
	Sources map[string]int // how many of them came from each Test.Source
	Failure *Failure       // nil if every answer was right
	TimeOut *Trial         // an earlier time-out, if Failure is of another kind; else nil
}

// A Failure is an input on which the program fails. It is small, unless it is a time-out.
type Failure struct {
	Trial
	Original Trial // from which it was shrunk
	Minimal  bool  // shrinking ended because no edit helped, not because time ran out

	Diagnosis *mistake.Diagnosis // nil if no known mistake accounts for it
}

// Run looks for a failure, shrinks it and tries to name it.
func (s *Search) Run(ctx context.Context) (Report, error) {
	report, err := s.find(ctx)
	if f := report.Failure; f != nil && err == nil {
		f.Diagnosis, err = s.diagnose(ctx, f.Trial)
	}
	return report, err
}

// find looks for a failure and shrinks it. It goes on after a time-out, since any other kind of failure
// tells the user more.
func (s *Search) find(ctx context.Context) (report Report, err error) {
	report.Sources = map[string]int{}
	series, slow := s.Series.smallFirst(), new(timeOuts)
	last, err := s.first(ctx, s.tests(series, slow), func(t Trial) bool {
		report.Inputs++
		report.Sources[t.Test.Source]++
		s.status("tried %d inputs", t.Index+1)
		return slow.note(t) == mostTimeOuts || t.Verdict != program.Accepted && t.Verdict != program.TimeOut
	})
	switch {
	case err != nil:
	case last != nil && last.Verdict != program.TimeOut:
		if len(slow.trials) > 0 {
			report.TimeOut = &slow.trials[0]
		}
		report.Failure = &Failure{Trial: *last, Original: *last}
		err = s.shrink(ctx, report.Failure)
	case len(slow.trials) > 0:
		kept := s.clearestTimeOut(ctx, series, slow.trials)
		report.Failure, err = &Failure{Trial: kept, Original: kept, Minimal: true}, kept.err
	}
	return report, err
}

// tests yields inputs until a limit is reached, and always at least one. It skips those that are sure to
// time out. The time limit starts again after the first time-out, which has used up much of it.
func (s *Search) tests(series *Series, slow *timeOuts) iter.Seq2[int, judge.Test] {
	const mostSkipped = 100 // in a row
	return func(yield func(int, judge.Test) bool) {
		expired, extended := timer(s.For), false
		for i, skipped := 0, 0; skipped < mostSkipped; i++ {
			if test := series.At(i); slow.sureToTimeOut(test.Work()) {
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

// timer returns a function that reports whether limit has passed since now. A limit of 0 never passes.
func timer(limit time.Duration) (expired func() bool) {
	start := time.Now()
	return func() bool { return limit > 0 && time.Since(start) >= limit }
}

func (s *Search) status(format string, args ...any) {
	if s.Status != nil {
		s.Status(fmt.Sprintf(format, args...))
	}
}
