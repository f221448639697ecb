package stress

import (
	"context"
	"slices"
	"sync"

	"example.com/muster/internal/stress/program"
)

// mostTimeOuts ends a search, as each costs the whole time limit.
const mostTimeOuts = 10

// timeOuts is what a search knows of the inputs on which the program ran out of time.
// It is safe for concurrent use.
type timeOuts struct {
	mu     sync.Mutex
	trials []Trial
	passed int // the most work of an input that the program has answered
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

// sureToTimeOut reports whether two inputs with no more work than this have timed out,
// and the program has answered none as large as they.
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

// clearestTimeOut picks the time-out to report, once the search is over. If the program
// is slow, that is the largest input, as one just over the limit might pass next time.
// If it hangs on a small input, it is that one.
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
