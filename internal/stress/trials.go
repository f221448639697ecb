package stress

import (
	"context"
	"iter"
	"sync"

	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/program"
)

// A Verdict is a judge's word on one run.
type Verdict int

const (
	Accepted Verdict = iota
	WrongAnswer
	NoOutput
	Crash
	TimeOut
	EndlessOutput
)

func (v Verdict) String() string {
	return [...]string{"accepted", "wrong answer", "no output", "crash", "time-out", "endless output"}[v]
}

// A Trial is one run of a program, judged.
type Trial struct {
	Test    judge.Test
	Result  program.Result
	Verdict Verdict

	index int // under which the test was offered
	err   error
}

// A Runner runs a program on tests.
type Runner struct {
	Program *program.Program
	Threads int // runs at once; at least 1
}

func (r Runner) try(ctx context.Context, index int, test judge.Test) Trial {
	t := Trial{Test: test, index: index}
	t.Result, t.err = r.Program.Run(ctx, test.Input)
	switch {
	case t.Result.Ending == program.Crashed:
		t.Verdict = Crash
	case t.Result.Ending == program.TimedOut || t.Result.Ending == program.Stalled:
		t.Verdict = TimeOut
	case t.Result.Ending == program.Flooded:
		t.Verdict = EndlessOutput
	case judge.Same(t.Result.Output, nil):
		t.Verdict = NoOutput
	case !judge.Same(t.Result.Output, test.Output):
		t.Verdict = WrongAnswer
	}
	return t
}

// first runs the program on tests, on all threads, and returns the first trial that
// wanted accepts, or nil. wanted sees the trials in order, so the outcome does not
// depend on the threads. tests is read on another goroutine, some way ahead.
//
// A time-out by the clock may be the fault of the other runs, so it counts only if it
// happens again while none of them is going.
func (r Runner) first(ctx context.Context, tests iter.Seq2[int, judge.Test], wanted func(Trial) bool) (*Trial, error) {
	var (
		running sync.WaitGroup
		machine sync.RWMutex // shared by runs, but not by a rerun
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
				if t.Result.Ending != program.Stalled { // or the rerun would wait for a new run
					<-slots
				}
				done <- t
			})
		}
	})
	for done := range pending {
		t := <-done
		if t.Result.Ending == program.Stalled {
			machine.Lock()
			t = r.try(ctx, t.index, t.Test)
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
