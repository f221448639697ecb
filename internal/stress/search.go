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
	Original  Trial              // from which it was shrunk
	Minimal   bool               // shrinking ended because no edit helped, not because time ran out
	Diagnosis *mistake.Diagnosis // nil if no known mistake accounts for it
}

// Run looks for a failure, shrinks it and tries to name it.
func (s *Search) Run(ctx context.Context) (Report, error) {
	report, err := s.find(ctx)
	// No known mistake makes a program slow or its output endless, or needs two cases to show.
	f := report.Failure
	if err != nil || f == nil || f.Verdict == program.TimeOut || f.Verdict == program.EndlessOutput || len(f.Test.Cases) > 1 {
		return report, err
	}
	s.status("comparing with the known mistakes")
	patience := 3 // time-outs before it stops asking, as they tell nothing
	ask := func(tests ...judge.Test) (replies []mistake.Reply, err error) {
		if patience > 0 {
			_, err = s.first(ctx, slices.All(tests), func(t Trial) bool {
				if t.Verdict == program.TimeOut {
					patience--
				} else {
					replies = append(replies, mistake.Reply{Test: t.Test, Output: t.answer()})
				}
				return patience == 0
			})
		}
		return replies, err
	}
	f.Diagnosis, err = mistake.Diagnose(s.Series.judge, mistake.Reply{Test: f.Test, Output: f.answer()}, ask)
	return report, err
}

// find looks for a failure and shrinks it. It goes on after a few time-outs, since any other kind of
// failure tells the user more.
func (s *Search) find(ctx context.Context) (report Report, err error) {
	const mostTimeOuts, mostSkipped = 10, 100
	var opening []judge.Test // the default set from the smallest test up, unless families were named
	if s.Series.opening() != nil {
		for _, test := range s.Series.Set(0).All {
			opening = append(opening, test)
		}
		slices.SortStableFunc(opening, judge.ByWork)
	}
	series := *s.Series
	series.opening = func() []judge.Test { return opening }

	var slow []Trial // the time-outs
	answered := 0    // the greatest Work of any other trial
	expired := timer(s.For)
	tests := func(yield func(int, judge.Test) bool) {
		for i, skipped := 0, 0; skipped < mostSkipped; i++ {
			// A test is not worth running if two with no more work have timed out, both larger than any answered.
			test := series.At(i)
			smaller := slices.DeleteFunc(slices.Clone(slow), func(t Trial) bool {
				return t.Test.Work() <= answered || t.Test.Work() > test.Work()
			})
			if len(smaller) >= 2 {
				skipped++
			} else if skipped = 0; !yield(i, test) {
				return
			}
			if i+1 == s.Count || expired() {
				return
			}
		}
	}
	report.Sources = map[string]int{}
	last, err := s.first(ctx, tests, func(t Trial) bool {
		report.Inputs++
		report.Sources[t.Test.Source]++
		if s.status("tried %d inputs", t.Index+1); t.Verdict != program.TimeOut {
			answered = max(answered, t.Test.Work())
			return t.Failed()
		}
		if slow = append(slow, t); len(slow) == 1 { // it has used up much of the time, so that starts again
			expired = timer(s.For)
		}
		return len(slow) == mostTimeOuts
	})
	switch {
	case err != nil:
	case last != nil && last.Verdict != program.TimeOut:
		if len(slow) > 0 {
			report.TimeOut = &slow[0]
		}
		report.Failure, err = s.shrink(ctx, *last)
	case len(slow) > 0:
		kept := s.clearestTimeOut(ctx, opening, slow)
		report.Failure, err = &Failure{Trial: kept, Original: kept, Minimal: true}, kept.err
	}
	return report, err
}

// clearestTimeOut picks the time-out to report. For a slow program that is the largest input, since one
// just over the limit might pass next time. For a program that hangs on a small input, it is that input.
func (s *Search) clearestTimeOut(ctx context.Context, opening []judge.Test, slow []Trial) Trial {
	const fewPieces, littleWork = 8, 10_000 // up to about a hundred squares
	if first := slow[0]; first.Test.Pieces() <= fewPieces && first.Test.Work() <= littleWork {
		return first
	}
	kept := slices.MaxFunc(slow, func(a, b Trial) int { return judge.ByWork(a.Test, b.Test) })
	if largest := len(opening) - 1; largest >= 0 && opening[largest].Work() > kept.Test.Work() {
		if t := s.try(ctx, largest, opening[largest]); t.Verdict == program.TimeOut || t.err != nil {
			return t
		}
	}
	return kept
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
