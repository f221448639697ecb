package stress

import (
	"context"
	"iter"
	"slices"
	"sync"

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

type Runner struct {
	Program *program.Program
	Threads int // runs at once; at least 1
}

func (r Runner) try(ctx context.Context, index int, test judge.Test) Trial {
	t := Trial{Test: test, Index: index}
	switch t.Result, t.err = r.Program.Run(ctx, test.Input); {
	case t.Verdict != program.Accepted:
	case judge.Same(t.Output, nil):
		t.Verdict = program.NoOutput
	case !judge.Same(t.Output, test.Output):
		t.Verdict = program.WrongAnswer
	}
	return t
}

// Grade runs the program on every test.
func (r Runner) Grade(ctx context.Context, tests []judge.Test, progress func(done int)) (trials []Trial, err error) {
	_, err = r.first(ctx, slices.All(tests), func(t Trial) bool {
		trials = append(trials, t)
		progress(len(trials))
		return false
	})
	return trials, err
}

// OtherJudge returns the judge whose sample the program answers, if it fails j's. Otherwise it returns nil.
func (r Runner) OtherJudge(ctx context.Context, j *judge.Judge) (*judge.Judge, error) {
	others := slices.DeleteFunc(slices.Clone(judge.All), func(other *judge.Judge) bool { return other == j })
	for _, each := range slices.Insert(others, 0, j) {
		sample, err := each.Sample()
		if err != nil {
			return nil, err
		}
		if t := r.try(ctx, 0, sample); t.err != nil || t.Verdict == program.Accepted && each == j {
			return nil, t.err
		} else if t.Verdict == program.Accepted {
			return each, nil
		}
	}
	return nil, nil
}

// first runs the program on tests in parallel, and returns the first trial that wanted accepts, or nil.
// wanted sees the trials in order, so the outcome does not depend on the number of threads. tests is read
// ahead, on another goroutine.
//
// A time-out by the clock may be caused by the other runs, so it counts only if it happens again when the
// test is run alone.
func (r Runner) first(ctx context.Context, tests iter.Seq2[int, judge.Test], wanted func(Trial) bool) (*Trial, error) {
	var (
		running sync.WaitGroup
		machine sync.RWMutex // runs share this lock, and a rerun holds it alone
		slots   = make(chan struct{}, r.Threads)
		pending = make(chan chan Trial, 8*r.Threads)
	)
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	running.Go(func() {
		defer close(pending)
		for index, test := range tests {
			done := make(chan Trial, 1)
			if !send(ctx, slots, struct{}{}) || !send(ctx, pending, done) {
				return
			}
			running.Go(func() {
				machine.RLock()
				defer machine.RUnlock()
				t := r.try(ctx, index, test)
				if !t.Stalled { // a stalled run keeps its slot for the rerun
					<-slots
				}
				done <- t
			})
		}
	})
	for done := range pending {
		t := <-done
		if t.Stalled {
			machine.Lock()
			t = r.try(ctx, t.Index, t.Test)
			machine.Unlock()
			<-slots
		}
		if t.err != nil {
			return nil, t.err
		}
		if wanted(t) {
			return &t, nil
		}
	}
	return nil, ctx.Err()
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}
