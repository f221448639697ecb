// Package crew gives the engines their threads, their stop signal and their
// progress report.
package crew

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// A Crew does the work of one call of the library. Its Err says when to stop.
type Crew struct {
	context.Context
	Threads int // at least 1

	meter       *meter  // nil if no one listens
	start, span float64 // this crew's part of the whole call's progress
}

type meter struct {
	mu       sync.Mutex
	report   func(float64)
	reported float64
}

// workerMemory bounds what workers past the first two may take together.
const workerMemory = 1 << 30

// New returns a crew of that many threads, or of GOMAXPROCS if threads is not
// positive; never of more than could run at once, bar a few. report may be nil.
func New(ctx context.Context, threads int, report func(float64)) *Crew {
	procs := runtime.GOMAXPROCS(0)
	if threads < 1 {
		threads = procs
	}
	c := &Crew{Context: ctx, Threads: min(threads, max(procs, 8)), span: 1}
	if report != nil {
		c.meter = &meter{report: report}
	}
	return c
}

// Within returns c with no more threads than can each have that many bytes.
func (c Crew) Within(bytes int) *Crew {
	c.Threads = min(c.Threads, 2+workerMemory/max(bytes, 1))
	return &c
}

// Stage returns c for the part of its work between two fractions of it.
func (c Crew) Stage(from, to float64) *Crew {
	c.start, c.span = c.start+from*c.span, (to-from)*c.span
	return &c
}

// Progress reports that done of total parts of the work are finished. It is
// cheap, safe for concurrent use, and drops reports that would not advance.
func (c *Crew) Progress(done, total int) {
	m := c.meter
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if fraction := min(1, c.start+c.span*min(1, float64(done)/float64(total))); fraction > m.reported {
		m.reported = fraction
		m.report(fraction)
	}
}

// Each calls do for every i below n, in no fixed order, until one call fails or
// the context ends. Calls that overlap have different workers, all below
// Threads, so that a worker can own buffers.
func (c *Crew) Each(n int, do func(worker, i int) error) error {
	var next atomic.Int64
	run := func(worker int) error {
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			err := c.Err()
			if err == nil {
				err = do(worker, int(i))
			}
			if err != nil {
				next.Store(int64(n))
				return err
			}
		}
		return nil
	}
	if min(n, c.Threads) <= 1 {
		return run(0)
	}
	var group errgroup.Group
	for worker := range min(n, c.Threads) {
		group.Go(func() error { return run(worker) })
	}
	return group.Wait()
}
