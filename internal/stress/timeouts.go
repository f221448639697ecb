package stress

import (
	"context"
	"slices"
	"sync"

	"example.com/muster/internal/stress/program"
)

// A search ends after mostTimeOuts time-outs, since each takes the whole time limit.
const mostTimeOuts = 10

// timeOuts is what a search knows of the inputs on which the program ran out of time.
// It is safe for concurrent use.
type timeOuts struct {
	mu     sync.Mutex
	trials []Trial
	passed int // the greatest Work of any input that did not time out
}

// note records a trial, and returns the number of time-outs so far.
func (o *timeOuts) note(t Trial) int {
	o.mu.Lock()
	defer o.mu.Unlock()
	if t.Verdict == program.TimeOut {
		o.trials = append(o.trials, t)
	} else {
		o.passed = max(o.passed, t.Test.Work())
	}
	return len(o.trials)
}

func (o *timeOuts) count() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.trials)
}

// sureToTimeOut reports whether an input with that much work is not worth running: two inputs with no more
// work have timed out, and both were larger than any that the program answered.
func (o *timeOuts) sureToTimeOut(work int) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	n := 0
	for _, t := range o.trials {
		if o.passed < t.Test.Work() && t.Test.Work() <= work {
			n++
		}
	}
	return n >= 2
}

// clearestTimeOut picks the time-out to report. For a slow program that is the largest input, since one
// just over the limit might pass next time. For a program that hangs on a small input, it is that input.
func (s *Search) clearestTimeOut(ctx context.Context, series *Series, trials []Trial) Trial {
	const fewPieces, littleWork = 8, 10_000 // up to about a hundred squares
	if first := trials[0]; first.Test.Pieces() <= fewPieces && first.Test.Work() <= littleWork {
		return first
	}
	kept := slices.MaxFunc(trials, func(a, b Trial) int { return a.Test.Work() - b.Test.Work() })
	if largest := len(series.opening) - 1; largest >= 0 && series.At(largest).Work() > kept.Test.Work() {
		if t := s.try(ctx, largest, series.At(largest)); t.Verdict == program.TimeOut || t.err != nil {
			return t
		}
	}
	return kept
}
