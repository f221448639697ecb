package muster

import "example.com/muster/internal/engine"

// An Option says how a call should work. None changes its result.
type Option struct {
	sets     setting
	settings engine.Settings
}

type setting uint8

const (
	setsThreads setting = iota + 1
	setsProgress
)

// WithThreads lets a call use up to n threads. The default, and the meaning of
// n < 1, is GOMAXPROCS. Small problems always stay on the caller's.
func WithThreads(n int) Option { return Option{setsThreads, engine.Settings{Threads: n}} }

// WithProgress has long work call report with an estimate of the part done,
// which rises from 0 towards 1. Calls never overlap, but may come from any
// goroutine and often, so report should be quick. Short work may not call it.
func WithProgress(report func(fraction float64)) Option {
	return Option{setsProgress, engine.Settings{Progress: report}}
}

// Options are plain values, not closures, so that passing them allocates nothing.
func settingsOf(options []Option) (s engine.Settings) {
	for i := range options {
		switch o := &options[i]; o.sets {
		case setsThreads:
			s.Threads = o.settings.Threads
		case setsProgress:
			s.Progress = o.settings.Progress
		}
	}
	return s
}
