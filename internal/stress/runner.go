package stress

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/program"
)

// A Trial is one run of a program, judged.
type Trial struct {
	program.Result
	Test  judge.Test
	Index int // the index that came with the test
	err   error
}

func (t Trial) Failed() bool { return t.Verdict != program.Accepted }

// answer returns the output of a run that ended well, and nothing for any other.
func (t Trial) answer() []byte {
	if t.Failed() && t.Verdict != program.WrongAnswer {
		return nil
	}
	return t.Output
}

type Runner struct {
	Program *program.Program
	Threads int // runs at once; at least 1
}

func (r Runner) try(ctx context.Context, index int, test judge.Test) Trial {
	t := Trial{Test: test, Index: index}
	switch t.Result, t.err = r.Program.Run(ctx, test.Input); {
	case t.Failed():
	case judge.IsBlank(t.Output):
		t.Verdict = program.NoOutput
	case !judge.Same(t.Output, test.Output):
		t.Verdict = program.WrongAnswer
	}
	return t
}

// first runs the program on tests in parallel, and returns the first trial that wanted accepts, or nil.
// wanted sees the trials in order, so the outcome does not depend on the number of threads. tests is read
// somewhat ahead of that, but on the same goroutine.
func (r Runner) first(ctx context.Context, tests iter.Seq2[int, judge.Test], wanted func(Trial) bool) (*Trial, error) {
	var running errgroup.Group
	running.SetLimit(r.Threads)
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var machine sync.RWMutex // runs share this lock, and a rerun holds it alone
	run := func(lock sync.Locker, index int, test judge.Test) Trial {
		lock.Lock()
		defer lock.Unlock()
		return r.try(ctx, index, test)
	}
	// look goes through the trials that have ended, and waits while more than backlog are pending.
	var pending []chan Trial
	look := func(backlog int) *Trial {
		for ; len(pending) > backlog || len(pending) > 0 && len(pending[0]) > 0; pending = pending[1:] {
			if t := <-pending[0]; t.err != nil || wanted(t) {
				return &t
			}
		}
		return nil
	}
	var found *Trial
	for index, test := range tests {
		done := make(chan Trial, 1)
		pending = append(pending, done)
		running.Go(func() error {
			t := run(machine.RLocker(), index, test)
			if t.Stalled { // the other runs may be the cause
				t = run(&machine, index, test)
			}
			done <- t
			return nil
		})
		if found = look(8 * r.Threads); found != nil {
			break
		}
	}
	if found == nil {
		found = look(0)
	}
	if found != nil && found.err != nil {
		return nil, found.err
	}
	return found, ctx.Err()
}

// Grade runs the program on every test, and tells progress what fraction is done.
func (r Runner) Grade(ctx context.Context, tests []judge.Test, progress func(float64)) (trials []Trial, err error) {
	_, err = r.first(ctx, slices.All(tests), func(t Trial) bool {
		trials = append(trials, t)
		progress(float64(len(trials)) / float64(len(tests)))
		return false
	})
	return trials, err
}

// CheckFormat returns an error if the program seems to be meant for another judge than j. It must pass
// both samples of that judge, and fail j's first in a way that a wrong solution to j's problem would not.
func (r Runner) CheckFormat(ctx context.Context, j *judge.Judge) error {
	own := r.try(ctx, 0, j.Sample(0))
	if own.err != nil || !own.Failed() {
		return own.err
	}
	number, isNumber := judge.Number(own.answer())
	isAttempt := isNumber && (number == own.Test.Costs[0] || judge.Same(own.Output, j.Output(number)))
	for _, other := range judge.All {
		// The two Camelots have the same samples, so to pass only one is to misread the other.
		if other == j || isAttempt && other.HasKing != j.HasKing {
			continue
		}
		failed, err := r.first(ctx, slices.All([]judge.Test{other.Sample(0), other.Sample(1)}), Trial.Failed)
		if failed == nil {
			const message = "the program fails even the sample of %v, but answers that of %v: it seems to need --format %[2]v"
			return cmp.Or(err, fmt.Errorf(message, j.Format, other.Format))
		}
	}
	return nil
}
