package muster

import (
	"example.com/muster/internal/engine"
	"example.com/muster/internal/engine/route"
)

// An Option says how a call should work. None changes a result.
type Option struct {
	sets    setting
	options options
}

type options struct {
	engine.Settings
	maxJumps int
	goal     route.Goal // of a plan
	bounds   func(cost, bound int64)
}

type setting uint8

const (
	setsThreads setting = iota + 1
	setsProgress
	setsMaxJumps
	setsBounds
)

// WithThreads lets a call use up to n threads. The default, and the meaning of
// n < 1, is GOMAXPROCS. Small problems always stay on the caller's.
func WithThreads(n int) Option {
	return Option{setsThreads, options{Settings: engine.Settings{Threads: n}}}
}

// WithProgress has long work call report with an estimate of the part done,
// which rises from 0 towards 1. Calls never overlap, but may come from any
// goroutine and often, so report should be quick. Short work may not call it.
func WithProgress(report func(fraction float64)) Option {
	return Option{setsProgress, options{Settings: engine.Settings{Progress: report}}}
}

// WithBounds has [Locate] call report as it goes, with the cost of the best sites so far and the bound so
// far. Calls never overlap. A search for one new site may make no call.
func WithBounds(report func(cost, bound int64)) Option {
	return Option{setsBounds, options{bounds: report}}
}

// WithMaxJumps lowers [MaxPlanJumps] for a call of [PlanTo], and so the memory that it may take.
// With n < 1 no piece may move.
func WithMaxJumps(n int) Option { return Option{setsMaxJumps, options{maxJumps: n}} }

// Options are plain values, not closures, so that passing them allocates nothing.
func optionsOf(list []Option) options {
	all := options{maxJumps: MaxPlanJumps}
	for i := range list {
		switch o := &list[i]; o.sets {
		case setsThreads:
			all.Threads = o.options.Threads
		case setsProgress:
			all.Progress = o.options.Progress
		case setsBounds:
			all.bounds = o.options.bounds
		case setsMaxJumps:
			all.maxJumps = min(max(o.options.maxJumps, 0), MaxPlanJumps)
		}
	}
	return all
}
