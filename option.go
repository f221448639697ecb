package muster

import "example.com/muster/internal/engine"

// An Option says how a call should work. None changes a result.
type Option struct {
	apply func(options) options // by value, so that nothing is allocated
}

type options struct {
	engine.Settings
	maxJumps, spentJumps int // in a plan; and in the parts of it that are made already
	bounds               func(cost, bound int64)
}

// WithThreads lets a call use up to n threads. The default, and the meaning of
// n < 1, is GOMAXPROCS. Small problems always stay on the caller's.
func WithThreads(n int) Option {
	return Option{func(o options) options { o.Threads = n; return o }}
}

// WithProgress has long work call report with an estimate of the part done,
// which rises from 0 towards 1. Calls never overlap, but may come from any
// goroutine and often, so report should be quick. Short work may not call it.
func WithProgress(report func(fraction float64)) Option {
	return Option{func(o options) options { o.Progress = report; return o }}
}

// WithBounds has [Locate] call report as it goes, with the cost of the best sites so far and the bound so
// far. Calls never overlap. A search for one new site may make no call.
func WithBounds(report func(cost, bound int64)) Option {
	return Option{func(o options) options { o.bounds = report; return o }}
}

// WithMaxJumps lowers [MaxPlanJumps] for a call of [PlanTo], and so the memory that it may take.
// With n < 1 no piece may move.
func WithMaxJumps(n int) Option {
	return Option{func(o options) options { o.maxJumps = min(max(n, 0), MaxPlanJumps); return o }}
}

func optionsOf(list []Option) options {
	all := options{maxJumps: MaxPlanJumps}
	for _, o := range list {
		if o.apply != nil {
			all = o.apply(all)
		}
	}
	return all
}
