// Package workers gives the engines their threads, their stop signal and their
// progress report.
package workers

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// A Pool does the work of one call of the library. Its Err says when to stop.
type Pool struct {
	context.Context
	Threads int // at least 1

	meter       *meter  // nil if progress is not wanted
	start, span float64 // this pool's part of the whole call's progress
}

type meter struct {
	mu       sync.Mutex
	report   func(float64)
	reported float64
}

// workerMemory is how many bytes the workers beyond the first two may use in all.
const workerMemory = 1 << 30

// New returns a pool of that many threads, or of GOMAXPROCS if threads is not positive. The number is
// capped at GOMAXPROCS or eight, whichever is greater. report may be nil.
func New(ctx context.Context, threads int, report func(float64)) *Pool {
	p := new(Pool)
	p.Reset(ctx, threads, report)
	return p
}

// Reset is New in place.
func (p *Pool) Reset(ctx context.Context, threads int, report func(float64)) {
	if threads != 1 {
		procs := runtime.GOMAXPROCS(0)
		if threads = min(threads, max(procs, 8)); threads < 1 {
			threads = procs
		}
	}
	*p = Pool{Context: ctx, Threads: threads, span: 1}
	if report != nil {
		p.meter = &meter{report: report}
	}
}

// Within lowers the number of threads, so that each can use that many bytes within workerMemory.
func (p *Pool) Within(bytes int64) {
	p.Threads = int(min(int64(p.Threads), 2+workerMemory/max(bytes, 1)))
}

// Stage returns a copy of p whose progress reports cover only the given fractions of the whole.
func (p Pool) Stage(from, to float64) *Pool {
	p.start, p.span = p.start+from*p.span, (to-from)*p.span
	return &p
}

// Progress reports that done of total parts of the work are finished. It is
// cheap, safe for concurrent use, and drops reports that would not advance.
func (p *Pool) Progress(done, total int) {
	m := p.meter
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if fraction := min(1, p.start+p.span*min(1, float64(done)/float64(total))); fraction > m.reported {
		m.reported = fraction
		m.report(fraction)
	}
}

// Each calls do for every i below n, in no fixed order, until a call fails or the context ends. Concurrent
// calls get different worker numbers, all below Threads, so each worker can own buffers. With one worker
// it allocates nothing.
func (p *Pool) Each(n int, do func(worker, i int) error) error {
	if min(n, p.Threads) > 1 {
		return inParallel(p.Context, min(n, p.Threads), n, do)
	}
	for i := range n {
		if err := p.Err(); err != nil {
			return err
		}
		if err := do(0, i); err != nil {
			return err
		}
	}
	return nil
}

func inParallel(ctx context.Context, threads, n int, do func(worker, i int) error) error {
	var next atomic.Int64
	var group errgroup.Group
	for worker := range threads {
		group.Go(func() error {
			for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
				err := ctx.Err()
				if err == nil {
					err = do(worker, int(i))
				}
				if err != nil {
					next.Store(int64(n))
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
