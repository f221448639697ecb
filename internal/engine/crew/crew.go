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

	mu       sync.Mutex
	report   func(float64)
	reported float64
}

// New returns a crew of that many threads, or of GOMAXPROCS if threads is not
// positive; never of more than could run at once, bar a few. report may be nil.
func New(ctx context.Context, threads int, report func(float64)) *Crew {
	procs := runtime.GOMAXPROCS(0)
	if threads < 1 {
		threads = procs
	}
	return &Crew{Context: ctx, Threads: min(threads, max(procs, 8)), report: report}
}

// Progress reports that done of total parts of the work are finished. It is
// cheap, safe for concurrent use, and drops reports that would not advance.
func (c *Crew) Progress(done, total int) {
	if c.report == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if fraction := min(1, float64(done)/float64(total)); fraction > c.reported {
		c.reported = fraction
		c.report(fraction)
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
